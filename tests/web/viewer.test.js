import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { frames, ROOT, visit } from "./harness.js";
import { colours, look, MARKUP, swipe, writeModels } from "./viewer_fixtures.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

const MODELS = await writeModels("site/test_models");
after(() => rmSync(MODELS, { recursive: true })); // The site is to be published.
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/**
 * Clips start by themselves unless the visitor asks for less motion, as these tests do.
 * @param {string | null} model @param {(page: Page, canvas: Locator, fetched: string[]) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
const view = (model, use, options) =>
    visit(model ? `viewer.html?model=test_models/${model}` : "viewer.html", async (page, fetched) => {
        if (model) await page.locator("canvas[data-frames]").waitFor();
        await use(page, page.locator("canvas"), fetched);
    }, { viewport: { width: 800, height: 500 }, reducedMotion: "reduce", ...options });

/** Gives the error that `act` leads to, or "" once a model has opened. @param {Page} page @param {() => Promise<unknown>} act */
async function outcome(page, act) {
    const pending = await page.locator("strata-viewer").evaluateHandle((viewer) => ({
        ended: new Promise((resolve) => ["load", "error"].forEach((name) => viewer.addEventListener(name, () => resolve(null)))),
    }));
    await act();
    await pending.evaluate(({ ended }) => ended);
    return (await page.getByRole("alert", { includeHidden: true }).textContent()) ?? "";
}

/** As from a file manager. @param {Page} page @param {string[]} paths */
const drop = (page, ...paths) =>
    outcome(page, async () => {
        const session = await page.context().newCDPSession(page);
        const data = { items: [], files: paths.map((path) => `${MODELS}/${path}`), dragOperationsMask: 1 };
        for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) await session.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
    });

/** @param {Page} page @param {() => Promise<unknown>} ask @param {string} path */
const choose = (page, ask, path) =>
    outcome(page, async () => {
        const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ask()]);
        await chooser.setFiles(`${MODELS}/${path}`);
    });

/** @param {Page} page @param {string} name */
const button = (page, name) => page.getByRole("button", { name, exact: true });
/** @param {Page} page */
const selection = (page) => page.getByRole("treeitem", { selected: true }).allTextContents();

test("?model= opens a .gltf with its files, in under 600 kB gzipped and with no Draco or font", (t) =>
    view("cubes/cubes.gltf", async (page, canvas, fetched) => {
        assert.deepEqual(await colours(canvas), ["red", "green"]);
        const own = [...new Set(fetched)].filter((path) => !path.startsWith("test_models/")).map((path) => path.split("?")[0]);
        const bytes = own.reduce((sum, path) => sum + gzipSync(readFileSync(`${ROOT}build-web/site/${path}`)).length, 0);
        t.diagnostic(`${bytes} bytes`);
        assert.ok(bytes < 600_000, `${bytes} bytes`);
        assert.deepEqual(own.filter((path) => /draco|whole_engine|\.tt[fc]/.test(path)), []);
    }));

test("a section plane removes one side, flips, and follows its knob", () =>
    view("cubes.glb", async (page, canvas) => {
        const viewer = page.locator("strata-viewer"), knob = page.getByRole("slider", { name: "Section plane" });
        await page.locator("#section").selectOption("Across X");
        const kept = await colours(canvas);
        assert.equal(kept.length, 1);
        await button(page, "Flip the section").click();
        assert.deepEqual(await colours(canvas), [kept[0] === "red" ? "green" : "red"]);

        const middleOfGreen = await viewer.evaluate((element) => {
            const { x, y } = /** @type {import("../../api_layer/web/element/types.js").StrataViewer} */ (element).model?.project([1, 0, 0]) ?? { x: 0, y: 0 };
            const { left, top, width, height } = element.getBoundingClientRect();
            return { x: left + x * width, y: top + y * height };
        });
        await knob.hover();
        await page.mouse.down();
        await page.mouse.move(middleOfGreen.x, middleOfGreen.y, { steps: 8 });
        await page.mouse.up();
        assert.ok(Math.abs(Number(await knob.getAttribute("aria-valuenow")) - 1) < 0.1);
        assert.ok((await colours(canvas)).includes("green"));

        await page.locator("#section").selectOption("None");
        assert.deepEqual(await colours(canvas), ["red", "green"]);
        assert.ok(await knob.isHidden());
    }));

