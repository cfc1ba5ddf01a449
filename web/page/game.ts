// The state of the page, and all that can change it.
//
// Invariant: `scene` is always one that the library has accepted, and `answer` and `hint` are for it.

import { type Answer, type Hint, type Place, type Puzzle, read } from "../module/api.js";
import { messageOf } from "./errors.js";
import { type Level, MAX_SIDE, widthOf } from "./level.js";
import { type Scene, writeLink } from "./link.js";
import { Searcher } from "./searcher.js";

/** A search reports after each of these many seconds, and then stops. */
const TIME_LIMITS = [0.5, 3, 15];
const LONGER_LIMIT = 120;
const HINT_LIMIT = 2;
const GENERATE_LIMIT = 10;
const MAX_UNDOS = 500;

function accepted({ level: { cells, rules }, moves }: Scene): { scene: Scene; now: Puzzle } {
  if (Math.max(cells.length, widthOf(cells)) > MAX_SIDE) {
    throw new Error(`this page takes up to ${MAX_SIDE} rows and columns; the lightsout command takes more`);
  }
  const start = read(cells, rules);
  const level = { cells: start.cells, rules: start.rules };
  return { scene: { level, moves }, now: moves?.length ? read(cells, rules, moves) : start };
}

export class Game {
  scene: Scene;
  /** The level after the moves. */
  now: Puzzle;
  /** For the level before any moves. */
  answer: Answer | null = null;
  hint: Hint | null = null;
  isSearching = false;
  isGenerating = false;
  /** What went wrong last, or what the player may not have expected. */
  notice = "";

  readonly #earlier: Scene[] = [];
  readonly #solver: Searcher;
  /** For hints and new levels, so that asking for one does not stop the search for par. */
  readonly #helper: Searcher;
  readonly #onChange: (game: Game) => void;

  constructor(scene: Scene, library: WebAssembly.Module, onChange: (game: Game) => void) {
    ({ scene: this.scene, now: this.now } = accepted(scene));
    [this.#solver, this.#helper, this.#onChange] = [new Searcher(library), new Searcher(library), onChange];
    void this.#search(TIME_LIMITS);
  }

  /** Throws if `next` is refused, and then nothing has changed. */
  go(next: Scene, isUndone = false): void {
    const last = this.scene;
    ({ scene: this.scene, now: this.now } = accepted(next));
    this.#helper.cancel();
    [this.hint, this.notice, this.isGenerating] = [null, "", false];
    const spelling = (level: Level): string => writeLink({ level, moves: null });
    if (spelling(last.level) !== spelling(this.scene.level)) {
      if (!isUndone && this.#earlier.push(last) > MAX_UNDOS) this.#earlier.shift();
      this.answer = null;
      void this.#search(TIME_LIMITS);
    }
    this.#onChange(this);
  }

  edit(level: Level): void {
    this.go({ level, moves: this.scene.moves && [] });
  }

  press(place: Place): void {
    this.go({ ...this.scene, moves: [...(this.scene.moves ?? []), place] });
  }

  get canUndo(): boolean {
    return Boolean(this.scene.moves?.length) || this.#earlier.length > 0;
  }

  /** The last press, or else the last change to the level. */
  undo(): void {
    const { level, moves } = this.scene;
    const scene = moves?.length ? { level, moves: moves.slice(0, -1) } : this.#earlier.pop();
    if (scene) this.go(scene, true);
  }

  tell(notice: string): void {
    this.notice = notice;
    this.#onChange(this);
  }

  stopOrGoOn(): void {
    if (this.isSearching) this.#solver.cancel();
    else void this.#search([LONGER_LIMIT]);
    this.isSearching = this.#solver.isBusy;
    this.#onChange(this);
  }

  async #search(timeLimits: number[]): Promise<void> {
    const { cells, rules } = this.scene.level;
    this.isSearching = true;
    try {
      for (const [pass, timeLimit] of timeLimits.entries()) {
        const answer = await this.#solver.run("solve", cells, rules, { timeLimit });
        if (!answer) return;
        this.answer = answer;
        this.isSearching = answer.status === "stopped" && pass + 1 < timeLimits.length;
        this.#onChange(this);
        if (!this.isSearching) return;
      }
    } catch (error) {
      this.isSearching = false;
      this.tell(`The search failed: ${messageOf(error)}`);
    }
  }

  async askForHint(): Promise<void> {
    this.isGenerating = false;
    const hint = await this.#helper.run("hint", this.now.cells, this.now.rules, { timeLimit: HINT_LIMIT });
    if (hint) this.hint = hint;
    this.#onChange(this);
  }

  async askForLevel(par: number): Promise<void> {
    const { cells, rules } = this.scene.level;
    const request = { par, seed: Math.floor(Math.random() * 2 ** 32), timeLimit: GENERATE_LIMIT };
    const search = this.#helper.run("generate", cells, rules, request);
    this.isGenerating = true;
    this.tell("");
    const levels = await search.finally(() => {
      this.isGenerating &&= this.#helper.isBusy;
    });
    if (levels?.[0]) this.go({ level: levels[0], moves: [] });
    else if (levels)
      this.tell(`No level of par ${par} was found in ${GENERATE_LIMIT} seconds. Try a lower par.`);
  }
}
