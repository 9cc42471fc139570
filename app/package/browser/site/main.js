// Loads the editor, and answers what it asks of the page (core/system/browser/page.hpp).
import {decodeBytes} from "./code_pages.js";
import {hideCover, showCover, showFailure, showProgress} from "./cover.js";
import start from "./editor.js";
import {Events} from "./events.js";
import {isolate} from "./isolation.js";
import {Keyboard, gamepadText} from "./keyboard.js";
import {fetchPart, largeFileAnswers} from "./parts.js";
import {listenToPointer} from "./pointer.js";
import {Storage, lockAnswers} from "./storage.js";
import {download, droppedFiles, readUpload} from "./transfers.js";
import {Turns} from "./turns.js";

const [canvas, box, picker] = ["canvas", "textarea", "input"].map(tag => document.querySelector(tag));
const embedded = window !== top;
const turns = new Turns(store, fail);
const events = new Events(() => turns.wake());
const keyboard = new Keyboard(canvas, box, events);
const messages = []; // for app/window/browser/page_editor.cpp
let fs;
let storage;
let work = "saved";

function tell(...message) {
  messages.push(message);
  turns.wake();
}

function fail(error) {
  turns.stop();
  console.error(error);
  showFailure(error.message ?? error);
  work = "saved"; // no more can be done for it, so nothing should hold up a reload
}

/** What the program saves is also downloaded; but not a script, which is saved each time that it is run. */
function store(quietly) {
  const saved = storage.store().filter(path => !/\.bak\d*$/.test(path));
  if (quietly || saved.length === 0 || (storage.works && saved.every(path => path.endsWith(".lua")))) return;
  download(saved.map(path => [path, fs.readFile(path)])).catch(error => tell("failed", error.message));
}

async function upload(files) {
  try {
    const write = await readUpload(files);
    store();
    tell("files", ...write(fs));
  } catch (error) {
    tell("failed", error.message);
  }
  store(true);
}

/** Reads, or with a value writes, what this tab has open: a "scene" or a "lesson". The 1 is the entries' version. */
function tabMemory(name, value) {
  try {
    if (!embedded && value !== undefined) sessionStorage.setItem(`pushback 1 ${name}`, value);
    return embedded ? "" : sessionStorage.getItem(`pushback 1 ${name}`);
  } catch {
    return ""; // the browser refuses it
  }
}

/** A link leaves the address once it is taken: a reload should bring back the user's version of its scene. */
function takeLink() {
  const link = location.hash.slice(1);
  if (!link.includes("=")) return "";
  if (!embedded) history.replaceState(null, "", location.pathname + location.search);
  if (link.includes("lesson=")) tabMemory("lesson", link);
  return link;
}

let pixels = [innerWidth, innerHeight].map(length => Math.round(length * devicePixelRatio));

function watchSize() {
  const observer = new ResizeObserver(([{contentRect, devicePixelContentBoxSize}]) => {
    const near = [contentRect.width, contentRect.height].map(length => Math.round(length * devicePixelRatio));
    const exact = devicePixelContentBoxSize?.[0];
    // Under an emulated screen, the exact size is that on the real one.
    pixels = exact && Math.abs(exact.inlineSize - near[0]) <= 1 ? [exact.inlineSize, exact.blockSize] : near;
    turns.wake();
  });
  try {
    observer.observe(canvas, {box: "device-pixel-content-box"});
  } catch {
    observer.observe(canvas);
  }
}

const windowAnswers = {
  canvas() {
    // Setting the size clears the picture, so it is done only when a turn is about to draw.
    const [width, height] = pixels.map(length => Math.max(length, 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    return JSON.stringify({width, height, density: devicePixelRatio});
  },
  events: () => events.take(),
  shown: hideCover,
  wake: () => turns.wake(),
  title(text) { document.title = text; },
  cursor(name) { canvas.style.cursor = name; },
  typing(caret) { keyboard.followCaret(caret ? JSON.parse(caret) : null); },
  clipboard: () => keyboard.clipboard,
  copy(text) { keyboard.copy(text).then(copied => copied || tell("no clipboard")); },
  gamepad: gamepadText,
  fullScreen(on) {
    if (on) document.documentElement.requestFullscreen?.().catch(() => tell("windowed"));
    else if (document.fullscreenElement) document.exitFullscreen();
  },
};

const bundle = [];
let openScene;

const editorAnswers = {
  messages: () => JSON.stringify(messages.splice(0)),
  link: () => takeLink() || tabMemory("lesson"),
  address: () => location.origin + location.pathname,
  frameName: () => embedded ? `#${location.hash}` : "",
  lastScene: () => tabMemory("scene"),
  scene(path) {
    if (path === openScene) return;
    tabMemory("scene", openScene = path);
    if (path) tabMemory("lesson", "");
  },
  work(state) { work = state; },
  store,
  pick(folder) {
    picker.webkitdirectory = Boolean(folder);
    picker.value = "";
    picker.click();
  },
  bundleBytes(bytes) {
    const end = bytes.indexOf(10);
    bundle.push([new TextDecoder().decode(bytes.subarray(0, end)), bytes.subarray(end + 1)]);
  },
  downloadBundle(name) { download(bundle.splice(0), name).catch(error => tell("failed", error.message)); },
  showNotices() { open("NOTICES.txt", "_blank", "noopener"); },
};

function listen() {
  watchSize();
  listenToPointer(canvas, events, () => keyboard.focus());
  picker.addEventListener("change", () => upload([...picker.files].map(file => [file.webkitRelativePath || file.name, file])));
  addEventListener("dragover", event => event.preventDefault());
  addEventListener("drop", event => {
    event.preventDefault();
    upload(droppedFiles(event.dataTransfer));
  });
  addEventListener("hashchange", () => {
    const link = takeLink();
    if (link) tell("link", link);
  });
  addEventListener("beforeunload", event => {
    if (work === "at risk" || (work === "unsaved" && !storage.safe)) event.preventDefault();
  });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || tell("windowed"));
  canvas.addEventListener("webglcontextlost", () => fail(new Error("The browser took back its graphics.")));
  if (!embedded) keyboard.focus();
}

async function load() {
  showCover("Loading");
  const code = await WebAssembly.compile(await fetchPart("editor.wasm", showProgress));
  // A test puts an object here before the page loads, with the variables that the program is to see.
  const test = window.pushbackTest;
  const page = {
    ...windowAnswers, ...editorAnswers, ...await lockAnswers(), ...await largeFileAnswers(tell),
    giveTurns: turn => turns.give(turn),
    fail: reason => fail(new Error(reason)),
    variable: name => test?.variables[name],
    hashed: hash => test.hashed(hash),
    isolateBytes: bytes => isolate(fs, bytes),
    decodeBytes,
  };
  const program = await new Promise((resolve, reject) => {
    const instantiateWasm = (imports, take) => WebAssembly.instantiate(code, imports).then(made => take(made, code), reject);
    start({page, instantiateWasm}).then(resolve, reject);
  });
  fs = program.FS;
  storage = new Storage(fs, reason => tell("no storage", reason));
  await storage.load();
  if (!WebAssembly.promising && !embedded) tell("no fibers");
  if (test) Object.assign(test, {fs, tell, kept: () => work !== "at risk" && storage.safe});
  listen();
  program.callMain();
}

load().catch(fail);
