import assert from "node:assert/strict";
import {mkdtempSync, readFileSync, readdirSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import path from "node:path";
import {test} from "node:test";
import {dropRoom, hosted, host, newProfile, onLinux, openEditor, placeWall, room, script, source} from "./driver.mjs";

/** As core/text/fingerprint.hpp: 64-bit FNV-1a, in two halves. */
function fingerprint(bytes) {
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (const byte of bytes) {
    low = (low ^ byte) >>> 0;
    const product = low * 0x1b3;
    high = (high * 0x1b3 + low * 0x100 + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return [high, low].map(half => half.toString(16).padStart(8, "0")).join("");
}

/** Copies a folder of the project to the same name under /tmp in the page, and returns its files' names. */
async function copyIn(ui, folder) {
  const names = readdirSync(source(folder), {recursive: true, withFileTypes: true}).filter(entry => entry.isFile())
    .map(entry => path.relative(source(""), path.join(entry.parentPath, entry.name)));
  await ui.page.evaluate(files => {
    for (const [name, bytes] of files) {
      pushbackTest.fs.mkdirTree(`/tmp/${name}`.replace(/\/[^/]*$/, ""));
      pushbackTest.fs.writeFile(`/tmp/${name}`, Uint8Array.fromBase64(bytes));
    }
  }, names.map(name => [name, readFileSync(source(name), "base64")]));
  return names;
}

test("every shipped scene has the same hash as on Linux", async t => {
  const ui = await openEditor(await newProfile(t, {viewport: {width: 640, height: 400}}));
  const scenes = (await copyIn(ui, "scenes"))
    .filter(name => name.endsWith(".json") && readFileSync(source(name), "utf8").includes('"pushback-scene"'));
  assert(scenes.length >= 90);
  const hashes = await ui.page.evaluate(names => new Promise(resolve => {
    const found = [];
    pushbackTest.hashed = hash => { found.push(hash); };
    for (const name of names) pushbackTest.tell("hash", `/tmp/${name}`);
    const look = () => found.length > 0 ? resolve(found) : setTimeout(look, 50); // one turn takes them all
    look();
  }), scenes);
  t.diagnostic(`${scenes.length} scenes`);
  assert.deepEqual(hashes.map((hash, index) => `${hash} ${scenes[index]}`),
                   scenes.map(name => `${fingerprint(onLinux("run", source(name), "--json", "--trace"))} ${name}`));
});

test("a scene is picked with its scripts, saved by download, and comes back from a zip", async t => {
  const ui = await openEditor(await newProfile(t));
  await ui.press("Control+o");
  await ui.picture("open");
  await ui.press("Escape");
  await ui.pick("Control+o", [{name: "部屋.json", mimeType: "application/json", buffer: Buffer.from(room)},
                              {name: "hero.lua", mimeType: "text/plain", buffer: Buffer.from(script)}]);
  await ui.until("the scene", () => ui.report.path.endsWith("部屋.json") && ui.report.idle);
  assert(!ui.find("Relink..."));
  await placeWall(ui);
  const {scene} = ui;
  const saved = await ui.download(() => ui.press("Control+s"));
  assert.equal(saved.name, "部屋.json");
  assert.deepEqual(JSON.parse(saved.bytes), scene);
  await ui.kept();
  await ui.reload();
  assert.deepEqual([ui.scene, ui.report.dirty, ui.find("Recover")], [scene, false, undefined]);

  const zip = await ui.download(() => ui.command("Download with its files"));
  const other = await openEditor(await newProfile(t));
  await other.drop({[zip.name]: zip.bytes});
  await other.until("the scene", () => other.report.path.endsWith("部屋.json") && other.report.idle);
  assert.deepEqual(other.scene, scene);
  await other.command("Script...");
  assert.equal(other.widget("Code").value, script);

  await other.drop({"broken.zip": zip.bytes.subarray(0, 99)});
  await other.until("the error", () => other.says("broken.zip cannot be unpacked"));
});

test("the model readers load when needed, and import what Linux does", async t => {
  const folder = mkdtempSync(path.join(tmpdir(), "pushback-"));
  t.after(() => rmSync(folder, {recursive: true}));
  const ui = await openEditor(await newProfile(t));
  const buffer = readFileSync(source("tests/scene/models/my level.bin"));
  for (const name of ["browser/quad.fbx", "scene/models/packed.glb", "scene/models/escaped.gltf", "scene/models/shift-jis.obj"]) {
    const file = source(`tests/${name}`);
    // The mover is stood on the model, so its place depends on the triangles that were read.
    const meshes = scene => [...scene.objects, ...scene.movers ?? []].map(({id, shape, position}) => ({id, shape, position}));
    await ui.press("Alt+n");
    if (ui.find("Don't save")) await ui.click("Don't save");
    await ui.drop({[path.basename(file)]: readFileSync(file), "my level.bin": buffer});
    await ui.until("the import's options", () => ui.find("Import"));
    await ui.click("Import");
    await ui.until(name, () => ui.scene.objects && ui.report.idle);
    const output = path.join(folder, `${path.basename(file)}.json`);
    onLinux("import", file, "-o", output);
    assert.deepEqual(meshes(ui.scene), meshes(JSON.parse(readFileSync(output))));
    await ui.press("Escape");
  }

  // Assimp reads nested blocks by recursion, so this overflows the worker's stack. The worker is left running,
  // since ending it promptly would most often hide an error that it let out.
  await ui.frame.evaluate(() => { Worker.prototype.terminate = () => {}; });
  await ui.drop({"deep.fbx": `; FBX 7.4.0 project file\n${"A: {\n".repeat(100000)}`});
  await ui.until("the import's options", () => ui.find("Import"));
  await ui.click("Import");
  await ui.click("Don't save");
  await ui.until("the error", () => ui.says("it is damaged, or far too large"));
});

test("what a browser cannot run says so", async t => {
  const ui = await openEditor(await newProfile(t));
  for (const [method, words] of [["godot", "a browser cannot start"], ["link", "A browser cannot start"], ["jolt", "not available"]]) {
    await ui.drop({"room.json": room.replace('"method":"script","script":"hero.lua"', `"method":"${method}"`)});
    await ui.until(words, () => ui.says(words));
  }
});

test("two tabs that are given files of one name keep both", async t => {
  const profile = await newProfile(t);
  const [first, second] = [await openEditor(profile), await openEditor(profile)];
  await dropRoom(first);
  await dropRoom(second);
  assert.deepEqual([first.report.path, second.report.path], ["/files/room/room.json", "/files/room-2/room.json"]);
});

test("files that version 1 stored still open", async t => {
  const profile = await newProfile(t);
  const page = await profile.newPage();
  hosted.set("/blank.html", '<link rel="icon" href="/course/pushback.svg">');
  await page.goto(`${host}/blank.html`);
  await page.evaluate(files => new Promise(stored => {
    const opening = indexedDB.open("pushback", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("files");
      for (const [name, text] of Object.entries(files)) store.put({bytes: new TextEncoder().encode(text), time: 1e12}, name);
    };
    opening.onsuccess = stored;
  }), {
    "/files/room/hero.lua": script,
    "/state/autosave/0123456789abcdef.json": `// {"autosave":2,"path":"/files/room/room.json","folder":"/files/room"}\n${room}`,
  });
  const ui = await openEditor(profile);
  await ui.click("Recover");
  await ui.command("Script...");
  assert.equal(ui.widget("Code").value, script);
});

test("a picture is exported by download", async t => {
  const ui = await openEditor(await newProfile(t));
  await dropRoom(ui);
  await ui.command("Picture (PNG)");
  const {name, bytes} = await ui.download(() => ui.press("Enter"));
  assert.match(name, /\.png$/);
  const colours = await ui.page.evaluate(async text => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(text)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)).size;
  }, bytes.toString("base64"));
  assert(colours > 100);
});
