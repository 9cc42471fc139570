import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {Driver, dropRoom, host, hosted, newProfile, openEditor, placeWall, script, site, source} from "./driver.mjs";

async function embeddedEditor(page) {
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.waitForURL(/course/);
  const ui = new Driver(page, frame);
  await ui.started();
  return ui;
}

test("a link brings a scene, its script, its frame and its step to another browser", async t => {
  const teacher = await openEditor(await newProfile(t));
  await dropRoom(teacher);
  await teacher.press(".", ".", ".", "]");
  await teacher.press("Alt+c");
  const student = await openEditor(await newProfile(t), await teacher.clipboard());
  assert.deepEqual(student.scene, teacher.scene);
  assert.deepEqual([student.report.frame, student.report.step], [3, 0]);
  await student.command("Script...");
  assert.equal(student.widget("Code").value, script);
});

test("a link never replaces unsaved work, and a damaged one says so", async t => {
  const link = readFileSync(source("tests/editor/samples/link-1.txt"), "utf8").trim();
  const profile = await newProfile(t);
  const ui = await openEditor(profile);
  await placeWall(ui);
  const {scene} = ui;
  await ui.page.goto(`${site}#${link.slice(0, -9)}`);
  await ui.until("the error", () => ui.says("cut short"));
  await ui.page.goto(`${site}#${link}`);
  await ui.until("the question", () => ui.find("Don't save"));
  await ui.click("Cancel");
  assert.deepEqual(ui.scene, scene);
  await ui.kept();
  await ui.page.close();

  const later = await openEditor(profile, `${site}#${link}`);
  assert.equal(later.scene.name, "Room");
  await later.click("Recover");
  assert.deepEqual(later.scene, scene);
});

test("a lesson's page is embedded in another page, and an exported lesson comes alive", async t => {
  const profile = await newProfile(t);
  const ui = await openEditor(profile, `${site}#v=1&lesson=05-split&page=2`);
  assert.match(ui.widget("Page").value, /^2\b/);
  await ui.reload();
  await ui.press("Shift+Alt+c");
  const icon = '<link rel="icon" href="/course/pushback.svg">';
  hosted.set("/notes.html", `<!DOCTYPE html>${icon}<h1>Week 5</h1>${await ui.clipboard()}`);
  await ui.press("Escape");
  await ui.command("Export as HTML");
  hosted.set("/lesson.html", (await ui.download(() => ui.press("Enter"))).bytes);

  await ui.page.goto(`${host}/notes.html`);
  const inside = await embeddedEditor(ui.page);
  await inside.click("lessons.next");
  assert.match(inside.widget("Page").value, /^3\b/);
  await inside.picture("embedded");

  await ui.page.goto(`${host}/lesson.html`);
  await ui.page.click("#next");
  await ui.picture("exported");
  await ui.page.getByRole("button", {name: "Try this page"}).click();
  assert.match((await embeddedEditor(ui.page)).widget("Page").value, /^2\b/);
});
