// The page's address, which holds all that a reload or a friend needs.
//
// Invariant: a link that is cut short or altered is refused, and never read as another board. So the
// board comes last, after the number of its places.

import type { Button, Cells, Goal, Only, Place, Rules, Shape } from "../module/api.js";
import type { Level } from "./level.js";

export interface Scene {
  level: Level;
  /** The presses made in play. They are kept, unseen, while the solution is shown. */
  moves: Place[];
  isPlaying: boolean;
}

const VERSION = "1";
/** A character for each state. A hole is `_`, and rows have `.` between them. */
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-*";
const KEYS = [
  "v",
  "shape",
  "pattern",
  "states",
  "symbols",
  "goal",
  "picture",
  "broken",
  "only",
  "buttons",
  "names",
  "play",
  "paused",
  "places",
  "board",
] as const;
type Key = (typeof KEYS)[number];

function writeCells(cells: Cells): string {
  return cells.map((row) => row.map((state) => (state === null ? "_" : DIGITS[state])).join("")).join(".");
}

function readCells(text: string): Cells {
  const state = (digit: string): number | null => {
    if (digit === "_") return null;
    if (!DIGITS.includes(digit)) throw new Error(`“${digit}” is not a cell`);
    return DIGITS.indexOf(digit);
  };
  return text.split(".").map((row) => [...row].map(state));
}

function writePlaces(places: Place[]): string {
  return places.map((place) => place.join("-")).join(".");
}

function readPlaces(text: string): Place[] {
  const place = (pair: string): Place => {
    const [row = "", ...col] = pair.split("-");
    return [readNumber(row), readNumber(col.join("-"))];
  };
  return text === "" ? [] : text.split(".").map(place);
}

function readNumber(text: string): number {
  if (!/^\d{1,6}$/.test(text)) throw new Error(`“${text.slice(0, 20)}” is not a number`);
  return Number(text);
}

/** The part of the address after the `#`. */
export function writeLink({ level: { cells, rules }, moves, isPlaying }: Scene): string {
  const { goal } = rules;
  const values: Record<Key, string | number | undefined> = {
    v: VERSION,
    shape: rules.shape,
    pattern: rules.pattern,
    states: rules.states,
    symbols: rules.symbols?.join(","),
    goal: Array.isArray(goal) ? undefined : goal,
    picture: Array.isArray(goal) ? writeCells(goal) : undefined,
    broken: rules.broken?.length ? writePlaces(rules.broken) : undefined,
    only: rules.only,
    buttons: rules.buttons && JSON.stringify(rules.buttons),
    names: rules.lightNames && JSON.stringify(rules.lightNames),
    play: isPlaying ? writePlaces(moves) : undefined,
    paused: !isPlaying && moves.length > 0 ? writePlaces(moves) : undefined,
    places: cells.flat().length,
    board: writeCells(cells),
  };
  const given = KEYS.filter((key) => values[key] !== undefined);
  return new URLSearchParams(given.map((key) => [key, String(values[key])])).toString();
}

/** This checks only the spelling. Whether the rules make sense is for the library to say. */
export function readLink(link: string): Scene {
  const fields = new URLSearchParams(link);
  for (const key of fields.keys()) {
    if (!KEYS.some((known) => known === key))
      throw new Error(`it has an unknown part, “${key.slice(0, 20)}”`);
    if (fields.getAll(key).length > 1) throw new Error(`it gives “${key}” twice`);
  }
  const field = <Value>(key: Key, parse: (text: string) => Value): Value | undefined => {
    const text = fields.get(key);
    return text === null ? undefined : parse(text);
  };
  const cells = field("board", readCells);
  if (!cells || cells.flat().length !== field("places", readNumber)) throw new Error("part of it is missing");
  if (fields.get("v") !== VERSION) throw new Error("it was made by another version of this page");
  const rules: Rules = {
    shape: field("shape", (name) => name as Shape),
    pattern: field("pattern", String),
    states: field("states", readNumber),
    symbols: field("symbols", (list) => list.split(",")),
    goal:
      field("picture", readCells) ??
      field("goal", (goal) => (/^\d/.test(goal) ? readNumber(goal) : (goal as Goal))),
    broken: field("broken", readPlaces),
    only: field("only", (name) => name as Only),
    buttons: field("buttons", (json) => JSON.parse(json) as Button[]),
    lightNames: field("names", (json) => JSON.parse(json) as string[]),
  };
  const moves = field("play", readPlaces) ?? field("paused", readPlaces) ?? [];
  return { level: { cells, rules }, moves, isPlaying: fields.has("play") };
}
