// The page, driven as a player drives it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { games, type Place } from "../dist/lightsout.js";
import {
  addressed,
  agreed,
  cell,
  click,
  enter,
  labels,
  marks,
  open,
  paste,
  play,
  says,
  textOf,
} from "./browser.js";
import { PAGE } from "./chromium.js";
import { answerOf, shell } from "./command.js";

const SHAPES = ["flat", "cylinder", "mobius", "torus", "klein", "projective", "hex", "cube"];

test("it opens on the example, solved", async (t) => {
  const page = await open(t);
  assert.deepEqual(await marks(page), answerOf("lightsout boards/example.txt").moves);
  assert.equal(await textOf(page, "headline"), "11 presses");
});

test("a board is tapped in, and its presses win at par", async (t) => {
  const page = await open(t);
  await click(page, "Clear");
  await says(page, "headline", "Already solved");
  await enter(page, "rows", "3");
  await enter(page, "cols", "3");
  for (const place of [
    [1, 1],
    [1, 3],
    [3, 1],
    [3, 3],
  ] satisfies Place[])
    await cell(page, place).click();
  const moves = await agreed(page);
  assert.deepEqual(moves, answerOf("echo WBW/BBB/WBW | lightsout").moves);
  await play(page, moves);
  await says(page, "status", /Solved in 4 presses\s*That is par/);
});

test("each well-known game agrees with the command, and can be won", async (t) => {
  const page = await open(t);
  for (const { title: game } of games()) {
    await page.getByLabel("Solve", { exact: true }).check();
    await click(page, game);
    const moves = await agreed(page);
    await play(page, moves);
    await says(page, "headline", `Solved in ${moves.length} presses`);
  }
});

test("every shape agrees with the command, also with states, holes, broken buttons and a goal", async (t) => {
  const page = await open(t);
  for (const shape of SHAPES) {
    // A game of another size comes first, since one of the same size would keep the board.
    for (const game of ["Mini Lights Out", "Lights Out"]) await click(page, game);
    await page.getByLabel("Shape").selectOption(shape);
    for (const isVaried of [false, true]) {
      if (isVaried) {
        await enter(page, "states", "3");
        await page.getByLabel("Goal", { exact: true }).last().selectOption("picture");
        if (shape !== "hex" && shape !== "cube") await page.getByLabel("A press also").selectOption("knight");
        for (const [tool, place] of [
          ["Holes", [4, 2]],
          ["Broken", [4, 4]],
          ["Goal", [5, 3]],
        ] satisfies [string, Place][]) {
          await page.getByRole("radio", { name: tool }).check();
          await cell(page, place).click();
        }
        await page.getByRole("radio", { name: "Lights" }).check();
        assert.match(await textOf(page, "command"), /_.*--states 3 --goal <.*--forbid 4,4/);
      }
      await page.getByLabel("Play").check();
      await page.locator("#par").fill("4");
      const before = await textOf(page, "command");
      await click(page, "New level");
      await page.locator("#command", { hasNotText: before }).waitFor();
      await page.getByLabel("Solve", { exact: true }).check();
      assert.equal((await agreed(page)).length, 4, shape);
    }
  }
});

test("hints lead to a win, and undo takes a press back", async (t) => {
  const page = await open(t);
  await play(page, [
    [3, 3],
    [2, 2],
  ]);
  await says(page, "headline", "2 presses · par 11");
  await click(page, "Undo");
  await says(page, "headline", "1 press · par 11");
  while (!(await textOf(page, "headline")).startsWith("Solved")) {
    await click(page, "Hint");
    await page.locator('[data-presses="1"]').click();
  }
  const made = 1 + (answerOf("echo BBBBB/BBWBB/BWWWB/BBWBB/WBBBW | lightsout").moves?.length ?? 0);
  await says(page, "headline", `Solved in ${made} presses`);
  await page.locator("#par").fill("16");
  await click(page, "New level");
  await says(page, "notice", /Impossible.*15 presses/);
});

test("an unsolvable board says so, and marks the likely slips", async (t) => {
  const page = await open(t);
  await cell(page, [1, 2]).click();
  await says(page, "headline", "No solution");
  const fixes = answerOf(await textOf(page, "command")).one_cell_fixes ?? [];
  const marked = (await labels(page)).filter((label) => label?.endsWith("may be copied wrong"));
  assert.deepEqual(
    marked.map((label) => label?.match(/\d+/g)?.map(Number)),
    fixes,
  );
  await page.locator(".suspect").last().click();
  await says(page, "detail", "Proven fewest");
});

test("a reload and a link restore the board, the rules and the game", async (t) => {
  const page = await open(t);
  await click(page, "Hexagon arrows");
  await play(page, [
    [2, 2],
    [7, 4],
  ]);
  await says(page, "headline", "2 presses · par 5");
  const [cells, command] = [await labels(page), await textOf(page, "command")];
  await addressed(page, /play=2-2.7-4/);
  await page.reload();
  for (const restored of [page, await open(t, new URL(page.url()).hash.slice(1))]) {
    await says(restored, "headline", "2 presses · par 5");
    assert.deepEqual([await labels(restored), await textOf(restored, "command")], [cells, command]);
  }
});

