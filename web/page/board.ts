// The board on the screen: a grid of buttons, for a finger, a mouse or the arrow keys.
//
// Invariant: whatever colour shows, a symbol, a ring or a label says too.

import type { Cells, Place, Rules } from "../module/api.js";
import { make } from "./dom.js";
import { cellAt, statesOf, widthOf } from "./level.js";
import { nameOfState } from "./words.js";

/** `style.css` has a paint for dark, and this many for the other states in turn. */
const PAINTS = 8;
const ARROWS: Record<string, Place> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface Picture {
  cells: Cells;
  rules: Rules;
  /** A cell is there once for each press. */
  presses: Place[];
  /** Cells that may have been copied wrong. */
  suspects: Place[];
}

/** All that one cell shows. */
interface Look {
  state: number | null;
  name: string;
  hasSymbol: boolean;
  presses: number;
  isCounted: boolean;
  isSuspect: boolean;
  isBroken: boolean;
  goal: { state: number; name: string } | null;
}

function paintOf(state: number | null): string {
  return state === null ? "hole" : String(state && 1 + ((state - 1) % PAINTS));
}

function counter(places: Place[]): (place: Place) => number {
  const counts = new Map<string, number>();
  for (const place of places) counts.set(`${place}`, (counts.get(`${place}`) ?? 0) + 1);
  return (place) => counts.get(`${place}`) ?? 0;
}

function describe([row, col]: Place, look: Look): string {
  const facts = [
    look.name,
    look.goal && `goal ${look.goal.name}`,
    look.isBroken && "broken button",
    look.presses > 0 && (look.presses === 1 ? "press once" : `press ${look.presses} times`),
    look.isSuspect && "may be copied wrong",
  ];
  return `Row ${row}, column ${col}: ${facts.filter(Boolean).join(", ")}`;
}

/** The style sheet draws its text, which the cell's label gives in words. */
function badge(className: string, text: string, paint?: string): HTMLElement {
  const span = make("span", className);
  Object.assign(span.dataset, { text }, paint && { paint });
  return span;
}

function paint(button: HTMLElement, place: Place, look: Look): void {
  button.dataset.paint = paintOf(look.state);
  button.dataset.presses = String(look.presses);
  button.ariaLabel = describe(place, look);
  button.classList.toggle("suspect", look.isSuspect);
  button.classList.toggle("broken", look.isBroken);
  const parts = [
    look.hasSymbol && make("span", [...look.name].length > 2 ? "symbol long" : "symbol", look.name),
    look.isCounted && look.presses > 0 && badge("count", `×${look.presses}`),
    look.isSuspect && badge(look.hasSymbol ? "count" : "symbol", "?"),
    look.goal && badge("goal", look.hasSymbol ? look.goal.name : "", paintOf(look.goal.state)),
  ];
  button.replaceChildren(...parts.filter((part) => part instanceof HTMLElement));
}

export class BoardView {
  readonly #grid: HTMLElement;
  /** `null` outside a cube's net. */
  #buttons: (HTMLElement | null)[][] = [];
  /** What each button shows, so that only those that change are painted again. */
  readonly #looks = new WeakMap<HTMLElement, string>();
  #layout = "";
  #tabStop: HTMLElement | null = null;

  constructor(grid: HTMLElement, onTap: (place: Place) => void) {
    this.#grid = grid;
    const placeOf = ({ target }: Event): Place | null => {
      const { row, col } = (target instanceof Element && target.closest("button")?.dataset) || {};
      return row && col ? [Number(row), Number(col)] : null;
    };
    grid.addEventListener("click", (event) => {
      const place = placeOf(event);
      if (place) onTap(place);
    });
    grid.addEventListener(
      "focusin",
      ({ target }) => target instanceof HTMLElement && this.#setTabStop(target),
    );
    grid.addEventListener("keydown", (event) => {
      const place = placeOf(event);
      const next = place && this.#reachedBy(event.key, place);
      if (next) event.preventDefault();
      next?.focus();
    });
  }

  /** The whole board is one stop for the Tab key. */
  #setTabStop(button: HTMLElement): void {
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    button.tabIndex = 0;
    this.#tabStop = button;
  }

  #reachedBy(key: string, [row, col]: Place): HTMLElement | null {
    const own = this.#buttons[row - 1] ?? [];
    if (key === "Home" || key === "End") return own.filter(Boolean).at(key === "Home" ? 0 : -1) ?? null;
    const [down, right] = ARROWS[key] ?? [];
    if (down === undefined || right === undefined) return null;
    const buttons = this.#buttons[row - 1 + down] ?? [];
    // The rows of a hexagon differ in length.
    return buttons[Math.min(col + right, buttons.length) - 1] ?? own[col - 1] ?? null;
  }

  #lay(cells: Cells, shape: string): void {
    const face = cells.length / 3;
    const place = (row: number, col: number): HTMLElement | null => {
      if (shape === "cube" && Math.floor(row / face) !== 1 && Math.floor(col / face) !== 1) return null;
      const button = Object.assign(make("button", "cell"), {
        type: "button",
        role: "gridcell",
        tabIndex: -1,
      });
      Object.assign(button.dataset, { row: row + 1, col: col + 1 });
      return button;
    };
    this.#buttons = cells.map((states, row) => states.map((_, col) => place(row, col)));
    const isFold = (at: number): boolean => shape === "cube" && at > 0 && at % face === 0;
    const rows = this.#buttons.map((buttons, row) => {
      const places = buttons.map((button) => button ?? make("span", "gap"));
      for (const [col, element] of places.entries()) element.classList.toggle("fold", isFold(col));
      const line = Object.assign(make("div", isFold(row) ? "row fold" : "row"), { role: "row" });
      line.append(...places);
      return line;
    });
    this.#grid.replaceChildren(...rows);
    this.#grid.dataset.shape = shape;
    this.#grid.style.setProperty("--rows", String(cells.length));
    this.#grid.style.setProperty("--cols", String(widthOf(cells)));
    const first = this.#buttons.flat().find(Boolean);
    if (first) this.#setTabStop(first);
  }

  draw({ cells, rules, presses, suspects }: Picture): void {
    const layout = `${rules.shape} ${cells.map((row) => row.length)}`;
    if (layout !== this.#layout) this.#lay(cells, rules.shape ?? "flat");
    this.#layout = layout;
    const [pressesAt, suspectsAt, brokenAt] = [
      counter(presses),
      counter(suspects),
      counter(rules.broken ?? []),
    ];
    const isCounted = statesOf(rules) > 2;
    for (const [row, buttons] of this.#buttons.entries()) {
      for (const [col, button] of buttons.entries()) {
        const place: Place = [row + 1, col + 1];
        const state = cellAt(cells, place) ?? null;
        const goal = Array.isArray(rules.goal) ? (cellAt(rules.goal, place) ?? null) : null;
        const look: Look = {
          state,
          name: state === null ? "hole" : nameOfState(state, rules),
          hasSymbol: state !== null && (isCounted || rules.symbols !== undefined),
          presses: pressesAt(place),
          isCounted,
          isSuspect: suspectsAt(place) > 0,
          isBroken: brokenAt(place) > 0,
          goal: goal === null ? null : { state: goal, name: nameOfState(goal, rules) },
        };
        const summary = JSON.stringify(look);
        if (!button || this.#looks.get(button) === summary) continue;
        this.#looks.set(button, summary);
        paint(button, place, look);
      }
    }
  }

  /** On a board that is larger than the screen. */
  reveal([row, col]: Place): void {
    this.#buttons[row - 1]?.[col - 1]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
