// Serves build-web/ and drives headless Chromium. The site is thus in a folder, site/, as it may be on any host.
import { after, before } from "node:test";
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../../tools/serve_site.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** @type {import("playwright-core").Browser} */
let browser;
/** @type {Awaited<ReturnType<typeof serve>>} */
let host;

before(async () => {
    host = await serve(`${ROOT}build-web`, 0);
    browser = await chromium.launch({
        executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    });
});

after(async () => {
    await browser?.close();
    host.server.close();
});

/**
 * Runs in the page: lets a canvas be read after it was shown, and counts the frames shown on each. The event
 * `lose-contexts` takes every GL context away, those of canvases off the page too.
 */
function watchCanvases() {
    /** @type {Set<WebGL2RenderingContext>} */
    const contexts = new Set();
    addEventListener("lose-contexts", () => contexts.forEach((context) => context.getExtension("WEBGL_lose_context")?.loseContext()));
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (/** @type {unknown[]} */ ...parameters) {
        Reflect.apply(drawImage, this, parameters);
        this.canvas.dataset.frames = String(Number(this.canvas.dataset.frames ?? 0) + 1);
    };
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
        /** @this {HTMLCanvasElement} @param {string} kind @param {object} [attributes] */
        getContext(kind, attributes) {
            const context = Reflect.apply(getContext, this, [kind, { ...attributes, preserveDrawingBuffer: true }]);
            if (context instanceof WebGL2RenderingContext) contexts.add(context);
            return context;
        },
    });
    const { blitFramebuffer } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.blitFramebuffer = function (/** @type {Parameters<typeof blitFramebuffer>} */ ...parameters) {
        blitFramebuffer.apply(this, parameters);
        const { dataset } = /** @type {HTMLCanvasElement} */ (this.canvas);
        if (!this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) dataset.frames = String(Number(dataset.frames ?? 0) + 1);
    };
}

/**
 * Opens a page for `use`. Fails if the console had an error, WebGL complained, or another origin was asked for anything.
 * @param {string} path In build-web/site/, or with a folder, in build-web/.
 * @param {(page: import("playwright-core").Page, fetched: string[]) => Promise<void>} use `fetched` are paths in the site.
 * @param {import("playwright-core").BrowserContextOptions} [options]
 * @param {() => void} [prepare] Runs in the page, before its own scripts.
 */
export async function visit(path, use, options, prepare) {
    const page = await browser.newPage(options);
    const [name, folder = "site"] = path.split(/(?<!\?.*)\//).reverse();
    const site = `${host.url}${folder}/`;
    /** @type {string[]} */ const problems = [];
    /** @type {string[]} */ const fetched = [];
    page.setDefaultTimeout(PATIENCE_MS);
    const failed = new Promise((resolve) => {
        /** @param {string} text */
        const complain = (text) => resolve(problems.push(text));
        page.on("pageerror", (error) => complain(error.stack ?? error.message));
        page.on("console", (message) => {
            if (message.type() === "error" || /INVALID_/.test(message.text())) complain(`${message.text()} (${message.location().url})`);
        });
        page.on("request", (request) => {
            if (request.url().startsWith(site)) fetched.push(request.url().slice(site.length));
            else if (/^https?:/.test(request.url())) complain(`a request outside the site: ${request.url()}`);
        });
    });
    try {
        await page.addInitScript(watchCanvases);
        if (prepare) await page.addInitScript(prepare);
        await page.goto(site + name);
        await Promise.race([use(page, fetched), failed]);
        assert.deepEqual(problems, []);
    } finally {
        await page.close();
    }
}

/** Waits until a canvas has shown `count` more frames. @param {import("playwright-core").Locator} canvas */
export async function frames(canvas, count = 1) {
    const element = await canvas.elementHandle();
    const goal = Number(await canvas.getAttribute("data-frames")) + count;
    await canvas.page().waitForFunction(({ element, goal }) => Number(element?.dataset.frames) >= goal, { element, goal });
}

/**
 * How a canvas differs from a picture of its size: the mean over all channels, of 255, and the pixels that differ at all.
 * @param {import("playwright-core").Locator} canvas @param {string} url
 */
export function difference(canvas, url) {
    return canvas.evaluate(async (/** @type {HTMLCanvasElement} */ shown, url) => {
        const picture = Object.assign(new Image(), { src: url });
        await picture.decode();
        if (picture.width !== shown.width || picture.height !== shown.height) throw new Error(`the canvas is ${shown.width}x${shown.height}`);
        const [a, b] = [shown, picture].map((source) => {
            const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(shown.width, shown.height).getContext("2d"));
            context.drawImage(source, 0, 0);
            return context.getImageData(0, 0, shown.width, shown.height).data;
        });
        const [wholeA, wholeB] = [a, b].map(({ buffer }) => new Uint32Array(buffer));
        return {
            mean: a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length,
            pixels: wholeA.filter((pixel, i) => pixel !== wholeB[i]).length,
            colors: new Set(wholeA).size,
        };
    }, url);
}
