// A lever puzzle as a player thinks of it: levers that turn things forward or back.

import { type Button, type Rules, read } from "../../module/api.js";
import { messageOf } from "../errors.js";
import { type Level, resized, statesOf, withStates } from "../level.js";

export interface Lever {
  name: string;
  /** For each thing, how far it is turned: negative for back, and 0 for not at all. */
  turns: number[];
  isBothWays: boolean;
  cost: number;
}

export const EXAMPLE_LEVERS: Level = {
  cells: [[1, 1, 3]],
  rules: {
    symbols: ["north", "east", "south", "west"],
    lightNames: ["fox", "owl", "stag"],
    buttons: [
      { name: "left", lights: [1, 2] },
      { name: "middle", lights: [1, 2, 3] },

      { name: "right", lights: [2, 3] },
    ],
  },
};

export function nameOfLight(light: number, { lightNames }: Rules): string {
  return lightNames?.[light - 1] ?? String(light);
}

/** The library keeps a step of −1 as one less than the states. This gives the shorter way round. */
export function signed(step: number, states: number): number {
  return 2 * step > states ? step - states : step;
}

export function describeTurn(turn: number): string {
  return `${Math.abs(turn)} ${turn < 0 ? "back" : "forward"}`;
}

/** A button, and one after it that undoes it under the name `… (back)`, are one lever. */
export function leversOf({ cells, rules }: Level): Lever[] {
  const [levers, states] = [[] as Lever[], statesOf(rules)];
  for (const { name = "", lights, steps, cost = 1 } of rules.buttons ?? []) {
    const turns = Array<number>(cells[0]?.length ?? 0).fill(0);
    for (const [at, light] of lights.entries()) turns[light - 1] = signed(steps?.[at] ?? 1, states);
    const last = levers.at(-1);
    const isPaired = last && !last.isBothWays && name === `${last.name} (back)` && cost === last.cost;
    if (isPaired && last.turns.every((turn, at) => (turn + (turns[at] ?? 0)) % states === 0))
      last.isBothWays = true;
    else levers.push({ name, turns, isBothWays: false, cost });
  }
  return levers;
}

function buttonsOf({ name, turns, isBothWays, cost }: Lever): Button[] {
  const lights = turns.flatMap((turn, at) => (turn === 0 ? [] : [at + 1]));
  const steps = turns.filter((turn) => turn !== 0);
  const back = { name: `${name} (back)`, lights, steps: steps.map((step) => -step), cost };
  return [{ name, lights, steps, cost }, ...(isBothWays ? [back] : [])];
}

function checkNames(names: string[], what: string): void {
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined) throw new Error(`Two ${what} would be called “${twice}”. Give each its own name.`);
}

/** The first of `${stem}n`, from n = `number` up, that is not `taken`. */
function freeName(stem: string, number: number, taken: string[]): string {
  return taken.includes(stem + number) ? freeName(stem, number + 1, taken) : stem + number;
}

function withLevers({ cells, rules }: Level, levers: Lever[]): Level {
  const buttons = levers.flatMap(buttonsOf);
  checkNames(
    buttons.map(({ name = "" }) => name),
    "levers",
  );
  return { cells, rules: { ...rules, buttons } };
}

export function withLever(level: Level, index: number, change: (lever: Lever) => Partial<Lever>): Level {
  return withLevers(
    level,
    leversOf(level).map((lever, at) => (at === index ? { ...lever, ...change(lever) } : lever)),
  );
}

export function withoutLever(level: Level, index: number): Level {
  if (leversOf(level).length === 1) throw new Error("A puzzle needs at least one lever.");
  return withLevers(level, leversOf(level).toSpliced(index, 1));
}

/** A new lever turns the thing of its own number, if there is one. */
export function withLeverCount(level: Level, count: number): Level {
  const levers = leversOf(level).slice(0, count);
  for (let at = levers.length; at < count; at++) {
    const name = freeName(
      "lever ",
      at + 1,
      levers.map(({ name }) => name),
    );
    const turns = level.cells[0]?.map((_, thing) => Number(thing === at)) ?? [];
    levers.push({ name, turns, isBothWays: false, cost: 1 });
  }
  return withLevers(level, levers);
}

export function withThingCount(level: Level, count: number): Level {
  const lightNames = level.rules.lightNames?.slice(0, count);
  while (lightNames && lightNames.length < count)
    lightNames.push(freeName("", lightNames.length + 1, lightNames));
  const levers = leversOf(level).map((lever) => ({ ...lever, turns: lever.turns.slice(0, count) }));
  return withLevers(resized({ ...level, rules: { ...level.rules, lightNames } }, 1, count), levers);
}

export function withThingName({ cells, rules }: Level, index: number, name: string): Level {
  const lightNames =
    cells[0]?.map((_, at) => (at === index ? name || `${at + 1}` : nameOfLight(at + 1, rules))) ?? [];
  checkNames(lightNames, "things");
  return { cells, rules: { ...rules, lightNames } };
}

/** With two positions, back is the same as forward. */
export function withPositions(level: Level, states: number, symbols?: string[]): Level {
  const levers = leversOf(level).map((lever) => ({ ...lever, isBothWays: lever.isBothWays && states > 2 }));
  const { cells, rules } = withLevers(withStates(level, states), levers);
  return { cells, rules: { ...rules, symbols } };
}

/** With a comma in `text`, only commas separate. A name must be one word, so its spaces become hyphens. */
export function withPositionNames(level: Level, text: string): Level {
  if (!text) return withPositions(level, statesOf(level.rules));
  const names = text.split(text.includes(",") ? "," : /\s+/).map((name) => name.trim().replace(/\s+/g, "-"));
  const symbols = names.filter(Boolean);
  try {
    read([[0]], { symbols });
  } catch (error) {
    throw new Error(`Position names: ${messageOf(error)}`);
  }
  return withPositions(level, symbols.length, symbols);
}

/** The things that no lever turns, by their numbers from 1. */
export function unturnedThings({ cells, rules }: Level): number[] {
  const turned = new Set(rules.buttons?.flatMap(({ lights }) => lights));
  return cells[0]?.map((_, at) => at + 1).filter((thing) => !turned.has(thing)) ?? [];
}
