// The steps that Undo takes back and Redo restores.
//
// Invariant: it never looks inside a step, so every kind of change is undone in the same way.

const MAX_STEPS = 1000;

export class History<Step> {
  /** Setting this changes the current step, and adds none. */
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

  /** Each says whether there was a step to go to. */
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
