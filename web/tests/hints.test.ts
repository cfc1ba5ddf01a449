// Hints, which must always lead to a win.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Answer, Place } from "../dist/lightsout.js";
import { merged } from "../page/plan.js";
import { cell, click, labels, open, paste, play, says } from "./browser.js";
import { shell } from "./command.js";

/** Runs in the page, as hundreds of presses would be slow from outside. Gives what each hint left to do. */
const FOLLOW_HINTS = `async (most) => {
  const [detail, lefts] = [document.getElementById("detail"), []];
  while (lefts.length < most && lefts.at(-1) !== 0) {
    document.getElementById("hint").click();
    while (!detail.textContent.startsWith("Press row")) await new Promise((go) => setTimeout(go, 10));
    lefts.push(Number(detail.textContent.match(/(\\d+) more/)?.[1] ?? 0));
    document.querySelector('[data-presses="1"]').click();
  }
  return lefts;
}`;

function follow(page: Page, hints: number): Promise<number[]> {
  return page.evaluate(`(${FOLLOW_HINTS})(${hints})`);
}

test("on a board too hard to prove, each hint leaves less to do, until it is won", async (t) => {
  const page = await open(t);
  await paste(
    page,
    shell("lightsout generate --size 11 --pattern row-col --states 10 --seed 1 --with-rules"),
  );
  await play(page, [[1, 1]]);
  const busy = `document.getElementById("hint").click(), document.getElementById("hint").ariaBusy`;
  await page.evaluate(`document.querySelectorAll(".cell").forEach((cell) => cell.click())`);
  assert.equal(await page.evaluate(busy), "true");
  const [first = 0] = await follow(page, 1);
  // A stray press is undone by nine more of the same.
  await cell(page, [5, 5]).click();
  let most = first + 9;
  for (const left of await follow(page, Infinity)) {
    assert.ok(left < most, `${left} after ${most}`);
    most = left;
  }
  await says(page, "headline", "Solved in");
});

test("a later search never raises the best so far, nor lowers the bound", () => {
  const stopped = (presses: number, lowerBound: number): Answer => {
    const moves = Array<Place>(presses).fill([1, 1]);
    return {
      status: "stopped",
      presses,
      cost: presses,
      lowerBound,
      moves,
      names: [],
      witness: [],
      fixes: [],
    };
  };
  assert.deepEqual(merged(stopped(9, 2), stopped(12, 4)), stopped(9, 4));
  assert.deepEqual(merged(stopped(12, 4), stopped(9, 2)), stopped(9, 4));
});

test("a hint says when the presses made have lost the game", async (t) => {
  const page = await open(t, "v=1&picture=001&only=lit&places=3&board=111");
  await play(page, [[1, 2]]);
  await click(page, "Hint");
  await says(page, "detail", "It cannot be won from here");
});

test("with more than two states, a likely slip says what the cell should be", async (t) => {
  const page = await open(t, "v=1&states=5&places=2&board=31");
  await says(page, "detail", "to what its mark says");
  assert.deepEqual(await labels(page), [
    "Row 1, column 1: 3, may be copied wrong for 1",
    "Row 1, column 2: 1, may be copied wrong for 3",
  ]);
  assert.equal(await cell(page, [1, 1]).locator(".count").getAttribute("data-text"), "1?");
});
