import assert from "node:assert/strict";
import {test} from "node:test";
import {Driver, dropRoom, newProfile, openEditor, placeWall, script, site, walls} from "./driver.mjs";

test("it opens on the welcome scene after under 5 MB, with a progress bar", async t => {
  const ui = new Driver(await (await newProfile(t)).newPage());
  const fetched = new Map();
  ui.page.on("response", response => fetched.set(response.url().slice(site.length), response.body()));
  await ui.page.route("**/editor.wasm.gz", async route => {
    assert(await ui.page.locator("progress").isVisible());
    await ui.picture("loading");
    await route.continue();
  });
  await ui.page.goto(site);
  await ui.started();
  assert(ui.report.frame > 0 && ui.report.steps >= 4);
  assert(await ui.page.locator("progress").isHidden());
  const bytes = (await Promise.all(fetched.values())).reduce((sum, body) => sum + body.length, 0);
  t.diagnostic(`${bytes} bytes in ${fetched.size} files`);
  assert(bytes > 1e6 && bytes < 5e6);
  assert.deepEqual([...fetched.keys()].filter(name => /japanese|readers/.test(name)), []);
  await ui.picture("welcome");

  const notices = await (await ui.page.request.get(`${site}NOTICES.txt`)).text();
  for (const words of ["Omar Cornut", "IPA Font License", "PUC-Rio", "Arjun Barrett", "Rich Felker", "Mark Adler"])
    assert(notices.includes(words), words);
});

test("a student places a wall, steps the solver, and finds the work after a reload and in a new tab", async t => {
  const profile = await newProfile(t);
  const ui = await openEditor(profile);
  const {frame} = ui.report;
  await ui.press("]", "]");
  assert.deepEqual([ui.report.frame, ui.report.step], [frame, 1]);
  await ui.press(".");
  assert.equal(ui.report.frame, frame + 1);
  await placeWall(ui);
  await ui.picture("wall");
  const {scene} = ui;
  await ui.kept();

  // Work that a living tab holds is not offered to another.
  const other = await openEditor(profile);
  assert(!other.find("Recover"));
  await other.page.close();

  await ui.reload();
  await ui.click("Recover");
  assert.deepEqual(ui.scene, scene);
  await ui.kept();
  await ui.page.close();
  const later = await openEditor(profile);
  await later.click("Recover");
  assert.deepEqual(later.scene, scene);
});

test("a script is edited, run, and kept over a reload, saved or not", async t => {
  const ui = await openEditor(await newProfile(t));
  await dropRoom(ui);
  await ui.command("Script...");
  assert.equal(ui.widget("Code").value, script);
  await ui.click("Code");
  await ui.press("Control+a");
  await ui.type("function step() print('mended') end");
  await ui.press("Escape");
  await ui.press("Control+s");
  await ui.press(".");
  assert.equal(ui.widget("Note 1").value, "line 1 prints: mended");
  await ui.picture("script");

  await ui.click("Code");
  await ui.press("Control+End");
  await ui.type(" error('broken')");
  await ui.kept();
  await ui.reload();
  await ui.command("Script...");
  assert.equal(ui.widget("Code").value, "function step() print('mended') end error('broken')");
  await ui.press("Control+s");
  await ui.until("the error", () => ui.find("Script error")?.value.includes("broken"));
});

test("the clipboard and an input method reach a text box, and Japanese loads its font", async t => {
  const ui = await openEditor(await newProfile(t));
  await ui.press("Control+c");
  assert.equal(JSON.parse(await ui.clipboard()).movers.length, 1);
  await ui.press("Control+v");
  assert.equal(ui.scene.movers.length, 2);

  await ui.press("F2");
  await ui.page.evaluate(() => navigator.clipboard.writeText("pasted"));
  await ui.press("Control+a", "Control+v");
  const font = ui.page.waitForResponse(/japanese/);
  const chromium = await ui.page.context().newCDPSession(ui.page);
  await chromium.send("Input.imeSetComposition", {text: "かべ", selectionStart: 2, selectionEnd: 2});
  assert.equal(await ui.page.locator("textarea.composing").inputValue(), "かべ");
  await ui.picture("composing");
  await chromium.send("Input.insertText", {text: "壁"});
  await ui.press("Enter");
  assert.equal(ui.scene.movers[1].id, "pasted壁");
  assert((await font).ok());
  await ui.command("(ja)");
  await ui.picture("japanese");
});

test("the browser keeps its own shortcuts, and their commands have others", async t => {
  const ui = await openEditor(await newProfile(t));
  const taken = init => ui.page.evaluate(
    key => !document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", {...key, cancelable: true})), init);
  for (const key of "nlt1") assert(!await taken({key, code: `Key${key.toUpperCase()}`, ctrlKey: true}), key);
  assert(!await taken({key: "F5", code: "F5"}));
  assert(await taken({key: "z", code: "KeyZ", ctrlKey: true}));
  await ui.press("Shift+Digit2");
  assert(ui.find("view:top") && !ui.find("view:perspective"));
  await ui.press("Alt+n");
  assert.equal(ui.scene.movers, undefined);
});

test("the editor answers while an audit runs, and can cancel it", async t => {
  const ui = await openEditor(await newProfile(t));
  await ui.drop({"room.json": JSON.stringify({...ui.scene, objects: [{id: "ground", shape: "box", position: [0, -0.5, 0], size: [900, 1, 900]}]})});
  await ui.until("the level", () => ui.report.path !== "" && ui.report.idle);
  await ui.press("Control+p");
  await ui.type("Audit the level");
  await ui.page.keyboard.press("Enter");
  await ui.until("the audit", () => ui.find("Cancel"));
  await ui.page.keyboard.press(".");
  await ui.settle({idle: false});
  assert.equal(ui.report.frame, 1);
  await ui.click("Cancel");
  assert(!ui.find("Cancel"));
});

test("without suspended stacks it says so, and still edits and shows Japanese", async t => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => { delete WebAssembly.promising; delete WebAssembly.Suspending; });
  const ui = await openEditor(profile);
  await ui.until("the notice", () => ui.says("stands still"));
  await placeWall(ui);
  const count = walls(ui);
  await Promise.all([ui.page.waitForResponse(/japanese/), ui.command("(ja)")]);
  await ui.kept();
  await ui.reload();
  await ui.click("Recover");
  assert.equal(walls(ui), count);
});

test("a browser that refuses storage is named, and leaving with edits asks first", async t => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => { indexedDB.open = () => { throw new DOMException("Denied.", "SecurityError"); }; });
  const ui = await openEditor(profile);
  await ui.until("the notice", () => ui.says("will not keep your work"));
  await placeWall(ui);
  const [question] = await Promise.all([ui.page.waitForEvent("dialog"), ui.page.close({runBeforeUnload: true})]);
  assert.equal(question.type(), "beforeunload");
  await question.accept();
});
