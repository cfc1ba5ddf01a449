// The solver for JavaScript. Rows and columns count from 1, and a mistake throws an `Error`.
//
// Every function runs to its end on the caller's thread, so a long search belongs in a worker.

import * as wasm from "../target/bindings/lightsout_web.js";

/** A state from 0 for each place, row by row, or `null` for a hole. */
export type Cells = (number | null)[][];
export type Place = [row: number, col: number];
/** Cells; text in any spelling that the command reads; the size of a dark board; or a level. */
export type Board = Cells | string | Text | { rows: number; cols: number } | SavedLevel;
/** A `Puzzle` or a `Level`, or the parsed JSON of a level from the command or from Python. */
export type SavedLevel = { cells: Cells; rules: Rules } | { board: string[]; rules: string };
export type Only = "lit" | "dark" | "lit,dark" | "dark,lit";
export type Shape = "flat" | "cylinder" | "mobius" | "torus" | "klein" | "projective" | "hex" | "cube";
/** Every light off, on, alike or in one state; or a picture. */
export type Goal = "off" | "on" | "same" | number | Cells;

/** Text, with what the command's options of the same names would say about it. */
export interface Text {
  text: string;
  /** Rows and columns, which cut a flat run of cells or count empty margins as dark. */
  size?: [rows: number, cols: number];
  /** The symbol for a lit cell. */
  on?: string;
  /** The symbol for a dark cell. */
  off?: string;
  /** The JSON field that holds the board. */
  field?: string;
  from?: "edges" | "dimacs" | "graph6" | "sparse6" | "adjacency" | "cells";
}

/** With names, the lights are one row, and button n is the place [1, n]. Without, each cell has one. */
export interface Button {
  name?: string;
  /** The lights that it advances, counted from 1 in reading order. */
  lights: number[];
  /** How far it moves each of them, in place of 1. */
  steps?: number[];
  cost?: number;
}

/** What is left out is as in the classic game, unless the board's text says. */
export interface Rules {
  /** The name of one of the `games`. Any other rule wins over it. */
  game?: string | undefined;
  shape?: Shape | undefined;
  /** The same as the shape `torus`. */
  wrap?: boolean | undefined;
  /** `plus`, `x`, `square`, `row-col`, `knight`, `merlin`, or a mask such as `010/101/010`. */
  pattern?: string | undefined;
  /** How many states each light has, from 2 to 64. */
  states?: number | undefined;
  /** How text writes each state. */
  symbols?: string[] | undefined;
  goal?: Goal | undefined;
  /** Buttons that cannot be pressed. */
  broken?: Place[] | undefined;
  /** What a button's own light must show for it to work. With two, the next press must find the first. */
  only?: Only | undefined;
  /** The puzzle's own wiring, in place of a shape and a pattern. */
  buttons?: Button[] | undefined;
  /** With named buttons, a name for each light. */
  lightNames?: string[] | undefined;
  /** In a graph, whether a button changes its own light only if it has a loop. */
  open?: boolean | undefined;
  /** A graph's starting states, such as `"0110"`. */
  lights?: string | undefined;
}

export interface Limits {
  /** The time limit in seconds: 60 by default, and 0 for none. */
  timeLimit?: number;
}

export interface Request extends Limits {
  /** How many presses the best solution takes, or a range of them. Without it, any solvable board may come. */
  par?: number | [lowest: number, highest: number];
  /** In place of `par`: these pars, in this order. */
  pars?: number[];
  /** How many different levels of each par; 1 by default. */
  count?: number;
  /** The same seed gives the same levels as the command does. By default it is a new one. */
  seed?: number;
  /** Whether to leave out rotations and mirror images. */
  unique?: boolean;
  /** Whether each level must have exactly one shortest solution. */
  oneSolution?: boolean;
}

export interface Noted {
  /** If the board was text: what was left out of it, or may have been meant another way. */
  note?: string;
  /** The same remarks as in `note`, one at a time. */
  notes?: { text: string; line: number | null }[];
}

export interface Puzzle extends Noted {
  cells: Cells;
  /** The rules that differ from the classic game's. */
  rules: Rules;
  /** Whether the puzzle has its own wiring, which is then in `rules.buttons`. */
  hasOwnWiring: boolean;
  /** The cells as the command prints them. */
  text: string;
  isWon: boolean;
  /** The names of the lights, if a file names them or the puzzle is a graph. Light n is the place [1, n]. */
  lightNames?: string[];
}

/** The command and the Python package read what `JSON.stringify` makes of it. */
export interface Level extends Puzzle {
  /** Its place in the pack, from 1. */
  level: number;
  /** The fewest presses that win it. */
  par: number | null;
  /** Its best solution. `null` if time ran out. */
  moves: Place[] | null;
  seed: number;
}

export interface Game {
  name: string;
  title: string;
  /** The rows. For a hexagon or a cube, both the rows and the columns are its side. */
  rows: number;
  cols: number;
}

export interface Answer extends Noted {
  /** Only `optimal` is proven to be the fewest. `stopped` means that time ran out. */
  status: "optimal" | "stopped" | "unsolvable";
  /** How many presses the best solution found takes, if there is one. */
  presses: number | null;
  /** No solution has fewer presses. */
  lowerBound: number;
  /** The same as `presses`, unless buttons have costs. */
  cost: number | null;
  /**
   * The presses in reading order, or with `only` in the order to play them. A button that is pressed
   * twice is there twice.
   */
  moves: Place[];
  /** The same moves, if the buttons have names. */
  names: string[];
  /** If it is unsolvable: cells of which at least one must change. Empty if only the order is at fault. */
  witness: Place[];
  /** If it is unsolvable: each change of a single cell that would make it solvable. */
  fixes: { place: Place; state: number }[];
  /** If only the order is at fault, and it is known: whether the opposite `only` would win. */
  otherStartSolvable?: boolean;
  /** The names of the lights, as in a `Puzzle`. */
  lightNames?: string[];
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
export function generate(like: Board, rules: Rules = {}, request: Request = {}): Level[] {
  const seed = request.seed ?? Math.floor(Math.random() * 2 ** 32);
  return call(wasm.generate, { ...request, seed, board: like, rules });
}

/** The games that `rules.game` can name. */
export function games(): Game[] {
  return JSON.parse(wasm.games()) as Game[];
}

/** The board and its rules, after pressing any `moves`. This never searches. */
export function read(board: Board, rules: Rules = {}, moves: Place[] = []): Puzzle {
  return call(wasm.read, { board, rules, moves });
}