test("a model is framed within margins of 6%, at any width", () =>
    view("cubes.glb", async (page, canvas) => {
        for (const width of [800, 720]) {
            await page.setViewportSize({ width, height: 500 });
            const { red, green } = await look(canvas);
            assert.ok(Math.abs(red.left - 0.06) < 0.01 && Math.abs(green.right - 0.94) < 0.01, `from ${red.left} to ${green.right}`);
        }
    }));

// The file's camera is 1.5 m from the green cube's face, so with a field of 0.3 radians its picture is 0.4534 m high there.
test("two clicks measure between them, and select nothing", () =>
    view("cubes.glb", async (page, canvas) => {
        await page.locator("#camera").selectOption({ label: "Close-up" });
        await button(page, "Measure").click();
        const { width, height } = /** @type {{width: number, height: number}} */ (await canvas.boundingBox());
        for (const share of [0.25, 0.75]) await canvas.click({ position: { x: width / 2, y: share * height } });
        const [value, unit] = (await page.locator("#distance").innerText()).split(" ");
        assert.ok(unit === "mm" && Math.abs(Number(value) - 226.7) < 3, `${value} ${unit}`);
        assert.deepEqual(await selection(page), []);
        await page.keyboard.press("m");
        assert.equal(await page.locator("#distance").textContent(), "");
    }));

test("Draco is fetched for a model that needs it", () =>
    view("draco.glb", async (page, canvas, fetched) => {
        assert.deepEqual(await colours(canvas), ["red"]);
        assert.ok(fetched.includes("strata-viewer/draco_decoder.wasm"));
    }));

test("fonts are fetched for a saved scene with a label", () =>
    view("labelled.glb", async (page, canvas, fetched) => {
        assert.deepEqual(await colours(canvas), ["red", "green", "blue"]);
        assert.deepEqual(fetched.filter((path) => /\.tt[fc]$/.test(path)), ["strata-viewer/strata/DejaVuSans.ttf"]);
    }));

test("an OBJ opens with its materials and their images", () =>
    view("sheet/sheet.obj", async (page, _canvas, fetched) => {
        assert.ok(fetched.includes("test_models/sheet/green.png"));
        assert.ok(await page.locator("#faults").isHidden());
        assert.equal(await page.locator("dt:text-is('Images') + dd").innerText(), "1");
    }));

test("a zip opens, with its TGA", () =>
    view("sheet.zip", async (page) => {
        assert.ok(await page.locator("#faults").isHidden());
        assert.equal(await page.locator("dt:text-is('Images') + dd").innerText(), "1");
    }));

test("a 3MF opens in its colour", () => view("red.3mf", async (_page, canvas) => assert.deepEqual(await colours(canvas), ["red"])));

test("a splat opens in its colour", () => view("red.splat", async (_page, canvas) => assert.deepEqual(await colours(canvas), ["red"])));

test("buttons open a file and a folder, and nothing is uploaded", () =>
    view(null, async (page, canvas) => {
        /** @type {string[]} */ const sent = [];
        page.on("request", (request) => sent.push(`${request.method()} ${request.url().replace(/.*\/site\//, "")}`));
        page.on("websocket", (socket) => sent.push(socket.url()));
        assert.equal(await choose(page, () => button(page, "Open files").click(), "cubes.glb"), "");
        assert.deepEqual(await colours(canvas), ["red", "green"]);
        assert.equal(await choose(page, () => button(page, "Open folder").click(), "cubes"), "");
        assert.equal(await page.title(), "cubes.gltf · Strata");
        assert.deepEqual(await colours(canvas), ["red", "green"]);
        assert.deepEqual(sent.filter((line) => !/^GET (strata-viewer\/(engine\.wasm|studio\.zlib|shaders\.txt)|strata\.svg)$/.test(line)), []);
    }));

test("a drop opens a .gltf with its files, or a folder", () =>
    view(null, async (page, canvas) => {
        for (const paths of [["cubes/paint/green #1.png", "cubes/cubes.bin", "cubes/cubes.gltf"], ["cubes"]]) {
            assert.equal(await drop(page, ...paths), "");
            assert.deepEqual(await colours(canvas), ["red", "green"]);
        }
    }));

