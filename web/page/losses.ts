// What a change takes from the puzzle, worked out from the scene before and the scene after.
//
// A part is named exactly when one of its facts no longer holds and the player did not ask
// to change it. No control words a loss for itself.

import type { Cells } from "../module/api.js";
import { leversOf } from "./editor/wiring.js";
import { hasNamedButtons, holesOf, type Level, sizeOf, statesOf } from "./level.js";
import type { Scene } from "./link.js";

function litCells(cells: Cells): string[] {
  return cells.flatMap((states, row) =>
    states.flatMap((state, col) => (state ? [`${row},${col}=${state}`] : [])),
  );
}

function leversIn(level: Level): ReturnType<typeof leversOf> {
  return hasNamedButtons(level.rules) ? leversOf(level) : [];
}

/** Each part of a puzzle has a name for the notice, and a list of the facts that make it up. */
const PARTS = {
  size: ["the size", (level) => [`${sizeOf(level)}`]],
  lights: ["the starting board", ({ cells }) => litCells(cells)],
  holes: ["the holes", (level) => holesOf(level).map(String)],
  broken: ["the broken buttons", ({ rules }) => rules.broken?.map(String) ?? []],
  goal: ["the goal", ({ rules: { goal = 0 } }) => [Array.isArray(goal) ? "picture" : `${goal}`]],
  picture: ["the goal’s picture", ({ rules: { goal } }) => (Array.isArray(goal) ? litCells(goal) : [])],
  states: ["the number of states", ({ rules }) => [`${statesOf(rules)}`]],
  symbols: ["the symbols", ({ rules }) => rules.symbols?.map((symbol, at) => `${at}=${symbol}`) ?? []],
  shape: ["the shape", ({ rules }) => [rules.shape ?? "flat"]],
  pattern: [
    "what a press does",
    ({ rules }) => [
      hasNamedButtons(rules) ? "levers" : JSON.stringify(rules.buttons ?? rules.pattern ?? "plus"),
    ],
  ],
  only: ["when a button works", ({ rules }) => [rules.only ?? "always"]],
  names: [
    "the names of the things",
    ({ rules }) => rules.lightNames?.map((name, at) => `${at}=${name}`) ?? [],
  ],
  levers: ["the levers", (level) => leversIn(level).map(({ name }) => name)],
  turns: [
    "what the levers turn",
    (level) =>
      leversIn(level).flatMap(({ name, turns }) => litCells([turns]).map((turn) => `${turn} ${name}`)),
  ],
  bothWays: ["“both ways”", (level) => leversIn(level).flatMap((it) => (it.isBothWays ? [it.name] : []))],
  costs: [
    "the costs",
    (level) => leversIn(level).flatMap((it) => (it.cost === 1 ? [] : [`${it.cost} ${it.name}`])),
  ],
} satisfies Record<string, [name: string, facts: (level: Level) => string[]]>;

export type Part = keyof typeof PARTS;

/** The parts that go when a lever is removed, and that are kept under its name. */
export const LEVER_PARTS: Part[] = ["levers", "turns", "bothWays", "costs"];

const list = new Intl.ListFormat("en-GB");

/** The notice for a change in which the player `asked` to change only those parts. It may be empty. */
export function losses(before: Scene, after: Scene, asked: Part[]): string {
  const [changed, removed]: [string[], string[]] = [[], []];
  for (const [part, [name, factsOf]] of Object.entries(PARTS)) {
    if (asked.some((each) => each === part)) continue;
    const kept = new Set(factsOf(after.level));
    const verb = kept.size > 0 || part === "lights" ? changed : removed;
    if (factsOf(before.level).some((fact) => !kept.has(fact))) verb.push(name);
  }
  const hasEnded = before.moves.some((move, at) => `${move}` !== `${after.moves[at]}`);
  const effects = [
    hasEnded && "ended the game that you were playing",
    changed.length > 0 && `changed ${list.format(changed)}`,
    removed.length > 0 && `removed ${list.format(removed)}`,
  ].filter(Boolean);
  return effects.length > 0 ? `That also ${effects.join(", and ")}. Undo takes it back.` : "";
}
