// Levers and statues, for someone on a phone who has never seen TOML.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import type { Locator, Page } from "playwright-core";
import {
  addressed,
  assertInSight,
  boxOf,
  click,
  enter,
  labels,
  open,
  PHONE,
  paste,
  says,
  setMode,
  textOf,
} from "./browser.js";
import { answerOf } from "./command.js";

function control(page: Page, label: string): Locator {
  return page.getByLabel(label, { exact: true });
}

async function rename(field: Locator, name: string): Promise<void> {
  await field.fill(name);
  await field.blur();
}

function pull(page: Page, name: string): Promise<void> {
  return page.locator(".lever", { has: page.getByText(name, { exact: true }) }).click();
}

test("the example is solved, listed and played through", async (t) => {
  const page = await open(t, "", PHONE);
  await click(page, "Levers and statues");
  await says(page, "detail", "left ×2, then middle");
  await page.evaluate(axe.source);
  assert.deepEqual(
    (await page.evaluate<axe.AxeResults>("axe.run()")).violations.map(
      ({ id, nodes }) => `${id}: ${nodes[0]?.html}`,
    ),
    [],
  );
  await setMode(page, "Play");
  for (const name of ["left", "left", "middle"]) await pull(page, name);
  await says(page, "status", /Solved in 3 presses\s*That is par/);
});

test("a puzzle is tapped in, undone, shared, and solved alike by the command", async (t) => {
  const page = await open(t, "", PHONE);
  await click(page, "Levers and statues");
  const edits = [
    () => enter(page, "cols", "4"),
    () => enter(page, "position-names", "up, <b>, down"),
    () => rename(control(page, "Name of thing 4"), "it's me"),
    () => enter(page, "lever-count", "4"),
    () => rename(control(page, "Its name").last(), "rope"),
    () => control(page, "rope turns fox").check(),
    () => control(page, "How far rope turns fox").selectOption("1 back"),
    () => control(page, "It works both ways").last().check(),
    () => control(page, "it's me now").selectOption("<b>"),
    () => page.locator("#goal").selectOption("A position for each"),
    () => control(page, "owl at the end").selectOption("down"),
  ];
  const commands = [await textOf(page, "command")];
  for (const edit of edits) {
    await edit();
    commands.push(await textOf(page, "command"));
  }
  assert.equal(new Set(commands).size, commands.length);
  const { moves = [] } = answerOf(await textOf(page, "command"));
  await says(page, "headline", `${moves.length} presses`);
  assert.equal(await textOf(page, "moves"), moves.join("  "));
  assert.ok(`${moves}`.includes("rope (back)"));
  await addressed(page, /picture=0200/);
  const shared = await open(t, new URL(page.url()).hash.slice(1));
  assert.deepEqual(
    [await textOf(shared, "command"), await labels(shared)],
    [commands.at(-1), await labels(page)],
  );
  for (const command of commands.toReversed().slice(1)) {
    await click(page, "Undo");
    assert.equal(await textOf(page, "command"), command);
  }
});

test("with no solution, the likely starts are marked; a name that is taken is refused", async (t) => {
  const page = await open(t, "", PHONE);
  await click(page, "Levers and statues");
  await rename(control(page, "Its name").first(), "right");
  await says(page, "notice", "Two levers would be called “right”");
  await page.getByRole("button", { name: "Remove" }).first().click();
  await says(page, "detail", "A start or a lever was probably copied wrong");
  assert.deepEqual(
    (await labels(page)).map((label) => label?.includes("copied wrong")),
    [false, true, true],
  );
});

test("with twenty levers, the lights are in sight of the last", async (t) => {
  const page = await open(t, "", PHONE);
  await click(page, "Levers and statues");
  for (const field of ["cols", "lever-count"]) await enter(page, field, "20");
  await page.locator("summary", { hasText: "lever 20" }).click();
  await control(page, "lever 20 turns fox").check();
  await setMode(page, "Play");
  await pull(page, "lever 20");
  await says(page, "headline", "1 press");
  const isUncovered = (element: Element): boolean => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  for (const part of ['[data-col="1"]', '[data-col="20"]', ".lever:last-child"]) {
    await assertInSight(page, part);
    assert.ok(await page.locator(part).evaluate(isUncovered), part);
  }
});

test("with costs it says cheapest, and judges a game by its cost", async (t) => {
  const page = await open(t);
  await paste(
    page,
    "lights = [1, 1, 1]\n[buttons]\nall = { lights = [1, 2, 3], cost = 9 }\na = [1]\nb = [2]\nc = [3]",
  );
  await says(page, "detail", "Proven cheapest, at a cost of 3");
  await setMode(page, "Play");
  await pull(page, "all");
  await says(page, "status", /Solved at a cost of 9\s*The cheapest way costs 3/);
  await says(page, "new-level", "Presses");
  await rename(control(page, "Cost").first(), "2");
  await says(page, "headline", "cheapest 2");
});

test("a step back stays one when the states change", async (t) => {
  const page = await open(t);
  await paste(page, "states = 6\nlights = [1]\n[buttons]\ndial = { lights = [1], steps = [-1] }");
  await enter(page, "states", "8");
  assert.equal(await textOf(page, "notice"), "");
  await says(page, "levers", "1 back");
  await says(page, "headline", /^1 press$/);
});

test("an edge list leads with the offer, and its lights have their names", async (t) => {
  const page = await open(t);
  await paste(page, "ann bo\nbo cy\ncy di");
  assert.doesNotMatch(await textOf(page, "notice"), /not read|TOML/);
  await click(page, "edges");
  assert.match((await labels(page))[0] ?? "", /^Light ann/);
  await says(page, "levers", "changes ann, bo");
});

test("only commas separate names if there is one, and a refused entry stays", async (t) => {
  const page = await open(t);
  await click(page, "Levers and statues");
  await enter(page, "position-names", "front, left side, back, right");
  const values = (): Promise<string[]> =>
    Promise.all(["#states", "#position-names"].map((id) => page.locator(id).inputValue()));
  assert.deepEqual(await values(), ["4", "front, left-side, back, right"]);
  await enter(page, "position-names", "up, up");
  await says(page, "notice", "Position names:");
  assert.deepEqual(await values(), ["4", "up, up"]);
  const top = (await boxOf(page.locator("#lever-count"))).top;
  await control(page, "left turns stag").dispatchEvent("click");
  assert.equal((await boxOf(page.locator("#lever-count"))).top, top);
});

test("a double tap removes one lever, and a thing that none turns is named", async (t) => {
  const page = await open(t);
  await click(page, "Levers and statues");
  await page.getByRole("button", { name: "Remove" }).first().dblclick();
  assert.equal(await page.locator(".lever").count(), 2);
  await control(page, "middle turns fox").uncheck();
  await says(page, "detail", "No lever turns fox");
  assert.doesNotMatch(`${await labels(page)}`, /copied wrong/);
});

test("twelve buttons are in sight on a phone, and six levers beside their answer on a desktop", async (t) => {
  for (const options of [PHONE, { viewport: { width: 1280, height: 800 } }]) {
    const page = await open(t, "", options);
    await click(page, "Levers and statues");
    for (const field of ["cols", "lever-count"]) await enter(page, field, "6");
    for (const tick of await control(page, "It works both ways").all()) await tick.check();
    if (options === PHONE) await page.evaluate("scrollTo(0, 0)");
    for (const part of ["#headline", '[data-col="1"]', ".lever:nth-child(12)"])
      await assertInSight(page, part);
  }
});