test("a model opens without a missing image, and says so", () =>
    view(null, async (page, canvas) => {
        assert.equal(await drop(page, "cubes/cubes.gltf", "cubes/cubes.bin"), "");
        assert.deepEqual(await colours(canvas), ["red"]);
        assert.match(await page.getByRole("status").innerText(), /^Shown without paint\/green/);
    }));

test("a wrong file gets words that say why, and the next one opens", () =>
    view(null, async (page, canvas) => {
        assert.match(await drop(page, "notes.txt"), /notes\.txt: ./);
        assert.match(await drop(page, "cut.glb"), /cut\.glb: is truncated/);
        assert.match(await drop(page, "cubes/cubes.gltf"), /cubes\.bin: is missing/);
        assert.match(await drop(page, "cubes/paint", "notes.txt"), /no \.glb or \.gltf/);
        assert.ok(await page.getByRole("alert").isVisible());
        assert.equal(await drop(page, "cubes.glb"), "");
        assert.deepEqual(await colours(canvas), ["red", "green"]);
    }));

test("a linked model fetches nothing outside its folder", () =>
    visit("viewer.html?model=test_models/cubes/inner/reaching.gltf", async (page, fetched) => {
        await page.getByText("outside its folder").waitFor();
        assert.deepEqual(fetched.filter((path) => path.endsWith(".bin")), []);
    }));

test("progress shows while a model arrives", () =>
    view(null, async (page) => {
        let release = () => {};
        const held = new Promise((resolve) => (release = () => resolve(null)));
        await page.route("**/cubes.bin", (route) => held.then(() => route.continue()));
        await page.goto(`${page.url()}?model=test_models/cubes/cubes.gltf`);
        await page.getByRole("progressbar").waitFor();
        const seen = await page.locator("strata-viewer").evaluateHandle((viewer) => {
            const last = { loaded: 0 };
            viewer.addEventListener("progress", (event) => (last.loaded = /** @type {ProgressEvent} */ (event).loaded));
            return last;
        });
        await outcome(page, async () => release());
        const sizes = ["cubes.gltf", "cubes.bin", "paint/green #1.png"].map((name) => readFileSync(`${MODELS}/cubes/${name}`).length);
        assert.deepEqual(await seen.jsonValue(), { loaded: sizes[0] + sizes[1] + sizes[2] });
        assert.equal(await page.getByRole("progressbar").count(), 0);
    }));

test("the mouse orbits, pans and zooms, and the view can be reset", () =>
    view("cubes.glb", async (page, canvas) => {
        const home = await look(canvas);
        /** @param {"left" | "right"} held @param {number} x @param {number} y */
        async function drag(held, x, y) {
            await button(page, "Reset view").click();
            await page.mouse.move(300, 250);
            await page.mouse.down({ button: held });
            await page.mouse.move(x, y, { steps: 3 });
            await page.mouse.up({ button: held });
            return look(canvas);
        }
        assert.ok((await drag("left", 240, 250)).red.share < 0.8 * home.red.share, "the red cube goes behind");
        assert.ok((await drag("right", 300, 300)).red.y > home.red.y + 0.08);
        assert.deepEqual(await selection(page), []);
        await button(page, "Reset view").click();
        assert.deepEqual(await look(canvas), home);
        await page.mouse.move(240, 250);
        await page.mouse.wheel(0, 300);
        assert.ok((await look(canvas)).red.share < 0.8 * home.red.share);
    }));

test("on a phone all fits, a finger orbits, a pinch zooms and a tap selects", () =>
    view("cubes.glb", async (page, canvas) => {
        const home = await look(canvas), box = await canvas.boundingBox();
        assert.ok(box && box.width === 360 && box.height > 300);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
        await canvas.tap({ position: { x: home.green.x * box.width, y: home.green.y * box.height } });
        await button(page, "Hide").tap();
        assert.deepEqual(await colours(canvas), ["red"]);
        await button(page, "Undo").tap();
        await swipe(page, [200, 250, 150, 250]);
        assert.ok((await look(canvas)).red.share < 0.8 * home.red.share);
        await button(page, "Reset view").tap();
        await swipe(page, [80, 250, 130, 250], [280, 250, 230, 250]);
        assert.ok((await look(canvas)).red.share < 0.6 * home.red.share);
    }, PHONE));

