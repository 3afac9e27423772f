// Fingers, as the mouse that the program knows. One draws, drags and scrolls, holding it inspects, and
// two pan and zoom.
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const SLOP = 8; // pixels that a finger may stray and still be a tap
const HOLD_MS = 500;
const ZOOM_OF_A_NOTCH = 1.18;
const PIXELS_OF_A_NOTCH = 56; // in a panel

export function takeTouches(canvas, turn, isOverPanel) {
  let state = "none";
  let last = null;
  let onPanel = false;
  let timer = 0;

  const mouse = (type, at, button = LEFT) =>
    canvas.dispatchEvent(new MouseEvent(type, { clientX: at.x, clientY: at.y, button, bubbles: true, cancelable: true }));
  const wheel = (notches) => canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -100 * notches, cancelable: true }));
  const click = (at, button) => ["mousedown", "mouseup"].forEach((type) => mouse(type, at, button));

  function placeOf(touches) {
    const [a, b = a] = touches;
    return { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2, span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) };
  }

  function press() {
    state = "pressed";
    mouse("mousedown", last);
  }

  function hold() {
    if (state !== "waiting") return;
    if (onPanel) return press();
    state = "spent";
    click(last, RIGHT);
  }

  function release() {
    clearTimeout(timer);
    if (state === "pressed") mouse("mouseup", last);
    if (state === "pinching") mouse("mouseup", last, MIDDLE);
  }

  const handlers = {
    touchstart({ touches }) {
      release();
      last = placeOf(touches);
      mouse("mousemove", last);
      turn();
      onPanel = isOverPanel();
      state = touches.length > 1 ? "pinching" : "waiting";
      if (state === "pinching") mouse("mousedown", last, MIDDLE);
      else timer = setTimeout(hold, onPanel ? HOLD_MS / 3 : HOLD_MS);
    },
    touchmove({ touches }) {
      const now = placeOf(touches);
      const [across, down] = [now.x - last.x, now.y - last.y];
      if (state === "waiting" && Math.hypot(across, down) < SLOP) return;
      if (state === "waiting" && onPanel && Math.abs(down) > Math.abs(across)) state = "scrolling";
      if (state === "waiting") press();
      if (state === "scrolling") wheel(down / PIXELS_OF_A_NOTCH);
      if (state === "pressed" || state === "pinching") mouse("mousemove", now);
      if (state === "pinching" && last.span > 0 && now.span > 0) wheel(Math.log(now.span / last.span) / Math.log(ZOOM_OF_A_NOTCH));
      last = now;
    },
    // The keyboard may be shown only during a touch, so the program takes this one at once.
    touchend() {
      release();
      if (state === "waiting") click(last, LEFT);
      state = "spent";
      turn();
    },
    touchcancel() {
      release();
      state = "spent";
    },
  };

  for (const [type, handler] of Object.entries(handlers)) {
    addEventListener(type, (event) => {
      if (event.target !== canvas) return;
      event.preventDefault();
      event.stopPropagation();
      handler(event);
    }, { capture: true, passive: false });
  }
}
