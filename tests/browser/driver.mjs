// Opens the site in Chromium, from a plain host on this machine, and uses it as a person would.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {mkdirSync, readFileSync} from "node:fs";
import {createServer} from "node:http";
import {createRequire} from "node:module";
import path from "node:path";
import {after} from "node:test";

const {chromium} = createRequire(import.meta.url)("playwright-core");
const build = process.env.PUSHBACK_BUILD;
const patience = 1000 * (process.env.PUSHBACK_PATIENCE ?? 120); // for a wait that is in vain
const types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"};

export const source = name => path.join(import.meta.dirname, "../..", name);
export const onLinux = (...words) => execFileSync(path.join(build, "pushback"), words, {maxBuffer: 1 << 30});

/** Further pages for the host to serve, by their paths. */
export const hosted = new Map();

// The site is in a folder, as on a course's host. Nothing is compressed, and there are no special headers.
const server = createServer((request, response) => {
  const name = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
  try {
    const body = hosted.get(name) ?? readFileSync(path.join(build, "web", name.match(/^\/course\/(.*)/)[1]));
    response.writeHead(200, {"Content-Type": types[path.extname(name)] ?? "application/octet-stream"}).end(body);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise(listening => server.listen(0, "localhost", listening));
export const host = `http://localhost:${server.address().port}`;
export const site = `${host}/course/`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  server.close();
});

/** A browser's profile, with nothing stored. The test fails if a page has an error, or asks another host for anything. */
export async function newProfile(t, options = {}) {
  const profile = await browser.newContext({viewport: {width: 1280, height: 720}, ...options});
  profile.setDefaultTimeout(patience);
  await profile.grantPermissions(["clipboard-read", "clipboard-write"]);
  await profile.addInitScript(() => { window.pushbackTest = {variables: {PUSHBACK_UI_REPORT: "/tmp/report.json"}}; });
  const faults = [];
  profile.on("weberror", fault => faults.push(fault.error().stack));
  profile.on("console", line => {
    if (line.type() === "error" || /GL_INVALID|WebGL: /.test(line.text())) faults.push(line.text());
  });
  profile.on("request", request => {
    if (!request.url().replace(/^blob:/, "").startsWith(`${host}/`)) faults.push(`asked for ${request.url()}`);
  });
  t.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  return profile;
}

export async function openEditor(profile, address = site) {
  const ui = new Driver(await profile.newPage());
  await ui.page.goto(address);
  await ui.started();
  return ui;
}

export class Driver {
  /** The program's account of its last frame: see app/window/ui_report.cpp. */
  report = null;

  constructor(page, frame = page.mainFrame()) {
    Object.assign(this, {page, frame});
  }

  async until(what, holds) {
    for (const end = Date.now() + patience; ; await this.page.waitForTimeout(25)) {
      const {text, failure} = await this.frame.evaluate(() => {
        const {fs} = window.pushbackTest;
        const words = document.querySelector("#cover p")?.textContent ?? "";
        return {
          text: fs?.analyzePath("/tmp/report.json").exists && fs.readFile("/tmp/report.json", {encoding: "utf8"}),
          failure: words.includes("stopped") && words,
        };
      });
      assert(!failure, failure);
      if (text) this.report = JSON.parse(text);
      if (text && await holds()) return;
      if (Date.now() < end) continue;
      await this.picture("failure");
      assert.fail(`Waited in vain for ${what}`);
    }
  }

  started() {
    return this.until("the editor", () => this.report.idle);
  }

  /** Waits until all input so far has had its effect. The program counts presses of Pause for this. */
  async settle({idle = true} = {}) {
    await this.until("a frame", () => true);
    const marks = this.report.marks;
    await this.frame.evaluate(() => {
      for (const type of ["keydown", "keyup"])
        document.querySelector("canvas").dispatchEvent(new KeyboardEvent(type, {code: "Pause", key: "Pause"}));
    });
    await this.until("input to be taken", () => this.report.marks > marks && (this.report.idle || !idle));
  }

  kept() {
    return this.until("the work to be stored", () => this.frame.evaluate(() => pushbackTest.kept()));
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  get scene() {
    return JSON.parse(this.report.scene);
  }

  find(name) {
    return this.report.widgets.findLast(widget => widget.name === name && widget.visible);
  }

  widget(name) {
    return this.find(name) ?? assert.fail(`No ${name} among ${this.report.widgets.map(widget => widget.name).join(", ")}`);
  }

  /** Whether any widget, such as a notice, says this. */
  says(words) {
    return this.report.widgets.some(widget => widget.value.includes(words));
  }

  /** A point of a widget, by shares of its size, in the outermost page's CSS pixels. */
  async point(name, across = 0.5, down = 0.5) {
    const [left, top, right, bottom] = this.widget(name).box;
    const density = await this.frame.evaluate(() => devicePixelRatio);
    const {x, y} = await this.frame.locator("canvas").boundingBox();
    return [x + (left + (right - left) * across) / density, y + (top + (bottom - top) * down) / density];
  }

  async click(name, ...shares) {
    await this.page.mouse.click(...await this.point(name, ...shares));
    await this.settle();
  }

  async press(...chords) {
    for (const chord of chords) await this.page.keyboard.press(chord);
    await this.settle();
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.settle();
  }

  async command(words) {
    await this.press("Control+p");
    await this.type(words);
    await this.press("Enter");
  }

  /** Opens files through the system's picker. */
  async pick(shortcut, files) {
    await this.press(shortcut);
    const picker = this.page.waitForEvent("filechooser");
    await this.click("Choose files...");
    await (await picker).setFiles(files);
  }

  /** `files` is contents by names. */
  drop(files) {
    return this.frame.evaluate(pairs => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of pairs) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
    }, Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]));
  }

  /** The name and the bytes of the download that `action` brings about. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return {name: download.suggestedFilename(), bytes: readFileSync(await download.path())};
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** For people to look at. */
  async picture(name) {
    mkdirSync(path.join(build, "browser/screenshots"), {recursive: true});
    return this.page.screenshot({path: path.join(build, `browser/screenshots/${name}.png`)});
  }
}

export const walls = ui => ui.scene.objects.filter(object => object.shape === "wall").length;

export async function placeWall(ui) {
  const before = walls(ui);
  await ui.click("add.wall");
  await ui.click("view:perspective", 0.3, 0.75);
  await ui.click("view:perspective", 0.6, 0.85);
  await ui.press("Escape");
  assert.equal(walls(ui), before + 1);
}

export const room = JSON.stringify({
  format: "pushback-scene", version: 1, name: "Room", settings: {frames: 90},
  objects: [{id: "ground", shape: "box", position: [0, -0.5, 0], size: [20, 1, 20]},
            {id: "wall", shape: "wall", from: [2, 0, -5], to: [2, 0, 5], height: 3}],
  movers: [{id: "hero", shape: "sphere", radius: 0.5, position: [0, 0.51, 0], input: [{frame: 0, velocity: [3, 0, 0]}],
            solver: {method: "script", script: "hero.lua"}}],
});
export const script = readFileSync(source("scenes/scripts/one-pass.lua"), "utf8");

export async function dropRoom(ui) {
  await ui.drop({"room.json": room, "hero.lua": script});
  await ui.until("the room", () => ui.report.path.endsWith("/room.json") && ui.report.idle);
}