test("the tree and the picture share a selection, which can be hidden, undone and redone", () =>
    view("cubes.glb", async (page, canvas) => {
        assert.deepEqual(await page.getByRole("treeitem").allTextContents(), ["cubes", "Pair", "Red", "Green", "Close-up"]);
        const { green } = await look(canvas), box = /** @type {{width: number, height: number}} */ (await canvas.boundingBox());
        await canvas.click({ position: { x: green.x * box.width, y: green.y * box.height } });
        assert.deepEqual(await selection(page), ["Green"]);
        assert.deepEqual(await colours(canvas), ["red", "green", "orange"]);
        await page.getByRole("treeitem", { name: "Red" }).click();
        await button(page, "Hide").click();
        assert.deepEqual(await colours(canvas), ["green"]);
        await page.getByRole("treeitem", { name: "Red, hidden" }).waitFor();
        await canvas.click({ position: { x: 5, y: 5 } });
        await page.getByLabel("Variant").selectOption("Blue");
        await button(page, "Undo").click();
        assert.deepEqual(await colours(canvas), ["green", "blue"], "an undo leaves the variant");
        assert.ok(await button(page, "Undo").isDisabled());
        await button(page, "Redo").click();
        assert.deepEqual(await colours(canvas), ["green"]);
    }));

test("a tree of thousands makes only the rows in sight", () =>
    view("crowd.glb", async (page) => {
        await page.getByRole("tree").press("End");
        assert.deepEqual(await selection(page), ["Extra 4999"]);
        assert.ok((await page.getByRole("treeitem").count()) < 20);
    }));

test("a clip plays, pauses and seeks", () =>
    view("cubes.glb", async (page, canvas) => {
        const rest = await look(canvas);
        await button(page, "Play").click();
        await frames(canvas, 3);
        await button(page, "Pause").click();
        assert.notEqual(await page.getByLabel("Time in seconds").inputValue(), "0");
        await page.getByLabel("Time in seconds").fill("2");
        assert.ok((await look(canvas)).red.y < rest.red.y - 0.15);
        await page.getByLabel("Clip").selectOption("None");
        assert.deepEqual((await look(canvas)).red, rest.red);
    }));

test("a clip starts by itself for a visitor who does not mind motion", () =>
    view("cubes.glb", async (page, canvas) => {
        await frames(canvas, 3);
        assert.ok(await button(page, "Pause").isVisible());
    }, { reducedMotion: "no-preference" }));

test("variants and cameras can be chosen, and an orbit goes on from the file's camera", () =>
    view("cubes.glb", async (page, canvas) => {
        await page.getByLabel("Variant").selectOption("Blue");
        assert.deepEqual(await colours(canvas), ["green", "blue"]);
        await page.getByLabel("Variant").selectOption("Default");
        assert.deepEqual(await colours(canvas), ["red", "green"]);
        await page.getByLabel("Camera").selectOption("Close-up");
        assert.equal((await look(canvas)).green.share, 1);
        await canvas.press("+");
        assert.equal(await page.getByLabel("Camera").inputValue(), "");
        assert.equal((await look(canvas)).green.share, 1);
    }));

test("the facts are the model's", () =>
    view("cubes.glb", async (page) => {
        const values = await page.locator("dd").allTextContents();
        assert.deepEqual(Object.fromEntries((await page.locator("dt").allTextContents()).map((name, i) => [name, values[i]])), {
            Size: "3 × 1 × 1 m", Triangles: "24", Vertices: "16", Nodes: "4", Meshes: "2", Materials: "3", Images: "1",
            Generator: "The tests", Extensions: "KHR_materials_unlit\nKHR_materials_variants",
        });
    }));

test("a screenshot is the picture, as a PNG", () =>
    view("cubes.glb", async (page, canvas) => {
        const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Screenshot").click()]);
        assert.equal(download.suggestedFilename(), "cubes.png");
        const saved = `data:image/png;base64,${readFileSync(await download.path(), "base64")}`;
        assert.ok(saved === (await canvas.evaluate((/** @type {HTMLCanvasElement} */ shown) => shown.toDataURL())));
        assert.deepEqual(await colours(canvas), ["red", "green"]);
    }));

