// The solver for JavaScript. Rows and columns count from 1, and a mistake throws an `Error`.
//
// Invariant: every function runs to its end on the caller's thread, so a long search belongs in a worker.

import * as wasm from "../target/bindings/lightsout_web.js";

/** A state from 0 for each place, row by row, or `null` for a hole. */
export type Cells = (number | null)[][];
export type Place = [row: number, col: number];
/** Cells; text in any spelling that the command reads; or the size of a dark board. */
export type Board = Cells | string | { rows: number; cols: number };
export type Shape = "flat" | "cylinder" | "mobius" | "torus" | "klein" | "projective" | "hex" | "cube";
/** Every light off, on, alike or in one state; or a picture. */
export type Goal = "off" | "on" | "same" | number | Cells;

/** What is left out is as in the classic game, unless the board's text says. */
export interface Rules {
  shape?: Shape | undefined;
  /** `plus`, `x`, `square`, `row-col`, `knight`, or a mask such as `010/101/010`. */
  pattern?: string | undefined;
  /** From 2 to 64. */
  states?: number | undefined;
  /** How text writes each state. */
  symbols?: string[] | undefined;
  goal?: Goal | undefined;
  /** Buttons that cannot be pressed. */
  broken?: Place[] | undefined;
}

export interface Limits {
  /** In seconds: 60 by default, and 0 for none. */
  timeLimit?: number;
}

export interface Request extends Limits {
  /** Exactly how many presses the best solution takes. Without it, any solvable board may come. */
  par?: number;
  /** How many different levels; 1 by default. */
  count?: number;
  /** The same seed gives the same levels as the command does. */
  seed?: number;
  /** Whether to leave out rotations and mirror images. */
  unique?: boolean;
}

export interface Noted {
  /** If the board was text: what was left out of it, or may have been meant another way. */
  note?: string;
}

export interface Puzzle extends Noted {
  cells: Cells;
  /** Those that differ from the classic game's. */
  rules: Rules;
  /** If so, `cells` and `rules` are not all of it, and only the text that it came from is. */
  hasOwnWiring: boolean;
  /** The cells as the command prints them. */
  text: string;
  isWon: boolean;
}

export interface Answer extends Noted {
  /** Only `optimal` is proven to be the fewest. `stopped` means that time ran out. */
  status: "optimal" | "stopped" | "unsolvable";
  /** Of the best solution found, if any. */
  presses: number | null;
  /** No solution has fewer presses. */
  lowerBound: number;
  /** The same as `presses`, unless buttons have costs. */
  cost: number | null;
  /** In reading order. A button that is pressed twice is there twice. */
  moves: Place[];
  /** The same moves, if the buttons have names. */
  names: string[];
  /** If it is unsolvable: cells of which at least one must change. */
  witness: Place[];
  /** If it is unsolvable: each change of a single cell that would make it solvable. */
  fixes: { place: Place; state: number }[];
}

export type Hint =
  | { kind: "press"; place: Place; remaining: number; isProven: boolean }
  | { kind: "won" }
  | { kind: "unsolvable" }
  /** Time ran out before any solution was found. */
  | { kind: "unknown" };

function call<Reply>(work: (json: string) => string, fields: object): Reply {
  // JSON would turn these into null, which is a hole.
  const refuseNonNumbers = (_key: string, value: unknown): unknown => {
    if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${value} is not allowed here`);
    return value;
  };
  return JSON.parse(work(JSON.stringify(fields, refuseNonNumbers))) as Reply;
}

/** The fewest presses that win. */
export function solve(board: Board, rules: Rules = {}, limits: Limits = {}): Answer {
  return call(wasm.solve, { ...limits, board, rules });
}

/** The next press. Following proven hints wins in the fewest presses. */
export function hint(board: Board, rules: Rules = {}, limits: Limits = {}): Hint & Noted {
  return call(wasm.hint, { ...limits, board, rules });
}

/** Levels with the size and holes of `like`. There are fewer than were asked for if time runs out. */
export function generate(like: Board, rules: Rules = {}, request: Request = {}): Puzzle[] {
  return call(wasm.generate, { ...request, board: like, rules });
}

/** The board and its rules, after pressing any `moves`. This never searches. */
export function read(board: Board, rules: Rules = {}, moves: Place[] = []): Puzzle {
  return call(wasm.read, { board, rules, moves });
}
