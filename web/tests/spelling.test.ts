// A level's link and its command, on random levels that are awkward to spell.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { type Cells, type Place, type Rules, read, type Shape, solve } from "../module/api.js";
import { commandFor } from "../page/command.js";
import type { Level } from "../page/level.js";
import { readLink, writeLink } from "../page/link.js";
import { initSync } from "../target/bindings/lightsout_web.js";
import { answerOf } from "./command.js";

initSync({ module: readFileSync(new URL("../target/bindings/lightsout_web_bg.wasm", import.meta.url)) });

let seed = 1;

function pick<Item>(...items: Item[]): Item {
  seed = (seed * 48271) % 2147483647;
  return items[seed % items.length] as Item;
}

function randomLevel(): Level {
  const shape = pick<Shape>("flat", "flat", "flat", "torus", "mobius", "hex", "cube");
  const symbols = pick(
    undefined,
    undefined,
    undefined,
    ["1", "2", "3"],
    ["on", "off"],
    ["12", "3", "6", "9"],
    ["'", "$x", "é"],
  );
  const states = symbols?.length ?? pick(2, 2, 2, 3, 12, 64);
  const [side, hasHoles] = [pick(1, 2), pick(false, false, true)];
  const size =
    shape === "hex" || shape === "cube"
      ? { rows: side, cols: side }
      : { rows: pick(1, 2, 3), cols: pick(1, 2, 3, 9) };
  const state = (): number => pick(0, 1, 2, 3, 11, states - 1) % states;
  const fill = (like: Cells): Cells => like.map((row) => row.map((old) => (old === null ? null : state())));
  const outline = read(size, { shape }).cells.map((row, at) =>
    row.map((old, col) => (hasHoles && at + col > 1 ? pick(old, old, null) : old)),
  );
  const broken: Place[] = shape === "cube" ? [] : pick([], [[1, 1]]);
  const rules: Rules = {
    shape,
    states,
    symbols,
    broken,
    goal: pick<Rules["goal"]>(0, state(), "same", fill(outline)),
  };
  const { cells, rules: inFull } = read(fill(outline), rules);
  return { cells, rules: inFull };
}

test("the link gives the level back, and the command solves the same puzzle", () => {
  for (let round = 0; round < Number(process.env.ROUNDS ?? 200); round++) {
    const level = randomLevel();
    const linked = readLink(writeLink({ level, moves: [], isPlaying: false })).level;
    assert.deepEqual(read(linked.cells, linked.rules), read(level.cells, level.rules));
    const { status, moves, fixes } = solve(level.cells, level.rules);
    const printed = answerOf(commandFor(level));
    assert.deepEqual(
      [printed.status, printed.moves ?? [], printed.one_cell_fixes ?? []],
      [status, moves, fixes.map(({ place }) => place)],
      commandFor(level),
    );
  }
});
