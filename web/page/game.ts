// The state of the page, and all that can change it.
//
// Invariant: every scene in the history is one that the library has accepted, and `now` and `hint`
// are for the current one.

import { type Answer, type Place, type Puzzle, read } from "../module/api.js";
import { History } from "./history.js";
import { checkSize, type Level } from "./level.js";
import { type Scene, writeLink } from "./link.js";
import { advanced, better, isFollowed, merged, type Plan, planOf } from "./plan.js";
import { Searcher } from "./searcher.js";

/** A search reports after each of these many seconds, and then stops. */
const TIME_LIMITS = [0.5, 3, 15];
const LONGER_LIMIT = 120;
const HINT_LIMIT = 2;
const GENERATE_LIMIT = 10;
const OTHER_PAR_LIMIT = 1;

/** The way on from here, or why there is none. */
export type Hint = Plan | "unsolvable" | "unknown";

/** A scene whose level is as the library gives it. */
type Accepted = Scene & { level: Puzzle };

export interface Listener {
  onChange(): void;
  onFailure(error: unknown): void;
}

function isSameLevel(one: Level, other: Level): boolean {
  const spelling = (level: Level): string => writeLink({ level, moves: [], isPlaying: false });
  return one === other || spelling(one) === spelling(other);
}

export class Game {
  /** The level after the moves. */
  now: Puzzle;
  hint: Hint | null = null;
  isSearching = false;
  /** What the player has asked for, and is waiting for. */
  awaited: "hint" | "level" | null = null;

  readonly history: History<Accepted>;
  /** The answers so far. They outlast a change of level, so that Undo brings back what was known too. */
  readonly #answers = new WeakMap<Level, Answer>();
  readonly #hintedPlans = new WeakMap<Level, Plan>();
  readonly #solver: Searcher;
  /** A second worker for hints and new levels, so that asking for one does not stop the search for par. */
  readonly #helper: Searcher;
  readonly #listener: Listener;
  #searchedLevel: Level | null = null;

  constructor(level: Level, library: WebAssembly.Module, listener: Listener) {
    this.now = read(level.cells, level.rules);
    this.history = new History<Accepted>({ level: this.now, moves: [], isPlaying: false });
    [this.#solver, this.#helper, this.#listener] = [new Searcher(library), new Searcher(library), listener];
  }

  get scene(): Accepted {
    return this.history.now;
  }

  /** The answer for the level before any moves. */
  get answer(): Answer | null {
    return this.#answers.get(this.scene.level) ?? null;
  }

  get isWon(): boolean {
    return this.scene.isPlaying && this.scene.moves.length > 0 && this.now.isWon;
  }

  /** The scene as the library gives it back. It throws if the library refuses it. */
  #accepted({ level: { cells, rules }, moves, isPlaying }: Scene): Accepted {
    checkSize({ cells, rules });
    const level = read(cells, rules);
    if (moves.length > 0) read(cells, rules, moves);
    return { level: isSameLevel(level, this.scene.level) ? this.scene.level : level, moves, isPlaying };
  }

  /** Catches up with a change to the history. */
  #arrive(): void {
    const { level, moves } = this.scene;
    this.now = moves.length > 0 ? read(level.cells, level.rules, moves) : level;
    this.#helper.cancel();
    [this.hint, this.awaited] = [null, null];
    if (level !== this.#searchedLevel) void this.#search(TIME_LIMITS);
    this.#listener.onChange();
  }

