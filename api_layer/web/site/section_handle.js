// The viewer's section plane: a choice of axis, an outline about the model, and a knob that slides it.

/** @typedef {import("../element/types.js").Model} Model */

const OUTLINE_SCALE = 1.08;
const END_ON = 0.25; // a normal that looks shorter than this share of its length points nearly at the eye
const KEY_STEP = 0.02; // of the model's size
/** @type {Record<string, number>} */
const KEYS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** @param {readonly number[]} place @param {number} axis @param {number} metres */
const moved = (place, axis, metres) => place.map((part, i) => (i === axis % 3 ? part + metres : part));

/** The plane as this page sets it: across an axis, at a coordinate, and removing the side that `sign` gives. @param {Model | null} model */
function planeOf(model) {
    if (!model?.section) return null;
    const { normal, distance } = model.section, axis = normal.findIndex((part) => part !== 0);
    const radii = [model.facts.width, model.facts.height, model.facts.depth].map((side) => (OUTLINE_SCALE * side) / 2);
    if (normal.filter(Boolean).length > 1) return null;
    const center = moved(model.center, axis, distance / normal[axis] - model.center[axis]);
    return { model, axis, radii, sign: Math.sign(normal[axis]), center };
}

/** @param {Model} model @param {number} axis @param {number} sign @param {number} coordinate */
function cut(model, axis, sign, coordinate) {
    model.section = { normal: moved([0, 0, 0], axis, sign), distance: sign * coordinate };
}

/**
 * @param {import("../element/types.js").StrataViewer} viewer
 * @param {{choice: HTMLInputElement, flip: HTMLElement, knob: HTMLElement, outline: Element}} parts
 */
export function connectSectionHandle(viewer, { choice, flip, knob, outline }) {
    /** In CSS pixels. @param {Model} model @param {readonly number[]} place */
    function seenAt(model, place) {
        const { x, y, depth } = model.project(place);
        return { x: x * viewer.clientWidth, y: y * viewer.clientHeight, depth };
    }

    /** How far it seems to move for each metre along an axis. @param {Model} model @param {readonly number[]} place @param {number} axis */
    function rateAt(model, place, axis) {
        const at = seenAt(model, place), step = 1e-3 * at.depth, next = seenAt(model, moved(place, axis, step));
        return { across: (next.x - at.x) / step, down: (next.y - at.y) / step, away: next.depth - at.depth };
    }

    /** @param {NonNullable<ReturnType<typeof planeOf>>} plane @param {number} metres */
    function slide({ model, axis, radii, sign, center }, metres) {
        const middle = model.center[axis];
        if (Number.isFinite(metres)) cut(model, axis, sign, Math.min(Math.max(center[axis] + metres, middle - radii[axis]), middle + radii[axis]));
    }

    function show() {
        const plane = planeOf(viewer.model);
        choice.value = String(plane?.axis ?? "");
        flip.hidden = knob.hidden = !plane;
        outline.setAttribute("points", "");
        if (!plane) return;
        const { model, axis, radii, center } = plane, at = seenAt(model, center);
        const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([a, b]) =>
            seenAt(model, moved(moved(center, axis + 1, a * radii[(axis + 1) % 3]), axis + 2, b * radii[(axis + 2) % 3])));
        if (corners.every(({ depth }) => depth > 0)) outline.setAttribute("points", corners.map(({ x, y }) => `${x},${y}`).join(" "));
        knob.hidden = !(at.depth > 0);
        Object.assign(knob.style, { left: `${at.x}px`, top: `${at.y}px` });
        knob.ariaValueMin = String(model.center[axis] - radii[axis]);
        knob.ariaValueMax = String(model.center[axis] + radii[axis]);
        knob.ariaValueNow = String(center[axis]);
    }

    // A new plane removes the half that faces the camera.
    choice.onchange = () => {
        const { model } = viewer, axis = Number(choice.value);
        if (model && choice.value) cut(model, axis, rateAt(model, model.center, axis).away > 0 ? -1 : 1, model.center[axis]);
        else if (model) model.section = null;
    };
    flip.onclick = () => {
        const plane = planeOf(viewer.model);
        if (plane) cut(plane.model, plane.axis, -plane.sign, plane.center[plane.axis]);
    };
    knob.onkeydown = (event) => {
        const plane = planeOf(viewer.model);
        if (!plane || !Object.hasOwn(KEYS, event.key)) return;
        event.preventDefault();
        slide(plane, KEYS[event.key] * KEY_STEP * 2 * plane.radii[plane.axis]);
    };

    let last = { x: 0, y: 0 };
    knob.onpointerdown = ({ pointerId, x, y }) => {
        knob.setPointerCapture(pointerId);
        last = { x, y };
    };
    // Seen end on, a plane is dragged down to come nearer, and up to recede.
    knob.onpointermove = ({ pointerId, x, y }) => {
        const plane = planeOf(viewer.model);
        if (!plane || !knob.hasPointerCapture(pointerId)) return;
        const along = rateAt(plane.model, plane.center, plane.axis), aside = rateAt(plane.model, plane.center, plane.axis + 1);
        const whole = Math.hypot(aside.across, aside.down), isEndOn = Math.hypot(along.across, along.down) < END_ON * whole;
        const { across, down } = isEndOn ? { across: 0, down: -Math.sign(along.away) * whole } : along;
        slide(plane, ((x - last.x) * across + (y - last.y) * down) / (across ** 2 + down ** 2));
        last = { x, y };
    };

    viewer.addEventListener("change", show);
    viewer.addEventListener("draw", show);
}
