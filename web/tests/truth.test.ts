// The page loses no work in silence, says only what is true, and shows what it says.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  addressed,
  assertInSight,
  boxOf,
  cell,
  click,
  enter,
  lights,
  marks,
  open,
  PHONE,
  paste,
  says,
  setMode,
  textOf,
} from "./browser.js";
import { shell } from "./command.js";

const PAUSED = "v=1&paused=1-1.2-2&places=9&board=101.000.101";

/** As Ctrl-V does. Gives whether the field with the focus would get the text. */
function pasteKey(page: Page, text: string): Promise<boolean> {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    return document.activeElement?.dispatchEvent(event) ?? false;
  }, text);
}

test("Undo and Redo keep still in every mode and under any notice", async (t) => {
  const page = await open(t, PAUSED, PHONE);
  const places = (): Promise<DOMRect[]> =>
    Promise.all(["#undo", "#redo"].map((id) => boxOf(page.locator(id))));
  const before = await places();
  for (const act of [
    () => setMode(page, "Play"),
    () => setMode(page, "Solve"),
    () => cell(page, [1, 2]).click(),
    () => pasteKey(page, "# rules: --states 5 --goal 1/0\n3\n1"),
    () => pasteKey(page, "WB\nW?"),
  ]) {
    await act();
    assert.deepEqual(await places(), before);
  }
});

test("one key undoes one thing", async (t) => {
  const page = await open(t);
  await page.locator("#rows").selectText();
  await page.keyboard.type("6");
  await page.keyboard.press("Enter");
  await cell(page, [6, 1]).click();
  await page.keyboard.press("Control+Z");
  await cell(page, [6, 2]).click();
  assert.deepEqual(
    [await page.locator("#rows").inputValue(), (await lights(page)).slice(-5)],
    ["6", "01000"],
  );
});

test("Undo takes back a press of a paused game in Play", async (t) => {
  const page = await open(t, PAUSED);
  await setMode(page, "Play");
  await click(page, "Undo");
  await addressed(page, /play=1-1&/);
});

test("a lost game or board is said, and Undo brings it back", async (t) => {
  const page = await open(t, PAUSED);
  await cell(page, [1, 2]).click();
  await says(page, "notice", /ended the game.*Undo/);
  await page.getByLabel("Shape").selectOption("hex");
  await says(page, "notice", /changed.*the starting board.*Undo/);
  for (let undos = 0; undos < 2; undos++) await click(page, "Undo");
  await addressed(page, /paused=1-1.2-2&places=9&board=101.000.101/);
});

test("with the Goal tool, a paste fills the goal", async (t) => {
  const page = await open(t, "v=1&picture=00.00&places=4&board=11.01");
  await page.getByRole("radio", { name: "Goal" }).check();
  await paste(page, "111\n000");
  await says(page, "notice", "the board’s size");
  await paste(page, "10\n01");
  await addressed(page, /picture=10.01&places=4&board=11.01/);
});

test("under a rule of order it says what the command says", async (t) => {
  await says(
    await open(t, "v=1&only=dark%2Clit&places=4&board=11.10"),
    "detail",
    "Starting on a lit cell would do",
  );
  await says(await open(t, "v=1&only=lit&places=2&board=10"), "detail", "if buttons always worked");
  const page = await open(t, "v=1&only=lit&places=25&board=00000.00000.00000.00000.10001");
  await marks(page);
  const texts = await page
    .locator(".symbol")
    .evaluateAll((all: HTMLElement[]) => all.map(({ dataset }) => dataset.text));
  assert.ok(
    texts.some((text) => /^\d+, \d+/.test(text ?? "")),
    `${texts}`,
  );
});

test("New level has a par that exists, or offers one", async (t) => {
  const page = await open(t);
  await click(page, "Deluxe, toggle");
  await marks(page);
  await setMode(page, "Play");
  const before = await textOf(page, "command");
  await click(page, "New level");
  await page.locator("#command", { hasNotText: before }).waitFor();
  await click(page, "Lights Out");
  await page.locator("#par").fill("16");
  await click(page, "New level");
  await click(page, "Par 15");
  await says(page, "headline", "par 15");
});

test("a paste gets an offer of states, no question on prose, and past a number field", async (t) => {
  const page = await open(t);
  for (const prose of ["hello there", "hello there, how are you?\nhello from over there"]) {
    await paste(page, prose);
    await says(page, "notice", "not read");
    assert.equal(await page.locator("#notice button").count(), 0, prose);
  }
  await paste(page, "012/210/111");
  await click(page, "Set 3 states");
  assert.equal(await lights(page), "012/210/111");
  await page.locator("#rows").focus();
  assert.deepEqual([await pasteKey(page, "7"), await pasteKey(page, "10\n02")], [true, false]);
  assert.equal(await lights(page), "10/02");
});

test("whatever answers an action is in view", async (t) => {
  const page = await open(t, "", PHONE);
  await page.locator("#rows").evaluate((field) => field.scrollIntoView({ block: "end" }));
  await enter(page, "rows", "99");
  await assertInSight(page, "#notice");
  await page.locator("#only").scrollIntoViewIfNeeded();
  await page.locator("#only").selectOption("lit");
  await says(page, "headline", "17 presses");
  await assertInSight(page, "#headline");
});

test("the one slip on a large board is named, and scrolled to", async (t) => {
  const rows = shell("lightsout generate --size 39 --seed 1 | grep -v '#' | tr BW 01").trim().split("\n");
  const slipped = rows.map((row, at) =>
    at === 36 ? `${row.slice(0, 35)}${1 - Number(row[35])}${row.slice(36)}` : row,
  );
  const page = await open(t, `v=1&places=1521&board=${slipped.join(".")}`, PHONE);
  await says(page, "detail", "row 37, column 36");
  await assertInSight(page, ".suspect");
});

test("the colours' order, the chosen game and a mask are shown", async (t) => {
  const page = await open(t);
  const chosen = (): Promise<string[]> => page.locator("#presets [aria-pressed=true]").allTextContents();
  assert.deepEqual([await chosen(), await page.locator("#cycle").isVisible()], [["Lights Out"], false]);
  await click(page, "Lights Out 2000");
  assert.deepEqual(
    [await chosen(), await textOf(page, "cycle")],
    [["Lights Out 2000"], "A press goes 0 then 1 then 2 then 0"],
  );
  await page.getByLabel("A press also").selectOption("mask");
  for (const place of ["-2 down, 0 right", "The pressed cell"]) await click(page, place);
  assert.match(await textOf(page, "command"), /--pattern 0*1.*111/);
  assert.deepEqual([await chosen(), await page.locator("#mask-cells [aria-pressed=true]").count()], [[], 6]);
});

test("Alt+Left is left to the browser, and text at 200% fits", async (t) => {
  const page = await open(t, "", PHONE);
  const isLeftAlone = (element: Element): boolean =>
    element.dispatchEvent(
      new KeyboardEvent("keydown", { key: "ArrowLeft", altKey: true, bubbles: true, cancelable: true }),
    );
  assert.ok(await cell(page, [2, 2]).evaluate(isLeftAlone));
  await page.evaluate(`document.documentElement.style.fontSize = "200%"`);
  for (const game of ["Lights Out 2000", "Levers and statues"]) {
    for (const mode of ["Play", "Solve"] as const) {
      await click(page, game);
      await setMode(page, mode);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360, game);
    }
  }
});
