import assert from "node:assert/strict";
import {test} from "node:test";
import {newProfile, openEditor, site} from "./driver.mjs";

const phone = {viewport: {width: 390, height: 760}, deviceScaleFactor: 3, hasTouch: true, isMobile: true};

/** Slides fingers from their first points by the given ways. */
async function slide(ui, fingers) {
  const chromium = await ui.page.context().newCDPSession(ui.page);
  const at = share => fingers.map(([[x, y], [dx, dy]], id) => ({id, x: x + dx * share, y: y + dy * share}));
  const send = (type, touchPoints) => chromium.send("Input.dispatchTouchEvent", {type, touchPoints});
  // Together, so that a slow machine cannot turn a slide into a hold.
  await Promise.all([send("touchStart", at(0)), send("touchMove", at(0.4))]);
  for (const share of [0.7, 1]) {
    await ui.settle();
    await send("touchMove", at(share));
  }
  await ui.settle();
  await send("touchEnd", []);
  await ui.settle();
}

async function tap(ui, name) {
  await ui.page.touchscreen.tap(...await ui.point(name));
  await ui.settle();
}

function assertOnScreen(ui, names) {
  for (const name of names) {
    const [left, top, right, bottom] = ui.widget(name).box;
    assert(left >= 0 && top >= 0 && right <= 3 * 390 && bottom <= 3 * 760, name);
  }
}

test("it fills the window at the screen's own pixels, and follows a resize", async t => {
  const ui = await openEditor(await newProfile(t, {deviceScaleFactor: 2}));
  const pixels = () => ui.page.locator("canvas").evaluate(canvas => [canvas.width, canvas.height]);
  assert.deepEqual(await pixels(), [2560, 1440]);
  await ui.picture("hidpi");
  await ui.page.setViewportSize({width: 900, height: 600});
  await ui.until("the new size", () => ui.widget("area:status").box[3] === 1200);
  assert.deepEqual(await pixels(), [1800, 1200]);
});

test("on a phone, one finger orbits and two zoom", async t => {
  const ui = await openEditor(await newProfile(t, phone));
  await ui.picture("phone");
  assertOnScreen(ui, ["menu:File", "menu:Help", "view:perspective"]);
  const camera = () => ({span: ui.report.cameras[0][3], yaw: ui.report.cameras[0][4]});
  const before = camera();
  await slide(ui, [[await ui.point("view:perspective", 0.2, 0.3), [80, 0]]]);
  assert(Math.abs(camera().yaw - before.yaw) > 5);
  await slide(ui, [[await ui.point("view:perspective", 0.4), [-40, 0]], [await ui.point("view:perspective", 0.6), [40, 0]]]);
  assert(camera().span < before.span * 0.8);
  assert(!ui.report.dirty);
});

test("on a phone, a lesson is read by touch", async t => {
  const ui = await openEditor(await newProfile(t, phone), `${site}#v=1&lesson=01-push-back&page=1`);
  await ui.picture("phone-lesson");
  assertOnScreen(ui, ["lessons.next", "lessons.previous", "lessons.leave", "lessons.reset"]);
  await tap(ui, "lessons.next");
  assert.match(ui.widget("Page").value, /^2\b/);
  await ui.picture("phone-lesson-2");
});
