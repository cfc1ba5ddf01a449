// No edit or paste changes the puzzle without saying so, and one Undo brings it back.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Button } from "../dist/lightsout.js";
import { assertInSight, cell, click, enter, lights, open, PHONE, paste, says, textOf } from "./browser.js";

/** The puzzle, as the fields of the page's address. */
async function fieldsOf(page: Page): Promise<URLSearchParams> {
  const pause = "new Promise((done) => setTimeout(() => setTimeout(done)))";
  return new URLSearchParams(await page.evaluate<string>(`${pause}.then(() => location.hash.slice(1))`));
}

/** The places in rows of digits that match `kind`, each with its digit. */
function placesIn(rows: string | null, kind: RegExp): string[] {
  const inRow = (row: string, at: number): string[] =>
    [...row.matchAll(kind)].map((it) => `${at} ${it.index} ${it}`);
  return (rows ?? "").split(".").flatMap(inRow);
}

/** What a player may lose, by the words that the notice must then have. It is read from the address alone. */
function belongings(fields: URLSearchParams): Record<string, string[]> {
  const buttons = JSON.parse(fields.get("buttons") ?? "[]") as Button[];
  const [backs, levers] = [true, false].map((isBack) =>
    buttons.filter(({ name }) => name?.endsWith("(back)") === isBack),
  );
  const states = Number(fields.get("states") ?? fields.get("symbols")?.split(",").length ?? 2);
  const turn = (step = 1): number => (step > states / 2 ? step - states : step);
  return {
    "starting board": placesIn(fields.get("board"), /[1-9]/g),
    holes: fields.get("shape") === "cube" ? [] : placesIn(fields.get("board"), /_/g),
    picture: placesIn(fields.get("picture"), /[1-9]/g),
    "broken buttons": fields.get("broken")?.split(".") ?? [],
    symbols: fields.get("symbols")?.split(",") ?? [],
    "number of states": [`${states}`],
    "the shape": [fields.get("shape") ?? ""],
    "both ways": backs?.map(({ name }) => `${name}`) ?? [],
    "levers turn":
      levers?.flatMap(({ name, lights, steps }) =>
        lights.map((light, at) => `${name} ${light} ${turn(steps?.[at])}`),
      ) ?? [],
  };
}

const LEVERS = `symbols = ["a", "b", "c", "d", "e"]\nlights = ["e", "b", "a"]\n[buttons]
p = { lights = [1, 2], steps = [2, -1] }\n"p (back)" = { lights = [1, 2], steps = [-2, 1] }\nq = [3]`;

test("under seeded random edits, whatever is lost is named, nothing else is, and one Undo restores it", async (t) => {
  const page = await open(t, "v=1&places=9&board=101.000.101");
  // The address is then written at once.
  await page.evaluate("{ const real = setTimeout; window.setTimeout = (act) => real(act); }");
  let seed = 1;
  const pick = <Item>(...items: Item[]): Item => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length] as Item;
  };
  const isOffered = (selector: string): Promise<boolean> => page.locator(selector).isVisible();
  const tapWith = (tool: string) => async (): Promise<void> => {
    if (!(await isOffered(`#${tool}-tool`))) return;
    await page.locator(`#${tool}-tool input`).check();
    await page
      .locator(".cell")
      .nth(pick(0, 1) % (await page.locator(".cell").count()))
      .click();
  };
  const select =
    (id: string, ...values: string[]) =>
    async (): Promise<unknown> =>
      (await isOffered(`#${id}`)) && page.locator(`#${id}`).selectOption(pick(...values));
  const type =
    (id: string, ...values: string[]) =>
    async (): Promise<unknown> =>
      (await isOffered(`#${id}`)) && enter(page, id, pick(...values));
  const pasteBoard = async (): Promise<void> => {
    await page.locator("#tool-lights").check();
    await paste(page, pick("101\n010\n111", "1_1\n011", "# rules: --symbols x,y,z\nxyz\nzzy", LEVERS));
  };
  const rules = ["symbols", "number of states", "the shape"];
  // Each action comes with what it is there to change.
  const actions: [() => Promise<unknown>, string[]][] = [
    [tapWith("lights"), ["starting board"]],
    [tapWith("holes"), ["holes"]],
    [tapWith("broken"), ["broken buttons"]],
    [tapWith("goal"), ["picture"]],
    [select("goal", "picture", "picture", "same"), []],
    [select("shape", "flat", "torus", "hex", "cube"), ["the shape"]],
    [type("states", "2", "3", "4"), ["number of states"]],
    [type("rows", "2", "3"), []],
    [type("cols", "2", "3", "4"), []],
    [pasteBoard, ["starting board"]],
    [
      () => click(page, pick("Merlin's Magic Square", "Turning cubes", "Levers and statues")),
      [...rules, "starting board"],
    ],
  ];
  const named = new Set<string>();
  for (let step = 0; step < 250; step++) {
    const [[act, asked], before] = [pick(...actions), await fieldsOf(page)];
    await act();
    const after = await fieldsOf(page);
    if (`${after}` === `${before}`) continue;
    const [notice, kept] = [await textOf(page, "notice"), belongings(after)];
    for (const [words, had] of Object.entries(belongings(before))) {
      const isLost = had.some((fact) => !kept[words]?.includes(fact));
      const isHidden = words === "holes" && [before, after].some((fields) => fields.get("shape") === "cube");
      if (asked.includes(words) || isHidden) continue;
      assert.equal(notice.includes(words), isLost, `${words} from ${before} to ${after}: ${notice}`);
      if (isLost) named.add(words);
    }
    await click(page, "Undo");
    assert.equal(`${await fieldsOf(page)}`, `${before}`);
    await page.keyboard.press("Control+y");
    assert.equal(`${await fieldsOf(page)}`, `${after}`);
  }
  assert.equal(named.size, 9, [...named].join());
});

test("a game keeps a board of its size, and choosing it again changes nothing", async (t) => {
  const page = await open(t, "", PHONE);
  await page.getByRole("radio", { name: "Holes" }).check();
  await cell(page, [1, 1]).click();
  const board = await lights(page);
  await click(page, "Lights Out 2000");
  assert.deepEqual([await lights(page), await page.locator("#tool-lights").isChecked()], [board, true]);
  await assertInSight(page, "#plate");
  await click(page, "Levers and statues");
  await enter(page, "cols", "5");
  await click(page, "Levers and statues");
  assert.equal(await page.locator(".cell").count(), 5);
});

test("Ctrl-Z takes back what was typed, and nothing more", async (t) => {
  const page = await open(t, "v=1&play=1-1&places=9&board=101.000.101");
  await says(page, "headline", "par 4");
  const board = await lights(page);
  for (const [id, isLeft] of [
    ["par", false],
    ["rows", false],
    ["rows", true],
  ] as const) {
    const [field, value] = [page.locator(`#${id}`), await page.locator(`#${id}`).inputValue()];
    await field.fill("77");
    if (isLeft) await field.blur();
    assert.equal(await field.inputValue(), "77");
    await page.keyboard.press("Control+z");
    assert.deepEqual([await field.inputValue(), await lights(page)], [value, board]);
  }
});

test("a new shape has no broken buttons, and a mask that has a name stays open", async (t) => {
  const page = await open(t, "v=1&broken=1-1&places=9&board=101.000.101");
  await page.locator("#pattern").selectOption("mask");
  await click(page, "The pressed cell");
  assert.ok(await page.locator("#mask-cells").isVisible());
  await page.locator("#shape").selectOption("hex");
  await says(page, "notice", "removed the broken buttons");
});
