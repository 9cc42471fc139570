// Keys, typed text, input methods and the clipboard. Keys are numbered as GLFW numbers them.
const namedKeys = {
  Space: 32, Quote: 39, Comma: 44, Minus: 45, Period: 46, Slash: 47, Semicolon: 59, Equal: 61, BracketLeft: 91,
  Backslash: 92, BracketRight: 93, Backquote: 96, Escape: 256, Enter: 257, Tab: 258, Backspace: 259, Insert: 260,
  Delete: 261, ArrowRight: 262, ArrowLeft: 263, ArrowDown: 264, ArrowUp: 265, PageUp: 266, PageDown: 267, Home: 268,
  End: 269, Pause: 284, NumpadSubtract: 333, NumpadAdd: 334, NumpadEnter: 335, ShiftLeft: 340, ControlLeft: 341,
  AltLeft: 342, ShiftRight: 344, ControlRight: 345, AltRight: 346,
  MetaLeft: 341, MetaRight: 345, // a Mac's Command key does what Ctrl does
};
const modifierKeys = {shiftKey: 340, ctrlKey: 341, altKey: 342};

function keyAt({code, key}) {
  if (/^(Key|Digit).$/.test(code)) return code.charCodeAt(code.length - 1);
  if (/^F\d+$/.test(code)) return 289 + Number(code.slice(1));
  return namedKeys[code] ?? namedKeys[key] ?? -1;
}

/** As printed_key() in app/platform/keys.cpp. */
function printedKey(event) {
  const printed = /^[a-z,.[\]]$/i.test(event.key) && !event.code.startsWith("Digit");
  return printed ? event.key.toUpperCase().charCodeAt(0) : keyAt(event);
}

/** app/platform/browser/site.cpp gives their commands other keys. */
function belongsToBrowser(event) {
  if (/^F(5|6|11|12)$/.test(event.code)) return true;
  if (!event.ctrlKey && !event.metaKey) return event.altKey && /^Arrow(Left|Right)$/.test(event.code);
  return /^([hlnqrtw0-9=+-]|Tab|PageUp|PageDown)$/i.test(event.key) || (event.shiftKey && /^[cijp]$/i.test(event.key));
}

export class Keyboard {
  clipboard = ""; // a page may read the real one only during a paste
  #down = new Map(); // printed keys, by their places
  #typing = false;

  constructor(canvas, box, events) {
    Object.assign(this, {canvas, box, events});
    for (const element of [canvas, box]) {
      element.addEventListener("keydown", event => this.#press(event));
      element.addEventListener("keyup", event => this.#release(keyAt(event)));
    }
    addEventListener("blur", () => this.#releaseAll());
    // A modifier may have gone down while another window had the keyboard.
    canvas.addEventListener("pointerdown", event => this.#matchModifiers(event), true);
    document.addEventListener("paste", event => {
      this.clipboard = event.clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
      event.preventDefault();
    });
    box.addEventListener("compositionstart", () => box.classList.add("composing"));
    box.addEventListener("compositionend", () => this.#takeText());
    box.addEventListener("input", event => {
      if (!event.isComposing) return this.#takeText();
      box.style.width = `${box.value.length + 1}em`;
    });
  }

  focus() {
    (this.#typing ? this.box : this.canvas).focus({preventScroll: true});
  }

  /** `caret` is [x, y] in the canvas's pixels, or null when no text box is open. Only a box calls up an input method. */
  followCaret(caret) {
    const scale = this.canvas.clientWidth / this.canvas.width;
    if (caret) Object.assign(this.box.style, {left: `${caret[0] * scale}px`, top: `${caret[1] * scale}px`});
    if (this.#typing === Boolean(caret)) return;
    this.#typing = Boolean(caret);
    if (document.hasFocus()) this.focus();
  }

  /** Resolves to false if the browser refuses. */
  async copy(text) {
    this.clipboard = text;
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // A host without HTTPS has only the older way.
      const fill = event => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
      return copied;
    }
  }

  #takeText() {
    for (const letter of this.box.value) this.events.add("text", {code: letter.codePointAt(0)});
    this.box.value = this.box.style.width = "";
    this.box.classList.remove("composing");
  }

  #matchModifiers(event) {
    for (const [name, code] of Object.entries(modifierKeys)) {
      const wanted = event[name] || (name === "ctrlKey" && event.metaKey);
      if (!wanted) [code, code + 4].forEach(side => this.#release(side));
      if (!wanted || this.#down.has(code) || this.#down.has(code + 4)) continue;
      this.#down.set(code, code);
      this.events.add("key", {code, printed: code, down: true});
    }
  }

  #press(event) {
    if (event.isComposing || event.keyCode === 229 || belongsToBrowser(event)) return;
    // Windows reports AltGr as Ctrl and Alt.
    const graph = event.getModifierState("AltGraph");
    const control = (event.ctrlKey || event.metaKey) && !graph;
    if (graph) [341, 342, 345, 346].forEach(side => this.#release(side));
    const [code, printed] = [keyAt(event), printedKey(event)];
    const typed = [...event.key].length === 1 && !control ? event.key.codePointAt(0) : 0;
    const mods = event.shiftKey | control << 1 | (event.altKey && !graph) << 2;
    // On a Mac, Alt with some letters is a dead key.
    const dead = event.key === "Dead";
    if ((dead && this.#typing) || event.key === "AltGraph") return;
    if (code >= 0) {
      this.#down.set(code, printed);
      this.events.add("key", {code, printed, typed: dead ? printed : typed, mods, down: true, repeat: event.repeat});
    }
    if (typed) this.events.add("text", {code: typed});
    // A Mac sends no release for a key that is pressed with Command.
    if (event.metaKey && code < 340) this.#release(code);
    // The browser's own paste is what brings the text.
    if (!(control && printed === 86) && !(event.shiftKey && event.code === "Insert")) event.preventDefault();
  }

  #release(code) {
    if (this.#down.has(code)) this.events.add("key", {code, printed: this.#down.get(code), down: false});
    this.#down.delete(code);
  }

  #releaseAll() {
    for (const code of this.#down.keys()) this.#release(code);
  }
}

/** The sticks, and then A, B, X and Start; or nothing. */
export function gamepadText() {
  try {
    const pad = navigator.getGamepads().find(each => each?.mapping === "standard");
    return pad && JSON.stringify([...pad.axes.slice(0, 4), ...[0, 1, 2, 9].map(index => pad.buttons[index].value)]);
  } catch {
    return ""; // an embedding page may forbid gamepads
  }
}