  #step(next: Accepted): void {
    const { level, moves } = this.scene;
    if (next.level !== level || `${next.moves}` !== `${moves}`) this.history.push(next);
    else this.history.now = next;
  }

  #go(change: Partial<Scene>): void {
    this.#step(this.#accepted({ ...this.scene, ...change }));
    this.#arrive();
  }

  /**
   * Opens a linked scene, with each of its presses as a step. With `isFirst`, nothing comes before its
   * board.
   */
  open(linked: Scene, isFirst: boolean): void {
    const scene = this.#accepted(linked);
    if (isFirst) this.history.now = { ...scene, moves: [] };
    for (let made = 0; made <= scene.moves.length; made++)
      this.#step({ ...scene, moves: scene.moves.slice(0, made) });
    this.#arrive();
  }

  /** Goes to a scene in one step. */
  replace(scene: Scene): void {
    this.#go(scene);
  }

  /** An edit that changes nothing keeps the presses. */
  edit(level: Level): void {
    const next = this.#accepted({ ...this.scene, level, moves: [] });
    if (next.level !== this.scene.level) this.#step(next);
    this.#arrive();
  }

  press(place: Place): void {
    if (!this.isWon) this.#go({ moves: [...this.scene.moves, place] });
  }

  restart(): void {
    this.#go({ moves: [] });
  }

  setPlaying(isPlaying: boolean): void {
    this.#go({ isPlaying });
  }

  travel(way: "undo" | "redo"): void {
    const { level } = this.scene;
    const hasMoved = this.history[way]();
    // A press that is taken back or made again is seen only in play.
    if (hasMoved && this.scene.level === level) this.history.now = { ...this.scene, isPlaying: true };
    this.#arrive();
  }

  stopOrGoOn(): void {
    if (this.isSearching) this.#solver.cancel();
    else void this.#search([LONGER_LIMIT]);
    this.isSearching = this.#solver.isBusy;
    this.#listener.onChange();
  }

  async #search(timeLimits: number[]): Promise<void> {
    const { level } = this.scene;
    const isOpen = (): boolean => (this.answer?.status ?? "stopped") === "stopped";
    this.#solver.cancel();
    [this.#searchedLevel, this.isSearching] = [level, isOpen()];
    try {
      for (const [pass, timeLimit] of timeLimits.entries()) {
        const answer = isOpen() && (await this.#solver.run("solve", level.cells, level.rules, { timeLimit }));
        if (!answer) return;
        this.#answers.set(level, merged(this.#answers.get(level), answer));
        this.isSearching = isOpen() && pass + 1 < timeLimits.length;
        this.#listener.onChange();
      }
    } catch (error) {
      this.isSearching = false;
      this.#listener.onFailure(error);
    }
  }

  /** Gives `null` if the player moves on before the search ends. */
  async #await<Found>(what: "hint" | "level", search: Promise<Found | null>): Promise<Found | null> {
    this.awaited = what;
    this.#listener.onChange();
    return search.finally(() => {
      if (!this.#helper.isBusy) this.awaited = null;
    });
  }

  /** The best plan from here, and whether a new search could be expected to improve on it. */
  #knownPlan(): { plan: Plan | null; isStale: boolean } {
    const { level, moves } = this.scene;
    let [plan, isStale]: [Plan | null, boolean] = [null, true];
    for (const known of [this.#hintedPlans.get(level), this.answer && planOf(this.answer, [])]) {
      const next = known && advanced(known, moves, level.rules);
      if (!next) continue;
      plan = better(plan, next, level.rules);
      isStale &&= !isFollowed(known, next);
    }
    return { plan, isStale };
  }

  async askForHint(): Promise<void> {
    if (this.awaited === "hint") return;
    const { level, moves } = this.scene;
    let found: Answer | null = null;
    if (this.#knownPlan().isStale) {
      const search = this.#helper.run("solve", this.now.cells, this.now.rules, { timeLimit: HINT_LIMIT });
      found = await this.#await("hint", search);
      if (!found) return;
    }
    const plan = better(this.#knownPlan().plan, found && planOf(found, moves), level.rules);
    if (plan) this.#hintedPlans.set(level, plan);
    this.hint = plan ?? (found?.status === "unsolvable" ? "unsolvable" : "unknown");
    this.#listener.onChange();
  }

  /** A par near this one that some level has, or else any; `null` if none is found soon. */
  async parThatExists(near: number): Promise<number | null> {
    const { cells, rules } = this.scene.level;
    for (const request of [{ par: Math.max(near - 1, 1) }, { par: near + 1 }, {}]) {
      const search = this.#helper.run("generate", cells, rules, { ...request, timeLimit: OTHER_PAR_LIMIT });
      const levels = await this.#await("level", search).catch(() => []);
      if (!levels || levels[0]?.par) return levels?.[0]?.par ?? null;
    }
    return null;
  }

  async askForLevel(par: number): Promise<void> {
    const { cells, rules } = this.scene.level;
    const search = this.#helper.run("generate", cells, rules, { par, timeLimit: GENERATE_LIMIT });
    const levels = await this.#await("level", search);
    if (levels?.[0]) this.#go({ level: levels[0], moves: [] });
    else if (levels) throw new Error(`No level of par ${par} was found in ${GENERATE_LIMIT} seconds.`);
  }
}
