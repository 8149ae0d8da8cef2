// The attributes that light a model. ../viewer/lighting.c knows them by the same names, each as a number.

/** @typedef {{words?: string[], least?: number, most?: number, bare?: number}} Setting `bare` is its value with no text. */

const SWITCH = { words: ["off", "on"], bare: 1 };
const LARGEST = 1e30;

/** @type {Record<string, Setting>} */
export const SETTINGS = {
    "ambient-occlusion": SWITCH,
    "auto-exposure": SWITCH,
    background: SWITCH,
    "background-blur": { most: 1 },
    bloom: { bare: 1 },
    "environment-intensity": {},
    "environment-rotation": { least: -LARGEST },
    exposure: {},
    ground: SWITCH,
    "ground-height": { least: -LARGEST },
    "ambient-occlusion-radius": {},
    refine: { most: 65536, bare: 64 },
    shadows: SWITCH,
    studio: { words: ["auto", "always", "never"] },
    "tone-map": { words: ["default", "neutral", "aces", "agx", "none"] },
};

/** An attribute's number. As in HTML, a wrong one counts as absent; the console says why. @param {string} name @param {string} text */
export function parseSetting(name, text) {
    const { words, least = 0, most = LARGEST, bare } = SETTINGS[name], word = text.trim().toLowerCase();
    const value = !word ? bare : words ? words.indexOf(word) : Number(word);
    if (value !== undefined && value >= least && value <= most) return value;
    const range = `a number${least ? "" : most < LARGEST ? ` from 0 to ${most}` : " of 0 or more"}`;
    console.warn(`<strata-viewer> ignores ${name}=${JSON.stringify(text)}: give ${words?.join(" or ") ?? range}.`);
}

/** The attribute's text for a number, or "" for none. @param {string} name @param {number} value */
export function formatSetting(name, value) {
    return SETTINGS[name].words?.[value] ?? (Number.isNaN(value) ? "" : String(Number(value.toPrecision(6))));
}
