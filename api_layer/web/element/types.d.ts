/** A file, with its path among those that came with it. */
export interface NamedFile {
    path: string;
    file: Blob;
}

/** A model's URL, or its files: the first .glb or .gltf nearest the top is opened, or else an .obj, .ply or .stl. */
export type ModelSource = string | URL | Iterable<File | NamedFile>;

/** The model as it was opened. Sizes are in metres. */
export interface Facts {
    triangles: number;
    vertices: number;
    meshes: number;
    materials: number;
    images: number;
    width: number;
    height: number;
    depth: number;
    generator: string;
    copyright: string;
    extensions: string[];
}

/** The attributes that light a model. The README gives their values. */
export type LightingAttribute =
    | "ambient-occlusion" | "ambient-occlusion-radius" | "auto-exposure" | "background" | "background-blur" | "bloom"
    | "environment-intensity" | "environment-rotation" | "exposure" | "ground" | "ground-height" | "refine" | "shadows" | "studio"
    | "tone-map";

/**
 * An open model. Nodes, clips and variants are known by their places in these lists, and any other number is a
 * RangeError. Once its element has let it go, every call throws.
 */
export interface Model {
    /** Of its file. */
    readonly name: string;
    readonly facts: Readonly<Facts>;
    /** The middle of the box whose sizes `facts` gives: x, y and z. */
    readonly center: readonly number[];
    /** What was wrong in the file, but did not stop it from opening. */
    readonly warnings: readonly string[];
    /** The images that it is shown without. */
    readonly missingImages: readonly string[];
    /** The root first, and parents before children. */
    readonly nodes: readonly { name: string; parent: number | null }[];
    readonly clips: readonly { name: string; duration: number }[];
    readonly variants: readonly string[];
    readonly cameras: readonly { name: string; node: number }[];
    /** How it is lit: each attribute as it would have to be written, whether it was given or not. */
    readonly lighting: Readonly<Record<LightingAttribute, string>>;

    /** The outlined node. */
    selected: number | null;
    /** Clicks set the ends of a ruler, each at a vertex if one is near. Setting it takes the ruler away. */
    measuring: boolean;
    /** The ruler's length in metres, once it has both ends. */
    readonly distance: number | null;
    /** Null is the default look. */
    variant: number | null;
    /** The node that is looked through. Null is the orbit, and setting that frames the model anew. */
    camera: number | null;
    /** Null is the pose at rest. Setting it goes to the clip's start. */
    clip: number | null;
    /** Within the clip, in seconds. */
    time: number;
    /** Clips loop. With none chosen, the first one plays. */
    playing: boolean;
    /** A plane that removes each point p with `normal` · p > `distance`, and caps closed solids. Undo leaves it alone. */
    section: { readonly normal: readonly number[]; readonly distance: number } | null;

    /** Where a place is seen: as shares of the picture from its top left, and in metres ahead of the camera. */
    project(place: readonly number[]): { x: number; y: number; depth: number };

    isVisible(node: number): boolean;
    /** Shows or hides a node with all below it. This can be undone. */
    setVisible(node: number, visible: boolean): void;
    readonly canUndo: boolean;
    readonly canRedo: boolean;
    undo(): void;
    redo(): void;
}

export interface StrataViewerEventMap extends HTMLElementEventMap {
    /** Bytes have arrived. */
    progress: ProgressEvent;
    /** `model` is open and, if the element is in sight, drawn. */
    load: Event;
    /** The model cannot be opened or drawn. The element shows the message too. */
    error: ErrorEvent;
    /** `model`, or something in it, has changed. */
    change: Event;
    /** A playing clip has moved on. */
    timeupdate: Event;
    /** A picture has been drawn, so what lies over it can follow. */
    draw: Event;
}

/**
 * `<strata-viewer src="chair.glb" alt="A chair">`. Its other attributes are `autoplay`, `selectable` (a click selects
 * a node), `fills-page` (it takes the wheel and all swipes, since the page has nothing to scroll), `environment` (the URL
 * of a Radiance panorama) and each LightingAttribute.
 */
export class StrataViewer extends HTMLElement {
    src: string;
    /** Null until a model is open. */
    readonly model: Model | null;
    /** Replaces the model. Gives null after an `error` event, or if a later call overtook this one. */
    open(source: ModelSource): Promise<Model | null>;
    /** The picture, as a PNG. */
    screenshot(): Promise<Blob>;

    addEventListener<Name extends keyof StrataViewerEventMap>(
        name: Name,
        listener: (this: StrataViewer, event: StrataViewerEventMap[Name]) => unknown,
        options?: boolean | AddEventListenerOptions,
    ): void;
    addEventListener(name: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
}

declare global {
    interface HTMLElementTagNameMap {
        "strata-viewer": StrataViewer;
    }
}
