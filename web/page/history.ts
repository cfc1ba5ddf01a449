// The steps that Undo takes back and Redo restores.

const MAX_STEPS = 1000;

export class History<Step> {
  /** The current step. Setting it adds none. */
  now: Step;
  readonly #earlier: Step[] = [];
  #later: Step[] = [];

  constructor(first: Step) {
    this.now = first;
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  get canRedo(): boolean {
    return this.#later.length > 0;
  }

  push(step: Step): void {
    if (this.#earlier.push(this.now) > MAX_STEPS) this.#earlier.shift();
    [this.now, this.#later] = [step, []];
  }

  /** Goes back a step, and says whether there was one. `redo` does the same forwards. */
  undo(): boolean {
    return this.#move(this.#earlier, this.#later);
  }

  redo(): boolean {
    return this.#move(this.#later, this.#earlier);
  }

  #move(from: Step[], to: Step[]): boolean {
    const step = from.pop();
    if (step === undefined) return false;
    to.push(this.now);
    this.now = step;
    return true;
  }
}
