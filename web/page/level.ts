// A board with its rules, and the edits that the page can make to one.
//
// An edit gives a new level and leaves the old as it was, so that it can be undone.

import { type Cells, type Goal, type Place, type Rules, read, type Shape } from "../module/api.js";

/** The most rows or columns that the page draws. */
const MAX_SIDE = 64;
/** The most lights or buttons, where the buttons have names. */
export const MAX_NAMED = 500;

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

/** Levers and graphs: one row of lights, and buttons that stand apart from them. */
export function hasNamedButtons({ buttons }: Rules): boolean {
  return buttons?.[0]?.name !== undefined;
}

export function checkSize({ cells, rules }: Level): void {
  const [extent, most, what] = hasNamedButtons(rules)
    ? [rules.buttons?.length ?? 0, MAX_NAMED, "lights and buttons"]
    : [cells.length, MAX_SIDE, "rows and columns"];
  if (Math.max(extent, widthOf(cells)) > most)
    throw new Error(`this page takes up to ${most} ${what}; the lightsout command takes more`);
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

/** Gives how often any place is among these. */
export function countPlaces(places: Place[]): (place: Place) => number {
  const counts = new Map<string, number>();
  for (const place of places) counts.set(`${place}`, (counts.get(`${place}`) ?? 0) + 1);
  return (place) => counts.get(`${place}`) ?? 0;
}

export function cellAt(cells: Cells, [row, col]: Place): number | null | undefined {
  return cells[row - 1]?.[col - 1];
}

function mapCells(cells: Cells, change: (state: number | null, place: Place) => number | null): Cells {
  return cells.map((states, row) => states.map((state, col) => change(state, [row + 1, col + 1])));
}

/** Brings the cells, the goal and the broken buttons into line with each other. */
export function fit({ cells, rules }: Level): Level {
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

function darkened(cells: Cells): Cells {
  return mapCells(cells, (state) => (state === null ? null : 0));
}

/** The level without whatever this tool sets. */
export function cleared(level: Level, tool: Tool): Level {
  const { cells, rules } = level;
  if (tool === "lights") return { cells: darkened(cells), rules };
  if (tool === "goal") return withGoal(level, "picture");
  if (tool === "broken") return { cells, rules: { ...rules, broken: undefined } };
  const whole = outline(rules, ...sizeOf(level));
  const filled = mapCells(cells, (state, place) => state ?? (cellAt(whole, place) === null ? null : 0));
  return fit({ cells: filled, rules });
}

/** A dark board, with only the holes that its shape has. */
function outline({ shape }: Rules, rows: number, cols: number): Cells {
  return read({ rows, cols }, { shape }).cells;
}

/** The holes that the player made, and not those around a cube's faces. */
export function holesOf(level: Level): Place[] {
  const whole = level.rules.shape === "cube" ? outline(level.rules, ...sizeOf(level)) : [];
  const places = level.cells.flatMap((states, row) => states.map((_, col): Place => [row + 1, col + 1]));
  return places.filter((place) => cellAt(level.cells, place) === null && cellAt(whole, place) !== null);
}

/** The rules for a new board, with no broken buttons and an empty picture. */
function undrawn(rules: Rules): Rules {
  return { ...rules, broken: undefined, goal: Array.isArray(rules.goal) ? [] : rules.goal };
}

/** A rectangle keeps the cells that still fit. */
export function resized({ cells, rules }: Level, rows: number, cols: number): Level {
  const kept = (dark: number | null, place: Place): number | null => {
    const state = cellAt(cells, place);
    return state === undefined || hasSide(rules.shape) ? dark : state;
  };
  const keptRules = hasSide(rules.shape) ? undrawn(rules) : rules;
  return fit({ cells: mapCells(outline(rules, rows, cols), kept), rules: keptRules });
}

export function withShape(level: Level, shape: Shape): Level {
  const rules = { ...level.rules, shape };
  if (hasSide(shape)) return resized({ cells: [], rules: { ...rules, pattern: undefined } }, 3, 3);
  return hasSide(level.rules.shape)
    ? resized({ cells: [], rules: undrawn(rules) }, 5, 5)
    : { ...level, rules };
}

export function withStates({ cells, rules }: Level, states: number): Level {
  // "All on" stays that, whatever the highest state is.
  const goal = rules.goal === statesOf(rules) - 1 ? "on" : rules.goal;
  return fit({ cells, rules: { ...rules, states, goal, symbols: undefined } });
}

export function withGoal(level: Level, goal: Goal | "picture"): Level {
  return { ...level, rules: { ...level.rules, goal: goal === "picture" ? darkened(level.cells) : goal } };
}

/** The level with `picture` as its goal, which must be laid out as the board is. */
export function withPicture({ cells, rules }: Level, picture: Cells): Level {
  const [board, goal] = [cells, picture].map((rows) => `${rows.map((row) => row.length)}`);
  if (board !== goal)
    throw new Error("a goal must have the board’s size. To replace the board, choose Lights first.");
  const gaps = mapCells(picture, (state, place) => Number(state === null && cellAt(cells, place) !== null));
  if (gaps.flat().includes(1))
    throw new Error("a goal may have a hole only where the board has one. Make it with Holes first.");
  read(picture, { shape: rules.shape, states: statesOf(rules) });
  return fit({ cells, rules: { ...rules, goal: picture } });
}