test("the keyboard alone opens, orbits, chooses, selects, hides and undoes", () =>
    view(null, async (page, canvas) => {
        /** @param {string} keys */
        async function press(keys) {
            for (const key of keys.split(" ")) await page.keyboard.press(key);
        }
        /** @param {Locator} target */
        async function tabTo(target) {
            for (let tabs = 0; !(await target.evaluate((element) => element.matches(":focus"))); tabs++) {
                assert.ok(tabs < 20, `Tab does not reach ${target}`);
                await press("Tab");
            }
        }
        page.on("filechooser", () => {}); // Chromium takes a moment to start handing them over.
        await tabTo(button(page, "Open files"));
        await choose(page, () => press("Enter"), "cubes.glb");
        const home = await look(canvas);
        await tabTo(canvas);
        await press("ArrowLeft ArrowLeft ArrowLeft");
        assert.ok((await look(canvas)).red.share < 0.8 * home.red.share);
        await press("Home");
        assert.deepEqual(await look(canvas), home);
        await tabTo(page.getByLabel("Variant"));
        await press("ArrowDown");
        await tabTo(page.getByRole("tree"));
        await press("ArrowDown ArrowDown ArrowLeft ArrowDown");
        assert.deepEqual(await selection(page), ["Close-up"], "a folded node's children are passed over");
        await press("ArrowUp ArrowRight ArrowRight h Escape");
        assert.deepEqual(await colours(canvas), ["green"]);
        await press("Control+z");
        assert.deepEqual(await colours(canvas), ["green", "blue"]);
    }));

test("each control of the light sets its attribute, which outlasts an undo and the next model", () =>
    view("cubes.glb", async (page, canvas) => {
        const lighting = () => page.locator("strata-viewer").evaluate((/** @type {import("../../api_layer/web/element/types.js").StrataViewer} */ { model }) => model?.lighting);
        const usual = await lighting();
        await page.getByText("Light", { exact: true }).click();
        assert.ok(await page.getByLabel("Ambient occlusion").isChecked());
        await page.getByRole("treeitem", { name: "Red" }).click();
        await button(page, "Hide").click();
        for (const label of ["Shadows", "Ambient occlusion", "Ground", "Auto exposure", "Show as the background"]) await page.getByLabel(label, { exact: true }).click();
        const texts = { "Its radius": "0.5", "Its height": "-2", Bloom: "1.5", Exposure: "-2", Intensity: "2", Rotation: "-90", "Its blur": "0.25" };
        for (const [label, text] of Object.entries(texts)) await page.getByLabel(label, { exact: true }).fill(text);
        await page.getByLabel("Tone map").selectOption("AgX");
        await page.getByLabel("Studio").selectOption("Never");
        await page.getByLabel("Refine while idle").click();
        const chosen = {
            "ambient-occlusion": "off", "auto-exposure": "off", background: "on", "background-blur": "0.25", bloom: "1.5",
            "environment-intensity": "2", "environment-rotation": "-90", exposure: "0.25", ground: "on", "ground-height": "-2",
            "ambient-occlusion-radius": "0.5", refine: "64", shadows: "off", studio: "never", "tone-map": "agx",
        };
        await button(page, "Undo").click();
        assert.deepEqual(await lighting(), chosen);
        await page.keyboard.press("Escape"); // The outline is not exposed.
        assert.deepEqual(await colours(canvas), [], "at a quarter of the exposure, nothing is bright");
        await drop(page, "cubes.glb");
        assert.deepEqual(await lighting(), chosen);
        await button(page, "Reset light").click();
        assert.deepEqual(await lighting(), usual);
        assert.deepEqual(await colours(canvas), ["red", "green"]);
    }));

test("names from a file stay text", () =>
    view(null, async (page) => {
        await drop(page, "<b>markup.glb");
        assert.equal(await page.title(), "<b>markup.glb · Strata");
        assert.equal(await page.locator("img, b").count(), 0);
        for (const [where, count] of Object.entries({ "[role=treeitem]": 4, option: 3, dd: 3, li: 1 }))
            assert.equal(await page.locator(where).filter({ hasText: MARKUP }).count(), count, where);
    }));
