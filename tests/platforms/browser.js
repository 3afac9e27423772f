// Serves the built site from a folder of a web space, and opens it in Chromium.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

export const SITE = new URL("../../build-web/site/", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

export async function serve(folder = SITE) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace("/class/", "") || "index.html";
    const body = await readFile(new URL(`./${name}`, folder)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/html" }).end(body ?? "<p>Not found");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { address: `http://localhost:${server.address().port}/class/`, close };
}

// In a locale without UTF-8, Chromium renames a download whose name is not ASCII.
export const launch = () => chromium.launch({ executablePath: "/usr/bin/chromium", env: { ...process.env, LC_ALL: "C.UTF-8" } });

export async function open(profile, address) {
  const page = await profile.newPage();
  page.on("pageerror", (error) => console.error(error));
  await page.goto(address);
  await page.waitForFunction(() => window.jostle?.firstFrame);
  return page;
}

export const summary = (page) => page.evaluate(() => window.jostle.summary());

// Waits until the summary passes a test, and returns it.
export async function until(page, passes) {
  for (let tries = 0; tries < 1200; tries++) {
    const now = await summary(page);
    if (passes(now)) return now;
    await page.waitForTimeout(50);
  }
  throw new Error(`${passes} never held: ${JSON.stringify(await summary(page))}`);
}
