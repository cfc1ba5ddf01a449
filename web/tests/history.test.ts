// Undo, Redo and the address: no ordinary click loses a player's work.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Place } from "../dist/lightsout.js";
import {
  addressed,
  cell,
  click,
  lights,
  marks,
  open,
  PHONE,
  paste,
  play,
  says,
  setMode,
  textOf,
} from "./browser.js";
import { PAGE } from "./chromium.js";

const TWO_PRESSES: Place[] = [
  [1, 1],
  [3, 3],
];

test("a look at Solve keeps the presses, even through a reload", async (t) => {
  const page = await open(t);
  await play(page, TWO_PRESSES);
  const played = await lights(page);
  await setMode(page, "Solve");
  await addressed(page, /paused=1-1.3-3/);
  await page.reload();
  await setMode(page, "Play");
  await says(page, "headline", "2 presses");
  assert.equal(await lights(page), played);
});

test("Undo takes back every kind of change, and Redo restores it", async (t) => {
  const page = await open(t);
  const shown = async (): Promise<string> => (await lights(page)) + (await textOf(page, "command"));
  const changes = [
    () => cell(page, [2, 2]).click(),
    () => page.getByLabel("Shape").selectOption("torus"),
    () => paste(page, "101\n000\n101"),
    () => click(page, "Lights Out 2000"),
    () => play(page, [[1, 1]]),
    () => play(page, [[3, 3]]),
    () => click(page, "Restart"),
  ];
  const steps = [await shown()];
  for (const change of changes) {
    await change();
    steps.push(await shown());
  }
  for (const step of steps.toReversed().slice(1)) {
    await click(page, "Undo");
    assert.equal(await shown(), step);
  }
  for (const step of steps.slice(1)) {
    await page.keyboard.press("Control+Shift+Z");
    assert.equal(await shown(), step);
  }
});

test("Undo on a shared game stops at the shared board", async (t) => {
  const page = await open(t, "v=1&play=1-1&places=4&board=10.01");
  for (let undos = 0; undos < 2; undos++) await page.locator("#undo").click({ force: true });
  assert.equal(await lights(page), "10/01");
});

test("Clear clears the layer of the chosen tool, and no other", async (t) => {
  const page = await open(t, "v=1&picture=1_.01&broken=2-1&places=4&board=1_.10");
  for (const [tool, address] of [
    ["Broken", /^#v=1&picture=1_.01&places=4&board=1_.10$/],
    ["Holes", /^#v=1&picture=10.01&places=4&board=10.10$/],
    ["Goal", /^#v=1&picture=00.00&places=4&board=10.10$/],
    ["Lights", /^#v=1&picture=00.00&places=4&board=00.00$/],
  ] as const) {
    await page.getByRole("radio", { name: tool }).check();
    await click(page, "Clear");
    await addressed(page, address);
  }
});

test("a tap straight after typing a size does both", async (t) => {
  for (const options of [{}, PHONE]) {
    const page = await open(t, "v=1&places=4&board=00.00", options);
    await page.locator("#cols").fill("7");
    await cell(page, [1, 2])[options === PHONE ? "tap" : "click"]();
    assert.equal(await lights(page), "0100000/0000000");
  }
});

test("a win stays when a cell is tapped", async (t) => {
  const page = await open(t);
  await play(page, [...(await marks(page)), [1, 1]]);
  await says(page, "headline", "Solved in 11 presses");
  assert.doesNotMatch(await lights(page), /1/);
});

test("after Back, the address is the board that is shown", async (t) => {
  const page = await open(t);
  const example = await lights(page);
  await page.goto(`${PAGE}#v=1&places=4&board=10.01`);
  await says(page, "command", "WB BW");
  await page.goto(`${PAGE}#v=1&places=9&board=1`);
  await addressed(page, /board=10.01$/);
  await page.goBack();
  await page.goBack();
  await says(page, "headline", "11 presses");
  assert.deepEqual([page.url(), await lights(page)], [PAGE, example]);
});

test("a burst of taps writes the address once at its start, and once at its end", async (t) => {
  const page = await open(t, "v=1&places=4&board=00.00");
  const writes = await page.evaluate(`(() => {
    let writes = 0;
    history.replaceState = (...args) => (writes++, History.prototype.replaceState.apply(history, args));
    for (const cell of document.querySelectorAll(".cell")) cell.click();
    return writes;
  })()`);
  assert.equal(writes, 1);
  await addressed(page, /board=11.11$/);
});
