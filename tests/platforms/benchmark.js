// The site's size and speed, beside box2d3-wasm and the desktop. JOSTLE is the path of the native
// program, which needs a display.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { launch, open, serve, SITE, until } from "./browser.js";

const STEPS = 600;
const [browser, site, peer] = await Promise.all([launch(), serve(), serve(new URL("node_modules/box2d3-wasm/build/dist/es/compat/", import.meta.url))]);
const fresh = () => browser.newContext({ viewport: { width: 1280, height: 720 } });
const run = (...words) => execFileSync(process.env.JOSTLE, words, { maxBuffer: 1e8, stdio: ["ignore", "pipe", "ignore"] });
const pile = run("run", "pile", "--count", "5000", "--steps", "0", "--out", "-");
const row = (name, figure) => console.log(`| ${name} | ${figure} |`);

async function timePeer({ bodies, steps }) {
  const b2 = await (await import("./Box2D.compat.mjs")).default();
  const settings = b2.b2DefaultWorldDef();
  settings.enableSleep = false;
  const world = b2.b2CreateWorld(settings);
  for (const body of bodies) {
    const def = b2.b2DefaultBodyDef();
    if (body.type !== "static") def.type = b2.b2BodyType.b2_dynamicBody;
    def.position.Set(...body.position);
    const id = b2.b2CreateBody(world, def);
    const shape = b2.b2DefaultShapeDef();
    if (body.shape === "box") b2.b2CreatePolygonShape(id, shape, b2.b2MakeBox(body.size[0] / 2, body.size[1] / 2));
    else b2.b2CreateCircleShape(id, shape, Object.assign(new b2.b2Circle(), { radius: body.radius, center: new b2.b2Vec2(0, 0) }));
  }
  const began = performance.now();
  for (let i = 0; i < steps; i++) b2.b2World_Step(world, 1 / 60, 4);
  return (performance.now() - began) / steps;
}

console.log("| Measure | Figure |\n|---|---|");
const bytes = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(new URL(name, SITE))).length, 0);
row("The whole site, gzipped", `${(bytes / 1e6).toFixed(2)} MB`);

let page = await open(await fresh(), site.address);
row("The first frame", `${((await page.evaluate(() => window.jostle.firstFrame)) / 1000).toFixed(2)} s`);
const welcome = await until(page, (now) => now.steps >= STEPS);
await page.close();
const desktop = JSON.parse(run("--steps", String(STEPS), "--json")).frame_ms_mean;
row("A frame of `welcome`, against the desktop's", `${welcome.frame_ms.toFixed(2)} ms, ${(welcome.frame_ms / desktop).toFixed(1)} times`);

page = await open(await fresh(), `${site.address}#scene=${deflateSync('{"jostle": 3, "bodies": []}').toString("base64url")}`);
await page.locator("#chooser").setInputFiles({ name: "pile.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify({ ...JSON.parse(pile), sleep: false })) });
const own = await until(page, (now) => now.bodies === 5000 && now.steps >= STEPS);
await page.mouse.click(700, 90); // an edit, so that its autosaves are stored
const frames = await page.evaluate(() => new Promise((resolve) => {
  const times = [];
  window.jostle.onFrame = (ms) => times.push(ms) === 900 && resolve(times.sort((a, b) => a - b));
}));
await page.close();
row("The longest frame of 5,000 discs that autosave, against the median", `${frames.at(-1).toFixed(1)} ms, ${(frames.at(-1) / frames[450]).toFixed(1)} times`);

page = await (await fresh()).newPage();
await page.goto(`${peer.address}none.html`);
const theirs = await page.evaluate(timePeer, { bodies: JSON.parse(pile).bodies, steps: own.steps });
row("A step of 5,000 discs, against `box2d3-wasm`", `${own.step_ms_mean.toFixed(2)} ms, ${(theirs / own.step_ms_mean).toFixed(1)} times as fast`);

site.close();
peer.close();
await browser.close();
