// Starts the program, and runs its loop.
import { Autosaves } from "./autosaves.js";
import { Files } from "./files.js";
import { takeKeys } from "./keys.js";
import { takeTouches } from "./touch.js";

const canvas = document.getElementById("canvas");
const message = document.getElementById("message");
const screen = canvas.getContext("2d", { alpha: false });
const scratch = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
const LONGEST_LINK = 64000; // as in link.h; one character more is enough for the program to refuse
let failed = false;

function fail(cause) {
  if (failed) return;
  failed = true;
  message.textContent = `Jostle has stopped: ${cause}. Reload the page, and it will offer your last autosave.`;
  message.hidden = false;
}

function sourceAsked() {
  if (location.hash.startsWith("#scene=")) return location.href.slice(0, LONGEST_LINK + 1);
  return (new URLSearchParams(location.search).get("scene") ?? "welcome").replace(/\W/g, "_").slice(0, 60);
}

const page = {
  show: (image, left, top) => screen.putImageData(image, left, top),
  measureText(text, size) {
    scratch.font = `${size}px sans-serif`;
    return [Math.ceil(scratch.measureText(text).width), Math.ceil(1.6 * size), Math.ceil(1.2 * size)];
  },
  drawText(text, size, width, height, baseline) {
    Object.assign(scratch.canvas, { width, height });
    scratch.font = `${size}px sans-serif`;
    scratch.fillText(text, 0, baseline);
    return scratch.getImageData(0, 0, width, height).data;
  },
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      prompt("The browser has kept Jostle from the clipboard. Copy this by hand:", text);
    }
  },
  askForFile: () => document.getElementById("chooser").click(),
};

// Texts go by the heap, since a pasted one may be larger than the stack.
function caller(program) {
  return (name, ...values) => {
    if (failed) return null;
    const places = [];
    const numbers = values.map((value) => {
      if (typeof value !== "string") return Number(value);
      const bytes = new TextEncoder().encode(`${value}\0`);
      places.push(program._malloc(bytes.length));
      if (!places.at(-1)) throw new Error("there is not enough memory");
      program.HEAPU8.set(bytes, places.at(-1));
      return places.at(-1);
    });
    const gives = ["start", "turn", "summary"].includes(name) ? "string" : "number";
    const result = program.ccall(`page_${name}`, gives, [], numbers);
    places.forEach((place) => program._free(place));
    return result;
  };
}

async function start() {
  const program = await createJostle({ canvas, page, printErr: console.info, onAbort: () => fail("it has run out of memory, or met a fault") });
  const call = caller(program);
  const files = new Files(program.FS, call);
  page.autosaves = new Autosaves(program, (text) => call("notify", text));
  page.wantKeyboard = takeKeys(call);
  const turn = () => {
    const cause = call("turn");
    if (cause) fail(cause);
    files.downloadNew();
    page.autosaves.store();
  };
  takeTouches(canvas, turn, () => call("is_over_panel"));
  const warning = await page.autosaves.restore();
  const cause = call("start", location.origin + location.pathname, sourceAsked());
  if (cause) return fail(cause);
  if (warning) call("notify", warning);
  message.hidden = true;
  addEventListener("hashchange", () => location.hash.startsWith("#scene=") && call("open", sourceAsked()));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("mousedown", () => window.focus());

  // A hidden tab gets no frames, so it rests.
  const loop = () => {
    const began = performance.now();
    turn();
    window.jostle.onFrame?.(performance.now() - began);
    if (!failed) requestAnimationFrame(loop);
  };
  window.jostle = { summary: () => JSON.parse(call("summary")) };
  loop();
  window.jostle.firstFrame = performance.now();
  navigator.serviceWorker?.register("offline.js").catch(console.info);
}

addEventListener("error", (event) => fail(event.message));
start().catch((error) => fail(error.message ?? error));
