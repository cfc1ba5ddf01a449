// Pasting, which must never give another board in silence.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  addressed,
  agreed,
  click,
  enter,
  labels,
  lights,
  marks,
  open,
  paste,
  says,
  textOf,
} from "./browser.js";
import { answerOf } from "./command.js";

test("boards are pasted in any spelling, with their own rules", async (t) => {
  const page = await open(t);
  for (const text of [
    "[[1,0,1],[0,0,0],[1,0,1]]",
    "Level 3\n#.#\n...\n#.#",
    "1,0,1\n0,0,0\n1,0,1",
    "🟨⬛🟨\n⬛⬛⬛\n🟨⬛🟨",
  ]) {
    await click(page, "Lights Out");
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
    await click(page, "Lights Out");
    await paste(page, readFileSync(new URL(`../../boards/${name}.txt`, import.meta.url), "utf8"));
    assert.deepEqual(await agreed(page), answerOf(`lightsout boards/${name}.txt`).moves, name);
  }
});

test("the page says what it left out of a paste", async (t) => {
  const page = await open(t);
  await paste(page, "Level 3\nWB\nBW");
  await says(page, "notice", /Read a 2x2 board; left out line 1, "Level 3"/);
});

test("a bad paste gets a message and loses nothing, and text stays text", async (t) => {
  const page = await open(t);
  await marks(page);
  const cells = await labels(page);
  const refused: [string, RegExp][] = [
    ["WB\nW<img src=x>", /line 2.*<img src=x>/s],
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
  await addressed(page, /HOME/);
  await page.reload();
  await agreed(page);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a range of a sheet with empty margins can be had at its full size", async (t) => {
  const page = await open(t);
  await paste(page, ["\t\t\t\t", "\t1\t1\t\t", "\t1\t1\t\t", "\t\t\t\t", "\t\t\t\t", ""].join("\n"));
  await says(page, "notice", "Which size is it?");
  await click(page, "5×5");
  assert.equal(await lights(page), "00000/01100/01100/00000/00000");
});

test("a speaker's name before the first row is not dropped in silence", async (t) => {
  const page = await open(t);
  await paste(page, "Sam: 101\n000\n101");
  await says(page, "notice", 'Read a 2x3 board; left out line 1, "Sam: 101"');
});

test("a comment that only looks like rules keeps those that are set", async (t) => {
  const page = await open(t);
  await enter(page, "states", "3");
  await paste(page, "# rules: the usual ones\n101\n000\n101");
  await says(page, "notice", "the usual ones");
  assert.match(await textOf(page, "command"), /101 000 101.*--states 3/);
});

test("a picture and broken buttons stay for the same size, and a notice says when they go", async (t) => {
  const page = await open(t, "v=1&picture=10.01&broken=1-2&places=4&board=00.00");
  await paste(page, "11\n01");
  assert.match(await textOf(page, "command"), /WW BW.*--goal <.*--forbid 1,2/);
  await paste(page, "111\n010");
  await says(page, "notice", /removed the broken buttons and the goal’s picture/);
  assert.doesNotMatch(await textOf(page, "command"), /--goal|--forbid/);
});

test("symbols of the player's own get the question which one is lit", async (t) => {
  const page = await open(t);
  for (const [lit, dark] of [
    ["X", "O"],
    ["O", "X"],
    ["🐱", "👍🏽"],
    ["up ", "down "],
  ] as const) {
    await click(page, "Lights Out");
    await paste(page, "110\n000\n001".replaceAll("1", lit).replaceAll("0", dark));
    await says(page, "notice", "Which one is lit?");
    await click(page, lit.trim());
    assert.equal(await lights(page), "110/000/001");
  }
});

test("a flat run of cells gets a choice of sizes", async (t) => {
  const page = await open(t);
  await paste(page, "110000001");
  await click(page, "3×3");
  assert.equal(await lights(page), "110/000/001");
});

test("digits that fit a game's states are those states", async (t) => {
  const page = await open(t);
  for (const [game, text, choice, expected] of [
    ["Turning cubes", "0 1 2 3", "", "0123"],
    ["Turning cubes", "1 2 3 4", "Count from 1", "0123"],
    ["Turning cubes", "1 2 3 3", "Count from 0", "1233"],
    ["Hexagon arrows", "0 1\n2 3 4\n5 0", "", "01/234/50"],
    ["Lights Out 2000", "123\n321", "Count from 1", "012/210"],
  ] as const) {
    await click(page, game);
    const states = await page.locator("#states").inputValue();
    await paste(page, text);
    assert.doesNotMatch(await textOf(page, "notice"), /Set \d/);
    if (choice) await click(page, choice);
    assert.deepEqual([await lights(page), await page.locator("#states").inputValue()], [expected, states]);
  }
});

test("the symbols that it asks about are cells, and not rows or a sentence's letters", async (t) => {
  const page = await open(t);
  await paste(page, "10101\n00000\n10101\n00000\n10101 any idea?");
  assert.equal(await page.locator("#notice button").count(), 0);
  for (const [lit, dark] of [
    ["🟡", "⚫"],
    ["🟩", "⬛"],
    ["X", "O"],
  ] as const) {
    await paste(
      page,
      `Please tell me the next three steps here\n${"110\n000\n001".replaceAll("1", lit).replaceAll("0", dark)}`,
    );
    await click(page, lit);
    assert.equal(await lights(page), "110/000/001");
  }
  await paste(page, "✓\t\t✓\n\t✓\t\n✓\t\t");
  await click(page, "✓");
  assert.equal(await lights(page), "101/010/100");
  await enter(page, "states", "3");
  await paste(page, "🟥🟩🟦\n🟥🟥🟦");
  await click(page, "🟦 🟥 🟩");
  assert.equal(await lights(page), "120/110");
});

test("the page's own link is opened", async (t) => {
  const page = await open(t);
  await paste(page, "https://example.org/lightsout.html#v=1&shape=torus&places=4&board=10.01");
  await addressed(page, /shape=torus&places=4&board=10.01/);
});

test("a goal may raise the states, but brings no other rules and no holes", async (t) => {
  const page = await open(t, "v=1&picture=000.000&places=6&board=110.010");
  await page.getByRole("radio", { name: "Goal" }).check();
  for (const [text, message] of [
    ["# rules: --wrap\n101\n010", "rules that the board has not"],
    ["1_1\n010", "hole"],
  ] as const) {
    await paste(page, text);
    await says(page, "notice", message);
  }
  await paste(page, "012\n210");
  await click(page, "Set 3 states");
  await addressed(page, /states=3&picture=012.210&places=6&board=110.010/);
});
