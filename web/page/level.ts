// A board with its rules, and the edits that the page can make to one.
//
// Invariant: an edit gives a new level and leaves the old as it was, so that it can be undone.

import { type Cells, type Goal, type Place, type Rules, read, type Shape } from "../module/api.js";

/** The most rows or columns that the page draws. */
export const MAX_SIDE = 64;

export interface Level {
  cells: Cells;
  rules: Rules;
}

/** What a tap changes while a board is being copied. */
export type Tool = "lights" | "holes" | "broken" | "goal";

export function statesOf({ states, symbols }: Rules): number {
  return states ?? symbols?.length ?? 2;
}

/** A hexagon or a cube has a side, in place of rows and columns. */
export function hasSide(shape: Shape | undefined): boolean {
  return shape === "hex" || shape === "cube";
}

export function widthOf(cells: Cells): number {
  return cells.reduce((most, row) => Math.max(most, row.length), 0);
}

/** The rows and the columns, or the side twice. */
export function sizeOf({ cells, rules }: Level): [number, number] {
  if (!hasSide(rules.shape)) return [cells.length, widthOf(cells)];
  const side = rules.shape === "cube" ? cells.length / 3 : Math.ceil(cells.length / 2);
  return [side, side];
}

export function maxSideOf(shape: Shape | undefined): number {
  return MAX_SIDE / (shape === "cube" ? 4 : shape === "hex" ? 2 : 1);
}

export function isAt([row, col]: Place): (other: Place) => boolean {
  return (other) => other[0] === row && other[1] === col;
}

export function cellAt(cells: Cells, [row, col]: Place): number | null | undefined {
  return cells[row - 1]?.[col - 1];
}

function mapCells(cells: Cells, change: (state: number | null, place: Place) => number | null): Cells {
  return cells.map((states, row) => states.map((state, col) => change(state, [row + 1, col + 1])));
}

/** Brings the cells, the goal and the broken buttons into line with each other. */
function fit({ cells, rules }: Level): Level {
  const highest = statesOf(rules) - 1;
  const clamp = (source: Cells): Cells =>
    mapCells(cells, (state, place) =>
      state === null ? null : Math.min(cellAt(source, place) ?? 0, highest),
    );
  let { goal } = rules;
  if (typeof goal === "number") goal = Math.min(goal, highest);
  if (Array.isArray(goal)) goal = clamp(goal);
  const broken = rules.broken?.filter((place) => typeof cellAt(cells, place) === "number");
  return { cells: clamp(cells), rules: { ...rules, goal, broken } };
}

export function tap({ cells, rules }: Level, tool: Tool, place: Place): Level {
  const change = (source: Cells, next: (state: number | null) => number | null): Cells =>
    mapCells(source, (state, at) => (isAt(place)(at) ? next(state) : state));
  const advance = (state: number | null): number | null =>
    state === null ? null : (state + 1) % statesOf(rules);
  if (tool === "holes") return fit({ cells: change(cells, (state) => (state === null ? 0 : null)), rules });
  if (tool === "goal" && Array.isArray(rules.goal))
    return { cells, rules: { ...rules, goal: change(rules.goal, advance) } };
  if (tool !== "broken") return { cells: change(cells, advance), rules };
  const broken = rules.broken ?? [];
  const others = broken.filter((at) => !isAt(place)(at));
  return fit({
    cells,
    rules: { ...rules, broken: others.length < broken.length ? others : [...broken, place] },
  });
}

export function cleared({ cells, rules }: Level): Level {
  return { cells: mapCells(cells, (state) => (state === null ? null : 0)), rules };
}

/** A rectangle keeps the cells that still fit. */
export function resized({ cells, rules }: Level, rows: number, cols: number): Level {
  const blank = read({ rows, cols }, { shape: rules.shape }).cells;
  const kept = (dark: number | null, place: Place): number | null => {
    const state = cellAt(cells, place);
    return state === undefined || hasSide(rules.shape) ? dark : state;
  };
  return fit({ cells: mapCells(blank, kept), rules });
}

export function withShape(level: Level, shape: Shape): Level {
  const rules = { ...level.rules, shape };
  if (hasSide(shape)) return resized({ cells: [], rules: { ...rules, pattern: undefined } }, 3, 3);
  return hasSide(level.rules.shape) ? resized({ cells: [], rules }, 5, 5) : { ...level, rules };
}

export function withStates({ cells, rules }: Level, states: number): Level {
  // "All on" stays that, whatever the highest state is.
  const goal = rules.goal === statesOf(rules) - 1 ? "on" : rules.goal;
  return fit({ cells, rules: { ...rules, states, goal, symbols: undefined } });
}

export function withGoal(level: Level, goal: Goal | "picture"): Level {
  return { ...level, rules: { ...level.rules, goal: goal === "picture" ? cleared(level).cells : goal } };
}
