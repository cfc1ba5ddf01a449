// Phones and large boards: what matters is in sight, and nothing moves by itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import type { Page } from "playwright-core";
import {
  assertInSight,
  boxOf,
  cell,
  click,
  enter,
  marks,
  open,
  PHONE,
  paste,
  says,
  setMode,
} from "./browser.js";
import { PAGE } from "./chromium.js";
import { shell } from "./command.js";

function phone(width: number, height: number): typeof PHONE {
  return { ...PHONE, viewport: { width, height } };
}

function linkOf(side: number, states = 2): string {
  const rows = shell(`lightsout generate --size ${side} --states ${states} --seed 1 | grep -v '#'`);
  const board = rows.trim().replaceAll("B", "0").replaceAll("W", "1").replaceAll("\n", ".");
  return `v=1&states=${states}&places=${side * side}&board=${board}`;
}

async function assertNoScrolling(page: Page): Promise<void> {
  const plate = await page.locator("#plate").evaluate((it) => it.scrollHeight - it.clientHeight);
  const across = await page
    .locator("html, #plate")
    .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
  assert.deepEqual([plate, ...across], [0, 0, 0]);
}

test("it passes axe and fits 320 pixels, in both themes and both modes", async (t) => {
  for (const colorScheme of ["light", "dark"] as const) {
    const page = await open(t, "", { ...phone(320, 568), colorScheme });
    await page.evaluate(axe.source);
    for (const [choose, mode] of [
      [() => click(page, "Lights Out"), "Play"],
      [() => click(page, "Hexagon arrows"), "Solve"],
      [() => click(page, "Lights Out Cube"), "Solve"],
      [() => paste(page, "[.##.] (3) (1,3) (2) (2,3)"), "Solve"],
    ] as const) {
      await choose();
      await setMode(page, mode);
      await marks(page);
      await page.evaluate("scrollTo(0, 0)");
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
        [],
      );
      await assertNoScrolling(page);
    }
  }
});

test("a refusal appears beside its control", async (t) => {
  const page = await open(t, "", PHONE);
  await page.locator("#rows").evaluate((field) => field.scrollIntoView({ block: "center" }));
  await enter(page, "rows", "99");
  await says(page, "notice", "from 1 to 64");
  const gap = (await boxOf(page.locator("#notice"))).top - (await boxOf(page.locator("#rows"))).bottom;
  assert.ok(gap >= 0 && gap < 20, `${gap}`);
  await assertInSight(page, "#notice");
});

test("on a 39×39 board the status stays in view, and only the plate scrolls", async (t) => {
  for (const options of [PHONE, phone(320, 568), { viewport: { width: 1280, height: 720 } }]) {
    const page = await open(t, linkOf(39), options);
    const places = (): Promise<unknown> =>
      page.evaluate(`[scrollY, ...["plate", "undo"].map((id) => document.getElementById(id).offsetTop)]`);
    await marks(page);
    await page.evaluate(`document.getElementById("mode-play").click()`);
    const before = await places();
    await page.evaluate(`document.getElementById("plate").scrollTo(9999, 9999)`);
    await page.evaluate(`document.getElementById("hint").click()`);
    await says(page, "detail", "Press row");
    await assertInSight(page, '[data-presses="1"]');
    assert.deepEqual(await places(), before);
    await page.locator("#par").scrollIntoViewIfNeeded();
    await assertInSight(page, "#status");
  }
});

test("no status moves the board", async (t) => {
  for (const options of [phone(320, 568), PHONE, phone(640, 360), phone(700, 900)]) {
    const page = await open(t, "", options);
    const before = await boxOf(page.locator("#plate"));
    for (const [link, words] of [
      ["v=1&states=5&places=2&board=31", "what its mark says"],
      ["v=1&places=5&board=10_10", "No single slip"],
      ["v=1&only=lit&goal=1&places=1&board=0", "under this rule"],
      ["v=1&only=lit%2Cdark&picture=10&play=&places=2&board=01", "The next press"],
    ] as const) {
      await page.goto(`${PAGE}#${link}`);
      await says(page, "detail", words);
      assert.deepEqual(await boxOf(page.locator("#plate")), before, words);
    }
  }
});

test("a 5×5 board and its status fit a phone on its side", async (t) => {
  for (const options of [phone(568, 320), phone(640, 360), phone(932, 430)]) {
    const page = await open(t, "", options);
    await marks(page);
    for (const part of ["#board", "#status", "#undo"]) await assertInSight(page, part);
    await assertNoScrolling(page);
  }
});

test("a mark leaves a small cell's digit clear", async (t) => {
  for (const side of [12, 30]) {
    const page = await open(t, linkOf(side, 3), phone(320, 568));
    const [first = [1, 1]] = await marks(page);
    const part = (name: string): Promise<DOMRect> => boxOf(cell(page, first).locator(name));
    assert.ok((await part(".count")).bottom <= (await part(".symbol")).top + 0.5);
  }
});

test("a large board has numbers and zoom, and a small one neither", async (t) => {
  const page = await open(t, linkOf(39), PHONE);
  assert.equal(await page.locator(".number", { hasText: /^39$/ }).count(), 2);
  const { width } = await boxOf(cell(page, [1, 1]));
  await click(page, "Zoom in");
  assert.ok((await boxOf(cell(page, [1, 1]))).width > width);
  for (let steps = 0; steps < 6; steps++) await click(page, "Zoom out");
  await assertNoScrolling(page);
  await click(page, "Lights Out");
  assert.deepEqual(
    [await page.locator(".number").count(), await page.locator("#zoom").isVisible()],
    [0, false],
  );
});

test("the style sheet does without round(), which some browsers of 2024 lack", () => {
  const [, style = ""] = readFileSync(new URL(PAGE), "utf8").match(/<style>(.*?)<\/style>/s) ?? [];
  assert.match(style, /--cell/);
  assert.doesNotMatch(style, /\bround\(/);
});
