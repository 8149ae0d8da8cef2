import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { difference, frames, ROOT, visit } from "./harness.js";

// A moving demo is caught at any moment of its first second, so this only tells its scene from a wrong or an empty one.
const NEAR = 45;
const DEMOS = readdirSync(`${ROOT}demo`).filter((name) => name.endsWith(".c")).map((name) => name.slice(0, -2));
// The manual's pictures are of one moment, so a demo that moves is only near to its own.
const STILL = new Set(["three_triangles", "orbit_box", "materials", "text", "editor"]);

// The manual's pictures are of the first second's end. On a slow machine a demo would run far past it.
function stopClockAfterOneSecond() {
    const now = performance.now.bind(performance);
    let last = Infinity;
    performance.now = () => {
        if (last === Infinity && document.querySelector("canvas[data-frames]")) last = now() + 1000;
        return Math.min(now(), last);
    };
}

for (const demo of DEMOS)
    test(`${demo} draws what it draws natively`, (t) =>
        visit(`${demo}.html`, async (page) => {
            const canvas = page.locator("canvas").first();
            await frames(canvas, 2);
            const { mean, colors } = await difference(canvas, `pictures/${demo}.png`);
            t.diagnostic(`mean difference ${mean.toFixed(2)}`);
            assert.ok(colors > 2, "the canvas is blank");
            assert.ok(mean < (STILL.has(demo) ? 1 : NEAR), `the mean difference is ${mean}`);
        }, {}, stopClockAfterOneSecond));

test("three triangles are the native picture pixel for pixel, in under 250 kB gzipped", (t) =>
    visit("three_triangles.html", async (page, fetched) => {
        const canvas = page.locator("canvas").first();
        await frames(canvas);
        const bytes = [...new Set(fetched)].reduce((sum, path) => sum + gzipSync(readFileSync(`${ROOT}build-web/site/${path}`)).length, 0);
        t.diagnostic(`${bytes} bytes`);
        assert.equal((await difference(canvas, "pictures/three_triangles.png")).pixels, 0);
        assert.ok(bytes < 250_000, `${bytes} bytes`);
    }));

test("a drag orbits the camera", () =>
    visit("orbit_box.html", async (page) => {
        const canvas = page.locator("canvas");
        await frames(canvas);
        await canvas.hover({ position: { x: 300, y: 200 } });
        await page.mouse.down();
        await frames(canvas, 2);
        await canvas.hover({ position: { x: 380, y: 260 } });
        await frames(canvas, 5);
        assert.ok((await difference(canvas, "pictures/orbit_box.png")).mean > 1);
    }));

test("keys walk the game's robot", () =>
    visit("game.html", async (page) => {
        const canvas = page.locator("canvas");
        // The red of a patch of the picture in which the robot stands at the start.
        const patch = () => canvas.evaluate((/** @type {HTMLCanvasElement} */ shown) => {
            const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(8, 8).getContext("2d"));
            context.drawImage(shown, 0.485 * shown.width, 0.38 * shown.height, 0.03 * shown.width, 0.06 * shown.height, 0, 0, 8, 8);
            return [...context.getImageData(0, 0, 8, 8).data.filter((_, i) => i % 4 === 0)];
        });
        await frames(canvas, 2);
        const standing = await patch();
        const change = async () => (await patch()).reduce((sum, red, i) => sum + Math.abs(red - standing[i]), 0) / standing.length;
        await frames(canvas, 3);
        assert.ok((await change()) < 25, "it moves with no key");
        await canvas.focus();
        await page.keyboard.down("ArrowRight");
        for (let frame = 0; (await change()) < 25; frame++) {
            assert.ok(frame < 60, "the picture stays as it was");
            await frames(canvas);
        }
        assert.equal(await page.evaluate(() => scrollX + scrollY), 0);
    }));

test("a canvas has a pixel for each of the screen's, at any width", () =>
    visit("three_triangles.html", async (page) => {
        const canvas = page.locator("canvas");
        await frames(canvas);
        assert.equal(await canvas.getAttribute("width"), "800");
        await page.setViewportSize({ width: 332, height: 700 });
        await frames(canvas, 2);
        assert.equal(await canvas.getAttribute("width"), String(2 * (332 - 2 * 16)));
    }, { deviceScaleFactor: 2 }));

// The first goes on with its scene. The second has GL objects of its own, and starts again.
for (const demo of ["three_triangles", "textured_quad"])
    test(`${demo} comes back after its context is lost`, () =>
        visit(`${demo}.html`, async (page) => {
            const canvas = page.locator("canvas");
            await frames(canvas);
            await canvas.evaluate(async (/** @type {HTMLCanvasElement} */ element) => {
                const extension = element.getContext("webgl2")?.getExtension("WEBGL_lose_context");
                const lost = new Promise((resolve) => element.addEventListener("webglcontextlost", () => setTimeout(resolve)));
                extension?.loseContext();
                await lost;
                extension?.restoreContext();
            });
            await frames(canvas, 3);
            const { mean, colors } = await difference(canvas, `pictures/${demo}.png`);
            assert.ok(colors > 2 && mean < (STILL.has(demo) ? 0.5 : NEAR), `${colors} colours, and a mean difference of ${mean}`);
        }));

test("the gallery has every demo, fits a phone, and ends those that are far from the screen", () =>
    visit("index.html", async (page) => {
        assert.equal(await page.locator("figure").count(), DEMOS.length);
        await frames(page.locator("#three_triangles canvas"));
        await page.locator("#textured_quad figure").scrollIntoViewIfNeeded();
        await frames(page.locator("#textured_quad canvas"));
        await page.locator("#three_triangles canvas").waitFor({ state: "detached" });
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    }, { viewport: { width: 375, height: 700 } }));
