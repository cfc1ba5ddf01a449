// The ES module, as a game would import it, beside the command.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { type Board, generate, hint, type Place, type Rules, read, solve } from "../dist/lightsout.js";
import { answerOf, shell } from "./command.js";

const BOARDS = new URL("../../boards/", import.meta.url);

test("every sample board gets the command's answer", () => {
  // Graphs need --from, and a picture needs a second file.
  const names = readdirSync(BOARDS).filter(
    (name) => /\.(txt|toml|json)$/.test(name) && name !== "picture.txt",
  );
  assert.ok(names.length > 30);
  for (const name of names) {
    const answer = solve(readFileSync(new URL(name, BOARDS), "utf8"));
    const printed = answerOf(`lightsout boards/${name}`);
    const moves = answer.names.length > 0 ? answer.names : answer.moves;
    const fixes = answer.fixes.map(({ place }) => place);
    assert.deepEqual(
      [answer.status, moves, fixes],
      [printed.status, printed.moves ?? [], printed.one_cell_fixes ?? []],
      name,
    );
  }
});

test("a seed makes the command's level, and hints win it in par", () => {
  const rules: Rules = { shape: "hex", states: 3 };
  const [level] = generate({ rows: 3, cols: 3 }, rules, { par: 7, seed: 5 });
  assert.ok(level);
  assert.equal(
    `# rules: --shape hex --states 3\n# level 1, par 7, seed 5\n${level.text}`,
    shell("lightsout generate --shape hex --states 3 --size 3 --presses 7 --seed 5"),
  );
  const moves: Place[] = [];
  for (
    let next = hint(level.cells, rules);
    next.kind === "press";
    next = hint(read(level.cells, rules, moves).cells, rules)
  ) {
    assert.deepEqual([next.remaining, next.isProven], [7 - moves.push(next.place), true]);
  }
  assert.deepEqual([moves.length, read(level.cells, rules, moves).isWon], [7, true]);
});

test("a pack has the command's levels, and each side reads the other's JSON", () => {
  const like = "lights = [0, 0, 0]\nstates = 3\n[buttons]\na = [1, 2]\nb = [2, 3]\nc = [3]";
  const packs: [Board, Rules, string][] = [
    [{ rows: 4, cols: 4 }, { game: "mini", broken: [[1, 2]] }, "generate --game mini --forbid 1,2"],
    [{ rows: 3, cols: 3 }, { game: "merlin" }, "generate --game merlin"],
    [{ rows: 3, cols: 3 }, { only: "lit" }, "generate --size 3 --only lit"],
    [
      { rows: 2, cols: 2 },
      { shape: "hex", symbols: ["3", "2", "1"], goal: 1 },
      "generate --size 2 --shape hex --symbols 3,2,1 --goal 2",
    ],
    [like, {}, `generate --like <(echo '${like}')`],
  ];
  for (const [board, rules, command] of packs) {
    const own = generate(board, rules, { par: [2, 4], count: 2, seed: 9 });
    const printed = shell(`lightsout ${command} --presses 2..4 --count 2 --seed 9 --format json`);
    const theirs = printed.trim().split("\n");
    assert.deepEqual(
      own.map(({ par }) => par),
      [2, 2, 3, 3, 4, 4],
    );
    for (const [at, { level, par, seed, moves, ...puzzle }] of own.entries()) {
      const saved = JSON.parse(theirs[at] ?? "");
      assert.deepEqual([level, par, seed, puzzle], [saved.level, saved.par, saved.seed, read(saved)]);
      assert.deepEqual([moves?.length, read(puzzle, {}, moves ?? []).isWon], [par, true]);
      assert.deepEqual(answerOf(`echo '${JSON.stringify(own[at])}' | lightsout`).moves, saved.moves);
    }
  }
});

test("a list of pars, with one solution each, gives the command's levels", () => {
  const own = generate({ rows: 4, cols: 4 }, {}, { pars: [3, 1, 2], oneSolution: true, seed: 4 });
  const printed = shell("lightsout generate --size 4 --presses 3,1,2 --one-solution --seed 4 --format json");
  const theirs = printed.trim().split("\n");
  assert.deepEqual(
    own.map(({ par }) => par),
    [3, 1, 2],
  );
  assert.deepEqual(
    own.map(({ cells }) => cells),
    theirs.map((line) => read(JSON.parse(line)).cells),
  );
});

test("lights keep their names", () => {
  const levers = "[lights]\nleft = true\nright = false\n[buttons]\npull = ['left']";
  assert.deepEqual(solve(levers).lightNames, ["left", "right"]);
  assert.deepEqual(solve(read(levers)).lightNames, ["left", "right"]);
});

test("without a seed, levels differ, and each tells its own", () => {
  const draw = (request = {}) => generate({ rows: 9, cols: 9 }, {}, request)[0];
  const first = draw();
  assert.notDeepEqual([draw(), draw()], [first, first]);
  assert.deepEqual(draw({ seed: first?.seed }), first);
});

test("what is left out of a text is noted", () => {
  const [text, note] = ["Level 3\nWB\nBW", 'read a 2x2 board; left out line 1, "Level 3"'];
  assert.deepEqual([read(text).note, solve(text).note, hint(text).note], [note, note, note]);
  assert.equal(read("WB\nBW").note, undefined);
});

test("each fix that is offered makes the board solvable", () => {
  const { status, fixes } = solve("10\n00", { states: 6 });
  assert.deepEqual([status, fixes.length], ["unsolvable", 4]);
  for (const { place, state } of fixes) {
    const cells = [
      [1, 0],
      [0, 0],
    ].map((states, row) => states.map((old, col) => (`${[row + 1, col + 1]}` === `${place}` ? state : old)));
    assert.equal(solve(cells, { states: 6 }).status, "optimal");
  }
});

test("a search that runs out of time gives bounds", () => {
  for (let timeLimit = 0.1; ; timeLimit *= 2) {
    const { status, lowerBound, presses } = solve({ rows: 159, cols: 159 }, { goal: "on" }, { timeLimit });
    assert.equal(status, "stopped");
    // A slow machine needs longer to find any solution.
    if (presses !== null) return assert.ok(lowerBound < presses);
  }
});

test("mistakes throw, and the module goes on working", () => {
  const mistakes: [Board, object, RegExp][] = [
    ["WB\nWV", {}, /line 2, column 2/],
    [[[0, 1], [1]], {}, /row 2 has 1 cell/],
    [[[0, 2]], {}, /2 is not one of the 2 states/],
    [[[0, 255]], {}, /write null for a hole/],
    [[[0, 0.5]], {}, /whole numbers/],
    [[[0, Number.NaN]], {}, /NaN/],
    [[], {}, /at least one row/],
    [{ rows: 1e6, cols: 1e6 }, {}, /too large/],
    ["W", { shap: "hex" }, /no field "shap" in the rules/],
    ["W", { states: -1 }, /states must be a whole number/],
    ["XO", {}, /in JavaScript: .*\{ text, on \}/],
    ["W", { shape: "ball" }, /shape: .*torus/],
    ["W", { goal: "of" }, /goal must be/],
  ];
  for (const [board, rules, message] of mistakes) assert.throws(() => solve(board, rules), message);
  assert.throws(() => solve("W", {}, { timeLimit: -1 }), /timeLimit/);
  assert.throws(() => generate({ rows: 5, cols: 5 }, {}, { par: 16 }), /impossible/);
  assert.deepEqual(solve("W").moves, [[1, 1]]);
});
