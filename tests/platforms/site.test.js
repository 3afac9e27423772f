// The site, driven by real mouse, key and touch events. JOSTLE is the path of the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import { launch, open, serve, summary, until } from "./browser.js";

let browser, site;
before(async () => ([browser, site] = await Promise.all([launch(), serve()])));
after(async () => {
  site.close();
  await browser.close();
});

async function profile(t, options = {}) {
  const made = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"], ...options });
  t.after(() => made.close());
  return made;
}

const native = (words, input) => JSON.parse(execFileSync(process.env.JOSTLE, ["run", ...words, "--json"], { input }));
const linkTo = (text) => `${site.address}#scene=${deflateSync(text).toString("base64url")}`;

async function spawn(page, count) {
  const { bodies } = await summary(page);
  for (let i = 0; i < count; i++) await page.mouse.click(500 + 45 * i, 300);
  return until(page, (now) => now.bodies === bodies + count);
}

async function pause(page) {
  await page.keyboard.press("Space");
  return until(page, (now) => now.paused);
}

async function download(page, act) {
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

const autosaves = (page) =>
  page.evaluate(() => new Promise((resolve) => {
    indexedDB.open("jostle").onsuccess = ({ target }) => {
      target.result.transaction("autosaves").objectStore("autosaves").getAll().onsuccess = (all) =>
        resolve(all.target.result.map((saved) => JSON.parse(new TextDecoder().decode(saved.bytes)).bodies.length));
    };
  }));

async function untilSaved(page, counts) {
  for (let tries = 0; tries < 300 && String((await autosaves(page)).sort()) !== String(counts); tries++) await page.waitForTimeout(200);
  assert.deepEqual((await autosaves(page)).sort(), counts);
}

test("it gives the bits of the desktop", async (t) => {
  const own = await profile(t);
  for (const scene of ["welcome", "dolls", "clockwork", "mixed"]) {
    const page = await open(own, `${site.address}?scene=${scene}`);
    await until(page, (now) => now.steps > 60);
    const { steps, state_hash } = await pause(page);
    assert.equal(state_hash, native([scene, "--steps", String(steps)]).state_hash);
    await page.close();
  }
});

test("a shared link opens to the same hash, in a fresh profile and on the desktop", async (t) => {
  const page = await open(await profile(t), `${site.address}?scene=empty`);
  await spawn(page, 5);
  const { state_hash } = await pause(page);
  await page.keyboard.press("Control+u");
  await until(page, (now) => now.notice.startsWith("Copied a link"));
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal((await summary(await open(await profile(t), link))).state_hash, state_hash);
  assert.equal(native([link, "--steps", "0"]).state_hash, state_hash);
});

test("a damaged or oversized link is refused, and a link's texts stay text", async (t) => {
  const own = await profile(t);
  const title = "<img src=x onerror=alert(1)> 実験";
  const good = linkTo(JSON.stringify({ jostle: 3, title, bodies: [] }));
  assert.match((await summary(await open(own, good.slice(0, -12)))).notice, /damaged/);
  assert.match((await summary(await open(own, good + "A".repeat(70000)))).notice, /longer than the limit/);
  assert.match((await summary(await open(own, linkTo(" ".repeat(20e6))))).notice, /larger than the limit/);
  const page = await open(own, good);
  assert.equal(await page.title(), `Jostle - ${title}`);
  assert.equal(await page.locator("img").count(), 0);
});

test("a scene that is too large for a link says so", async (t) => {
  const page = await open(await profile(t), `${site.address}?scene=mixed`);
  await page.keyboard.press("Alt+u");
  await until(page, (now) => now.notice.includes("too large for a link"));
});

test("two tabs keep their own autosaves, and a reload recovers the work", async (t) => {
  const own = await profile(t);
  const first = await open(own, `${site.address}?scene=empty`);
  await spawn(first, 2);
  await untilSaved(first, [6]);
  const second = await open(own, `${site.address}?scene=empty`);
  await spawn(second, 4);
  await untilSaved(second, [6, 8]);
  await second.reload();
  await second.waitForFunction(() => window.jostle?.firstFrame);
  await second.mouse.click(195, 142); // Bring it back
  await until(second, (now) => now.bodies === 4);
});

test("it says so if the browser refuses to store autosaves", async (t) => {
  const own = await profile(t);
  await own.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  assert.match((await summary(await open(own, site.address))).notice, /refuses to keep autosaves/);
});

test("records, pictures and replays download, and the desktop plays the replay", async (t) => {
  const page = await open(await profile(t), site.address);
  const records = [];
  page.on("download", (file) => records.push(file));
  await page.keyboard.press("r");
  await page.mouse.click(700, 400);
  await until(page, (now) => now.steps > 90);
  const { state_hash } = await pause(page);
  await page.keyboard.press("r");
  await until(page, () => records.length === 3);
  const stats = records.find((file) => file.suggestedFilename().endsWith("stats.csv"));
  assert.match(readFileSync(await stats.path(), "utf8"), /^step,time,.*\n(\d+,.*\n){10,}$/);

  assert.equal((await download(page, () => page.keyboard.press("F12"))).bytes.toString("latin1", 1, 4), "PNG");
  await page.keyboard.press("Control+r");
  await page.waitForFunction(() => document.activeElement.id === "typing");
  await page.keyboard.insertText("опыт");
  const replay = await download(page, () => page.keyboard.press("Enter"));
  assert.equal(replay.name, "опыт.json");
  assert.equal(native(["-"], replay.bytes).state_hash, state_hash);
});

test("files open from the device, and bodies go by the system's clipboard", async (t) => {
  const page = await open(await profile(t), `${site.address}?scene=empty`);
  const table = Buffer.from("\uFEFFx;y;radius\r\n0;1;0,5\r\n2;1;0,5\r\n", "utf16le");
  await page.locator("#chooser").setInputFiles({ name: "grains.csv", mimeType: "text/csv", buffer: table });
  await until(page, (now) => now.bodies === 2);
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+c");
  await until(page, (now) => now.notice.startsWith("Copied 2"));
  assert.equal(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).bodies.length, 2);
  await page.keyboard.press("Control+v");
  await until(page, (now) => now.bodies === 4);
});

