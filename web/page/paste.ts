// A pasted text, read by the library under as many of the page's rules as fit it.

import { type Puzzle, type Rules, read, type Text } from "../module/api.js";
import { hasNamedButtons, type Level, statesOf, widthOf, withPicture } from "./level.js";

/** Far more than the largest board needs, and little enough to read at once. */
export const MAX_LENGTH = 200_000;

/** Where a text goes: in place of this level's board, or of its goal. */
export interface Target {
  level: Level;
  isGoal: boolean;
}

export interface Pasted {
  level: Level;
  /** What was read, and what was left out of the text. */
  remarks: string;
}

export function attempt<Result>(act: () => Result): Result | null {
  try {
    return act();
  } catch {
    return null;
  }
}

function isClassic(rules: Rules): boolean {
  return Object.values(rules).every((rule) => rule === undefined);
}

/** The rules without those that are drawn on one board. */
function generalRules({ broken: _, buttons: __, lightNames: ___, ...rules }: Rules): Rules {
  return Array.isArray(rules.goal) ? { ...rules, goal: undefined } : rules;
}

/** Reads under all of the level's rules if the board has its outline, and otherwise under the general ones. */
function readUnder(board: Text | Puzzle["cells"], { cells, rules }: Level): Puzzle {
  const outline = (rows: unknown[][]): string => `${rows.map((row) => row.length)}`;
  const inPlace = attempt(() => read(board, rules));
  return inPlace && outline(inPlace.cells) === outline(cells) ? inPlace : read(board, generalRules(rules));
}

/** Reads digits as the level's states, whatever its symbols are. The lowest digit is `first`. */
export function readDigits(text: Text, level: Level, first: number): Puzzle {
  const symbols = Array.from({ length: statesOf(level.rules) }, (_, state) => String(first + state));
  const { cells, note = `read a ${cells.length}x${widthOf(cells)} board` } = read(text, {
    shape: level.rules.shape,
    symbols,
  });
  return { ...readUnder(cells, level), note: `${note}. Its digits count from ${first}` };
}

export function readBoard(text: Text, level: Level): Puzzle {
  if (text.text.length > MAX_LENGTH) throw new Error("it is too long to be one board");
  const alone = attempt(() => read(text));
  if (alone && (isClassic(level.rules) || !isClassic(alone.rules))) return alone;
  try {
    return readUnder(text, level);
  } catch (error) {
    const [fromZero, fromOne] = [0, 1].map((first) => attempt(() => readDigits(text, level, first)));
    // A board with a 0 cannot count from 1. Otherwise the player is asked.
    const puzzle = fromOne ? null : (fromZero ?? alone);
    if (!puzzle) throw error;
    return puzzle;
  }
}

/** Puts a puzzle that was read from `text` into its place. */
export function placed(puzzle: Puzzle, { level, isGoal }: Target): Pasted {
  const { cells, rules, note } = puzzle;
  const what = hasNamedButtons(rules)
    ? `${widthOf(cells)} lights and ${rules.buttons?.length} buttons`
    : `a ${cells.length}x${widthOf(cells)} board`;
  const remarks = `${note ?? `read ${what}`}.`;
  if (!isGoal) return { level: puzzle, remarks };
  const own = read(level.cells, level.rules).rules;
  const isOwn = (rule: keyof Rules): boolean => JSON.stringify(rules[rule]) === JSON.stringify(own[rule]);
  if (!(Object.keys(rules) as (keyof Rules)[]).every((rule) => rule === "goal" || isOwn(rule)))
    throw new Error(
      "it has rules that the board has not. Leave them out, or choose Lights to replace the board.",
    );
  return { level: withPicture(level, cells), remarks: `${remarks} It is now the goal.` };
}
