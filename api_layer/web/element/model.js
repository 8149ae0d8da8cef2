// An exhibit of ../viewer/, as a script sees it. types.d.ts describes what is public.
import { formatSetting, SETTINGS } from "./lighting.js";

/** @typedef {import("./types.js").Model} PublicModel */
/** @typedef {{width: number, height: number}} Size */

const NONE = -1;
const QUIET_MS = 500;
const SNAP_RADIUS = 10; // in CSS pixels

/** C trusts these numbers. @param {number} index @param {readonly unknown[]} list @param {string} kind */
function checked(index, list, kind) {
    if (!Number.isInteger(index) || index < 0 || index >= list.length) throw new RangeError(`There is no ${kind} ${index}: the model has ${list.length}.`);
    return index;
}

/** @param {number} index */
const orNull = (index) => (index === NONE ? null : index);

/** @implements {PublicModel} */
export class Model {
    #stage;
    #exhibit;
    #onChange;
    /** @type {number | null} */ #selected = null;
    /** @type {number | null} */ #variant = null;
    /** @type {number | null} */ #clip = null;
    /** @type {PublicModel["section"]} */ #section = null;
    #aspect = 1; // of the last picture
    #time = 0;
    #playing = false;
    #measuring = false;
    /** @type {number | null} */ #distance = null;
    /** More frames would refine the picture. */ isCoarse = false;