test("on a tablet a finger draws, two zoom, and a held one inspects", async (t) => {
  const own = await profile(t, { viewport: { width: 1024, height: 768 }, deviceScaleFactor: 2, hasTouch: true });
  const page = await open(own, `${site.address}?scene=empty`);
  const device = await own.newCDPSession(page);
  const touch = (type, ...points) => device.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  await pause(page);
  await touch("touchStart", [400, 400]);
  await touch("touchMove", [440, 400]);
  await touch("touchEnd");
  const { zoom } = await until(page, (now) => now.bodies === 1);

  await touch("touchStart", [400, 400]);
  await page.waitForTimeout(1000);
  await touch("touchEnd");
  await page.touchscreen.tap(980, 205); // the field of its mass
  await page.waitForFunction(() => document.activeElement.id === "typing");

  await touch("touchStart", [300, 400], [400, 400]);
  await touch("touchMove", [250, 400], [450, 400]);
  await touch("touchEnd");
  assert.equal((await until(page, (now) => Math.abs(now.zoom / zoom - 2) < 0.05)).bodies, 1);
});

test("it works offline once it has been opened, and within another page", async (t) => {
  const own = await profile(t);
  const brief = await serve();
  await (await open(own, brief.address)).evaluate(() => navigator.serviceWorker.ready);
  brief.close();
  await until(await open(own, `${brief.address}?scene=dominoes`), (now) => now.steps > 5);

  const lesson = await own.newPage();
  await lesson.goto(`${site.address}lesson.html`);
  await lesson.setContent(`<iframe src="${site.address}?scene=lever" width="900" height="620"></iframe>`);
  await lesson.frames()[1].waitForFunction(() => window.jostle?.summary().bodies === 3);
});