test("a damaged link gets a message and loses nothing", async (t) => {
  const page = await open(t);
  await click(page, "Lights Out 2000");
  await marks(page);
  await addressed(page, /states=3/);
  const [good, cells] = [new URL(page.url()).hash.slice(1), await labels(page)];
  const cut = Array.from(good.slice(1), (_, at) => good.slice(0, at + 1));
  const altered = [
    ["v=1", "v=2"],
    ["states=3", "states=2"],
    ["states", "stats"],
    ["board=", "board=!"],
    ["&", "&play=9-9&"],
    ["&", "&shape=hex&"],
  ];
  for (const link of [...cut, ...altered.map(([from = "", to = ""]) => good.replace(from, to))]) {
    await page.locator("#notice").evaluate((notice) => notice.replaceChildren());
    await page.goto(`${PAGE}#${link}`);
    await says(page, "notice", "This link is damaged");
    assert.deepEqual(await labels(page), cells, link);
  }
  const fresh = await open(t, "v=1&places=4&board=01.1");
  await says(fresh, "headline", "11 presses");
  await says(fresh, "notice", "This link is damaged");
  await addressed(fresh, /board=00000.00000.00000.00000.10001$/);
});

test("a long search gives bounds, leaves the page alive, and gives way to an edit", async (t) => {
  const page = await open(t);
  // Its nullity is 80, far more than a test waits for.
  await paste(page, `# rules: --wrap\n${shell("lightsout generate --size 62 --wrap --seed 1")}`);
  await says(
    page,
    "status",
    /Best so far: \d+\s*Still searching, so this is not proven. The minimum is between \d+ and/,
  );
  await click(page, "Stop");
  await says(page, "detail", "The search stopped, so this is not proven");
  await click(page, "Search longer");
  await says(page, "detail", "Still searching");
  await click(page, "Lights Out");
  await says(page, "headline", "11 presses");
  await click(page, "Undo");
  await page.getByLabel("Play").check();
  await says(page, "headline", /^0 presses · best known \d+$/);
});

test("it can be used with the keyboard alone", async (t) => {
  const page = await open(t);
  await marks(page);
  for (const key of ["Tab", "Tab", "Space", "End", "Enter", "ArrowDown", "ArrowLeft"])
    await page.keyboard.press(key);
  assert.match((await page.locator(":focus").getAttribute("aria-label")) ?? "", /^Row 2, column 4: off/);
  await addressed(page, /board=10001\.00000/);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").getAttribute("id"), "undo");
});

test("in a lit-only or alternating game the marks are numbered, and a wrong press is refused", async (t) => {
  const page = await open(t);
  for (const only of ["lit", "lit,dark"]) {
    await page.getByLabel("Solve", { exact: true }).check();
    await paste(page, `# rules: --only ${only}\n111\n111\n111`);
    const moves = await agreed(page);
    for (const [turn, place] of moves.entries()) {
      const numbers = await cell(page, place).locator(".symbol").getAttribute("data-text");
      assert.ok(numbers?.split(", ").includes(`${turn + 1}`), `${only}: ${place} has ${numbers}`);
    }
    await play(page, moves.slice(0, 1));
    await page
      .locator(`.cell[data-paint="${only === "lit" ? 0 : 1}"]`)
      .first()
      .click();
    await says(page, "notice", "does not work now");
    await play(page, moves.slice(1));
    await says(page, "headline", `Solved in ${moves.length} presses`);
  }
});

test("a grid with its own wiring is solved, played and shared", async (t) => {
  const page = await open(t);
  await paste(
    page,
    'lights = [[1, 1, 0], [1, 1, 0], [0, 0, 0]]\n[buttons]\n"1,1" = [[1, 1], [1, 2], [2, 1], [2, 2]]',
  );
  assert.deepEqual(await agreed(page), [[1, 1]]);
  await addressed(page, /buttons=/);
  await page.reload();
  await play(page, [[1, 1]]);
  await says(page, "headline", "Solved in 1 press");
});

test("levers and graphs are a row of lights with named buttons", async (t) => {
  const page = await open(t);
  const levers = 'lights = [1, 1, 0]\n[buttons]\n"<b>left" = [1, 3]\nright = [2, 3]\nidle = [3]';
  for (const [text, format, names] of [
    [levers, "", ["<b>left", "right"]],
    ["ann -- bo\nbo -- cy\ncy -- di", "edges", ["ann", "di"]],
  ] as const) {
    await page.getByLabel("Solve", { exact: true }).check();
    await paste(page, text);
    if (format) await click(page, format);
    await says(page, "headline", "2 presses");
    assert.deepEqual(await page.locator('.lever[data-presses="1"] .name').allTextContents(), names);
    assert.deepEqual(answerOf(await textOf(page, "command")).moves, names);
    await addressed(page, new RegExp(names[1]));
    await page.reload();
    await play(page, []);
    await click(page, "Hint");
    await says(page, "detail", `Press ${names[0]}, then 1 more`);
    for (const name of names) await page.locator(".lever .name", { hasText: name }).click();
    await says(page, "headline", "Solved in 2 presses");
  }
});