    /** @param {{stage: import("./stage.js").Stage, name: string, document: number}} read @param {() => void} onChange */
    constructor({ stage, name, document }, onChange) {
        this.#stage = stage;
        this.#onChange = onChange;
        this.#exhibit = stage.module._exhibit_create(document);
        let rows;
        try {
            if (!this.#exhibit || !this.#call("place", stage.engine)) throw stage.failure();
            rows = stage.listen(() => stage.module._contents_tell(this.#exhibit));
        } catch (error) {
            if (this.#exhibit) this.close();
            else stage.module._strata_document_destroy(document);
            throw error;
        }

        this.name = name;
        this.nodes = rows("nodes").map(({ text, number }) => ({ name: text, parent: orNull(number) }));
        this.clips = rows("clips").map(({ text, number }) => ({ name: text, duration: number }));
        this.cameras = rows("cameras").map(({ text, number }) => ({ name: text, node: number }));
        this.center = rows("center").map(({ number }) => number);
        this.variants = rows("variants").map(({ text }) => text);
        this.warnings = rows("warnings").map(({ text }) => text);
        this.missingImages = rows("images").filter(({ number }) => number).map(({ text }) => text || "(unnamed)");
        const [generator, copyright] = rows("texts").map(({ text }) => text);
        this.facts = /** @type {import("./types.js").Facts} */ ({
            ...Object.fromEntries(rows("numbers").map(({ text, number }) => [text, number])),
            images: rows("images").length,
            extensions: rows("extensions").map(({ text }) => text),
            generator,
            copyright,
        });
    }

    close() {
        this.#call("destroy");
        this.#exhibit = 0;
    }

    /** @param {string} name @param {...(number | boolean)} values */
    #call(name, ...values) {
        if (!this.#exhibit) throw new Error(`${this.name} is no longer open.`);
        return this.#stage.module[`_exhibit_${name}`](this.#exhibit, ...values);
    }

    /** @param {string} name @param {...(number | boolean)} values */
    #change(name, ...values) {
        this.#call(name, ...values);
        this.#onChange();
    }

    get selected() { return this.#selected; }
    set selected(node) {
        const entry = node === null ? NONE : checked(node, this.nodes, "node");
        this.#selected = node;
        this.#change("select", entry);
    }

    get measuring() { return this.#measuring; }
    set measuring(measuring) {
        this.#measuring = measuring;
        this.#distance = null;
        this.#change("clear_ruler");
    }

    get distance() { return this.#distance; }

    get variant() { return this.#variant; }
    set variant(variant) {
        const index = variant === null ? NONE : checked(variant, this.variants, "variant");
        this.#variant = variant;
        this.#change("set_variant", index);
    }

    get camera() { return orNull(this.#call("get_camera")); }
    set camera(node) {
        if (node !== null && !this.cameras.some((camera) => camera.node === node)) throw new RangeError(`Node ${node} is no camera.`);
        this.#change("set_camera", node ?? NONE);
    }

    get clip() { return this.#clip; }
    set clip(clip) {
        this.#clip = clip === null ? null : checked(clip, this.clips, "clip");
        this.#playing &&= clip !== null;
        this.time = 0;
    }

    get time() { return this.#time; }
    set time(seconds) {
        if (!Number.isFinite(seconds)) throw new RangeError(`${seconds} is no time.`);
        this.#time = Math.min(Math.max(seconds, 0), this.#duration);
        this.#pose();
        this.#onChange();
    }

    get playing() { return this.#playing; }
    set playing(playing) {
        if (playing && this.clips.length) this.#clip ??= 0;
        this.#playing = playing && this.#duration > 0;
        this.#pose();
        this.#onChange();
    }

    get #duration() { return this.#clip === null ? 0 : this.clips[this.#clip].duration; }

    #pose() {
        this.#call("pose", this.#clip ?? NONE, this.#time, this.#duration);
    }

    /** @param {number} seconds */
    advance(seconds) {
        this.#time = (this.#time + seconds) % this.#duration;
        this.#pose();
    }

    /** @param {number} node */
    isVisible(node) { return Boolean(this.#call("is_visible", checked(node, this.nodes, "node"))); }

    /** @param {number} node @param {boolean} visible */
    setVisible(node, visible) {
        if (this.isVisible(node) !== visible) this.#change("set_visible", node, visible);
    }

    get canUndo() { return this.#call("count_steps", false) > 0; }
    get canRedo() { return this.#call("count_steps", true) > 0; }
    undo() { this.#step(false); }
    redo() { this.#step(true); }

    /** The section is no part of the user's edits. @param {boolean} redo */
    #step(redo) {
        this.#call("undo", redo);
        this.section = this.#section;
    }

    get section() { return this.#section; }
    set section(plane) {
        const [x, y, z] = plane?.normal ?? [0, 0, 0], distance = plane?.distance ?? 0;
        if ((plane && !Math.hypot(x, y, z)) || !this.#call("set_section", x, y, z, distance))
            throw new RangeError("A section needs a normal of three numbers that is not zero, and a finite distance.");
        this.#section = plane ? { normal: [x, y, z], distance } : null;
        this.#onChange();
    }

    /** @param {readonly number[]} place */
    project(place) {
        const [x, y, depth] = [0, 1, 2].map((which) => this.#call("project", this.#aspect, place[0], place[1], place[2], which));
        return { x, y, depth };
    }

    /** @param {string} name @param {...(string | number | null)} values */
    #callLighting(name, ...values) {
        if (!this.#exhibit) throw new Error(`${this.name} is no longer open.`);
        const types = values.map((value) => (typeof value === "number" ? "number" : "string"));
        return this.#stage.module.ccall(`lighting_${name}`, "number", ["number", ...types], [this.#exhibit, ...values]);
    }

    get lighting() {
        const entries = Object.keys(SETTINGS).map((name) => [name, formatSetting(name, this.#callLighting("read", name))]);
        return /** @type {PublicModel["lighting"]} */ (Object.fromEntries(entries));
    }

    /** @param {Map<string, number>} choices They replace the earlier ones. */
    light(choices) {
        this.#callLighting("reset");
        // As in the command, an exposure that is given is meant.
        if (choices.has("exposure")) this.#callLighting("choose", "auto-exposure", 0);
        for (const [name, value] of choices) this.#callLighting("choose", name, value);
        this.#callLighting("apply");
    }

    /** It shows after the next `light`. @param {Uint8Array | null} bytes A Radiance file. */
    setPanorama(bytes) {
        const { FS } = this.#stage.module, path = bytes && "/environment";
        if (path) FS.writeFile(path, bytes, { canOwn: true });
        const isRead = this.#callLighting("set_panorama", path);
        if (path) FS.unlink(path);
        if (!isRead) throw new Error(this.#stage.failure().message.replace(`${path}: `, ""));
    }

    /** The engine refines one picture at a time, so a model waits while another is being drawn. */
    get mayRefine() {
        const { lastDrawn } = this.#stage;
        return lastDrawn.exhibit === this.#exhibit || performance.now() - lastDrawn.ms > QUIET_MS;
    }

    /** @param {Size} size In pixels. @param {import("./gestures.js").Gesture} gesture */
    steer(size, { x = 0.5, y = 0.5, across = 0, down = 0, pans = false, notches = 0 }) {
        const width = size.width / devicePixelRatio, height = size.height / devicePixelRatio, { camera } = this;
        this.#stage.resize(size);
        this.#call("steer", size.width / size.height, Number(pans), x * width, y * height, across * width, down * height, notches);
        if (camera !== null) this.#onChange();
    }

    /** @param {Size} size In pixels. @param {number} x A fraction of the width. @param {number} y */
    pick({ width, height }, x, y) {
        return orNull(this.#call("pick", x * width, y * height, width, height));
    }

    /** @param {Size} size In pixels. @param {number} x A fraction of the width. @param {number} y */
    addRulerEnd({ width, height }, x, y) {
        this.#distance = orNull(this.#call("add_ruler_end", x * width, y * height, width, height, SNAP_RADIUS * devicePixelRatio));
        this.#onChange();
    }

    /** False if there is no GL context just now. The canvas then keeps its last picture. @param {HTMLCanvasElement} canvas @param {Size} size */
    draw(canvas, size) {
        const stage = this.#stage;
        const hadLoss = stage.replaceLostCanvas();
        stage.resize(size);
        // The first frame after a loss only tells the engine of it.
        const attempt = () => this.#call("draw", size.width / size.height);
        const isDrawn = attempt() || (hadLoss && attempt());
        if (stage.isLost) return false;
        if (!isDrawn) throw stage.failure();
        if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
        canvas.getContext("2d")?.drawImage(stage.module.canvas, 0, 0);
        this.isCoarse = this.#callLighting("frames_left") > 0;
        this.#aspect = size.width / size.height;
        stage.lastDrawn = { exhibit: this.#exhibit, ms: performance.now() };
        return true;
    }
}
