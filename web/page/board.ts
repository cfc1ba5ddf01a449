// The board on the screen: a grid of buttons, for a finger, a mouse or the arrow keys.

import type { Cells, Place } from "../module/api.js";
import { byId, make, onTap, show } from "./dom.js";
import { nameOfLight } from "./editor/wiring.js";
import { hasNamedButtons, statesOf, widthOf } from "./level.js";
import { looksOf, type Picture, paint } from "./look.js";
import { cellSize, type Extent, isLarge, zoomed } from "./scale.js";

const ARROWS: Record<string, Place> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function placeOf(target: EventTarget | null): Place | null {
  const { row, col } = (target instanceof Element && target.closest("button")?.dataset) || {};
  return row && col ? [Number(row), Number(col)] : null;
}

/** A row's or a column's number. A cell's label has both already. */
function number(text = ""): HTMLElement {
  return Object.assign(make("span", "number", text), { ariaHidden: "true" });
}

/** A light's name wraps under it, to at most this many lines. */
const MAX_NAME_LINES = 5;

export class BoardView {
  readonly #plate: HTMLElement;
  readonly #grid = byId("board", HTMLElement);
  /** The button of each place, or `null` outside a cube's net. */
  #buttons: (HTMLElement | null)[][] = [];
  /** What each button shows, so that only those that change are painted again. */
  readonly #looks = new WeakMap<HTMLElement, string>();
  #layout = "";
  #extent: Extent = { shape: "flat", rows: 1, cols: 1, hasSymbols: false };
  #cell = 0;
  #zoomedCell: number | null = null;
  #tabStop: HTMLElement | null = null;

  constructor(plate: HTMLElement, act: (place: Place) => void) {
    const grid = this.#grid;
    this.#plate = plate;
    new ResizeObserver(() => this.#fit()).observe(plate, { box: "border-box" });
    onTap(grid, (button) => {
      const place = placeOf(button);
      // Leaving a field may have made the board smaller.
      if (place && this.#buttons[place[0] - 1]?.[place[1] - 1]) act(place);
    });
    grid.addEventListener(
      "focusin",
      ({ target }) => target instanceof HTMLElement && this.#setTabStop(target),
    );
    grid.addEventListener("keydown", (event) => {
      const place = placeOf(event.target);
      // With Alt or Command, an arrow is the browser's Back or Forward.
      const next = place && !event.altKey && !event.metaKey ? this.#reachedBy(event.key, place) : null;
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

  #fit(): void {
    this.#cell = cellSize(this.#extent, this.#plate.getBoundingClientRect(), this.#zoomedCell);
    this.#grid.style.setProperty("--cell", `${this.#cell}px`);
    this.#grid.classList.toggle("tiny", this.#cell < 14);
  }

  /** Keeps the middle of the view where it is. */
  zoom(steps: number): void {
    const [plate, before] = [this.#plate, this.#cell];
    const [halfWidth, halfHeight] = [plate.clientWidth / 2, plate.clientHeight / 2];
    const [x, y] = [plate.scrollLeft + halfWidth, plate.scrollTop + halfHeight];
    this.#zoomedCell = zoomed(before, steps);
    this.#fit();
    const growth = this.#cell / before;
    plate.scrollTo(x * growth - halfWidth, y * growth - halfHeight);
  }

  #lay(cells: Cells, extent: Extent): void {
    const { shape, cols } = extent;
    [this.#extent, this.#zoomedCell] = [extent, null];
    this.#fit();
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
    const rows: HTMLElement[] = this.#buttons.map((buttons, row) => {
      const places = buttons.map((button) => button ?? make("span", "gap"));
      for (const [col, element] of places.entries()) element.classList.toggle("fold", isFold(col));
      const line = Object.assign(make("div", isFold(row) ? "row fold" : "row"), { role: "row" });
      line.append(...(isLarge(extent) ? [number(`${row + 1}`)] : []), ...places);
      return line;
    });
    // The columns of a hexagon do not line up.
    if (isLarge(extent) && shape !== "hex") {
      const numbers = Array.from({ length: cols }, (_, col) => number(`${col + 1}`));
      for (const [col, element] of numbers.entries()) element.classList.toggle("fold", isFold(col));
      const ruler = Object.assign(make("div", "row ruler"), { ariaHidden: "true" });
      ruler.append(number(), ...numbers);
      rows.unshift(ruler);
    }
    this.#grid.replaceChildren(...rows);
    this.#grid.dataset.shape = shape;
    this.#grid.classList.toggle("large", isLarge(extent));
    show("zoom", isLarge(extent));
    const first = this.#buttons.flat().find(Boolean);
    if (first) this.#setTabStop(first);
  }

  draw(picture: Picture): void {
    const { cells, rules } = picture;
    const shape = hasNamedButtons(rules) ? "levers" : (rules.shape ?? "flat");
    const hasSymbols = statesOf(rules) > 2 || rules.symbols !== undefined;
    const layout = `${shape} ${hasSymbols} ${cells.map((row) => row.length)}`;
    if (layout !== this.#layout)
      this.#lay(cells, { shape, rows: cells.length, cols: widthOf(cells), hasSymbols });
    this.#layout = layout;
    const longestName = Math.max(1, ...(rules.lightNames ?? []).map((name) => name.length));
    const nameLines = Math.min(Math.ceil(longestName / (widthOf(cells) > 8 ? 6 : 10)), MAX_NAME_LINES);
    this.#plate.style.setProperty("--name-lines", `${nameLines}`);
    const lookAt = looksOf(picture);
    for (const [row, buttons] of this.#buttons.entries()) {
      for (const [col, button] of buttons.entries()) {
        const look = lookAt([row + 1, col + 1]);
        const name = shape === "levers" ? nameOfLight(col + 1, rules) : undefined;
        const summary = JSON.stringify([look, name]);
        if (!button || this.#looks.get(button) === summary) continue;
        this.#looks.set(button, summary);
        if (name) button.dataset.name = name;
        paint(button, name ? `Light ${name}` : `Row ${row + 1}, column ${col + 1}`, look);
      }
    }
  }
}
