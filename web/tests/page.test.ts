// The page, driven as a player drives it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import type { Page } from "playwright-core";
import type { Place } from "../dist/lightsout.js";
import { cell, click, enter, labels, marks, open, paste, says, textOf } from "./browser.js";
import { PAGE } from "./chromium.js";
import { answerOf, shell } from "./command.js";

const SHAPES = ["flat", "cylinder", "mobius", "torus", "klein", "projective", "hex", "cube"];
const GAMES = ["Classic", "Three colours", "All lights on", "Turning cubes", "Hexagon arrows", "Cube"];

/** Runs the command that the page shows, and gives the moves if both agree. */
async function agreed(page: Page): Promise<Place[]> {
  const [found, command] = [await marks(page), await textOf(page, "command")];
  const { status, moves = [] } = answerOf(command);
  assert.deepEqual(
    [found, (await textOf(page, "headline")) === "No solution"],
    [moves, status === "unsolvable"],
    command,
  );
  return found;
}

async function play(page: Page, moves: Place[]): Promise<void> {
  await page.getByLabel("Play").check();
  for (const place of moves) await cell(page, place).click();
}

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
  for (const game of GAMES) {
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
    await click(page, "Classic");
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
      const before = page.url();
      await click(page, "New level");
      await page.waitForURL((url) => url.href !== before);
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
  await says(page, "headline", "2 presses · par 12");
  const [cells, command] = [await labels(page), await textOf(page, "command")];
  await page.reload();
  for (const restored of [page, await open(t, new URL(page.url()).hash.slice(1))]) {
    await says(restored, "headline", "2 presses · par 12");
    assert.deepEqual([await labels(restored), await textOf(restored, "command")], [cells, command]);
  }
});

test("a damaged link gets a message and loses nothing", async (t) => {
  const page = await open(t);
  await click(page, "Three colours");
  await marks(page);
  const [good, cells] = [new URL(page.url()).hash.slice(1), await labels(page)];
  const cut = Array.from(good.slice(1), (_, at) => good.slice(0, at + 1));
  const altered = [
    ["v=1", "v=2"],
    ["states=3", "states=2"],
    ["states", "stats"],
    ["=11122", "=11!22"],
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
  assert.ok(fresh.url().endsWith("board=01.1"));
});

test("boards are pasted in any spelling, with their own rules", async (t) => {
  const page = await open(t);
  for (const text of [
    "[[1,0,1],[0,0,0],[1,0,1]]",
    "Level 3\n#.#\n...\n#.#",
    "1,0,1\n0,0,0\n1,0,1",
    "🟨⬛🟨\n⬛⬛⬛\n🟨⬛🟨",
  ]) {
    await click(page, "Classic");
    await paste(page, text);
    assert.deepEqual(
      await marks(page),
      [
        [1, 1],
        [1, 3],
        [3, 1],
        [3, 3],
      ],
      text,
    );
  }
  for (const name of [
    "hexagon",
    "clocks",
    "cube",
    "lopsided",
    "broken",
    "many-states",
    "row",
    "single",
    "dials",
  ]) {
    await click(page, "Classic");
    await paste(page, readFileSync(new URL(`../../boards/${name}.txt`, import.meta.url), "utf8"));
    assert.deepEqual(await agreed(page), answerOf(`lightsout boards/${name}.txt`).moves, name);
  }
});

test("the page says what it left out of a paste", async (t) => {
  const page = await open(t);
  await paste(page, "Level 3\nWB\nBW");
  await says(page, "notice", /read a 2x2 board; left out line 1, "Level 3"/);
});

test("a bad paste gets a message and loses nothing, and text stays text", async (t) => {
  const page = await open(t);
  await marks(page);
  const cells = await labels(page);
  const refused: [string, RegExp][] = [
    ["WB\nW<img src=x>", /line 2.*<img src=x>/s],
    ["[#.] (0,1) (1)", /own wiring/],
    [`${"W".repeat(65)}\n`.repeat(2), /up to 64 rows and columns/],
    ["", /not read/],
  ];
  for (const [text, message] of refused) {
    await paste(page, text);
    await says(page, "notice", message);
    assert.deepEqual([await labels(page), await page.locator("#text").inputValue()], [cells, text]);
  }
  await paste(page, "# rules: --symbols <b>,$HOME`id`,',-&= --goal -&=\n<b> $HOME`id`\n' <b>");
  await says(page, "board", "$HOME`id`");
  await page.reload();
  await agreed(page);
  assert.equal(await page.locator("img, b").count(), 0);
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
  await click(page, "Classic");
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
  assert.match(page.url(), /board=10001\.00000/);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").getAttribute("value"), "lights");
});

test("it passes axe and fits 360 pixels, in both themes and both modes", async (t) => {
  for (const colorScheme of ["light", "dark"] as const) {
    const page = await open(t, "", {
      colorScheme,
      viewport: { width: 360, height: 640 },
      hasTouch: true,
      isMobile: true,
    });
    await page.evaluate(axe.source);
    for (const [game, mode] of [
      ["Classic", "Play"],
      ["Hexagon arrows", "Solve"],
      ["Cube", "Solve"],
    ] as const) {
      await click(page, game);
      await page.getByLabel(mode, { exact: true }).check();
      await marks(page);
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
        [],
        `${game}, ${colorScheme}`,
      );
      const overflows = await page
        .locator("html, #plate")
        .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
      assert.deepEqual(overflows, [0, 0], game);
    }
  }
});
