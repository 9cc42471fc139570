// The mouse, a pen and fingers, as the buttons and the wheel that the editor knows.
const [left, right, middle, finger] = [0, 1, 2, 3];
const slack = 8; // CSS pixels that a finger may wander in a tap
const holdMilliseconds = 450;

export function listenToPointer(canvas, events, pressed) {
  const scale = () => canvas.width / canvas.clientWidth;
  const move = ({x, y}) => events.add("move", {x: x * scale(), y: y * scale()});
  const button = (code, down, more) => events.add("button", {code, down, ...more});
  const touch = new Touches(move, button, y => events.add("scroll", {y}));

  let held = 0;
  const follow = event => {
    event.preventDefault();
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    // A phone shows its keyboard only as a finger lifts.
    if (event.type === "pointerdown" || event.type === "pointerup") pressed();
    if (event.pointerType === "touch") return touch.follow(event);
    move(event);
    // A second button's press comes as a move. The bits are in the order of GLFW's buttons.
    for (const code of [left, right, middle])
      if ((event.buttons ^ held) & 1 << code) button(code, (event.buttons & 1 << code) !== 0);
    held = event.buttons;
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) canvas.addEventListener(type, follow);
  for (const type of ["contextmenu", "mousedown"]) canvas.addEventListener(type, event => event.preventDefault());

  canvas.addEventListener("wheel", event => {
    // In another page, the wheel scrolls that page until the editor has been clicked.
    if (window !== top && !document.hasFocus()) return;
    event.preventDefault();
    // A pinch on a touchpad comes as small turns with Ctrl.
    const notch = event.deltaMode !== 0 ? 3 : event.ctrlKey && Math.abs(event.deltaY) < 50 ? 18 : 100;
    move(event);
    events.add("scroll", {x: -event.deltaX / notch, y: -event.deltaY / notch});
  }, {passive: false});
}

/** A tap clicks, a slide is the editor's to read, a hold drags, and two fingers pan and zoom. */
class Touches {
  #places = new Map();
  #start = null; // of one finger that has not yet shown what it means
  #held = null;
  #spread = 0;
  #timer = 0;

  constructor(move, button, zoom) {
    Object.assign(this, {move, button, zoom});
  }

  #hold(code, way) {
    clearTimeout(this.#timer);
    this.#start = null;
    if (this.#held !== null) this.button(this.#held, false);
    this.#held = code;
    if (code !== null) this.button(code, true, way);
  }

  #followPair() {
    const [a, b] = this.#places.values();
    const spread = Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
    if (this.#held !== middle) this.#hold(null);
    this.move({x: (a.x + b.x) / 2, y: (a.y + b.y) / 2});
    if (this.#held !== middle) this.#hold(middle);
    else this.zoom(Math.log(spread / this.#spread) / Math.log(1.2)); // a notch zooms by 1.2
    this.#spread = spread;
  }

  follow({type, pointerId, x, y}) {
    if (type === "pointerup" || type === "pointercancel") {
      if (this.#start && type === "pointerup") this.#hold(left);
      this.#hold(null);
      this.#places.delete(pointerId);
      // A finger that has gone hovers over nothing, so no tooltip is left behind.
      if (this.#places.size === 0) this.#timer = setTimeout(() => this.move({x: -1e4, y: -1e4}), 400);
      return;
    }
    this.#places.set(pointerId, {x, y});
    if (this.#places.size > 1) return this.#followPair();
    if (type === "pointerdown") {
      this.#hold(null);
      this.#start = {x, y};
      this.move(this.#start);
      this.#timer = setTimeout(() => this.#hold(left), holdMilliseconds);
      return;
    }
    const way = this.#start && {x: x - this.#start.x, y: y - this.#start.y};
    if (way && Math.hypot(way.x, way.y) > slack) this.#hold(finger, way);
    if (this.#held !== null) this.move({x, y});
  }
}
