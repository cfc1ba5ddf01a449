// What one cell or named button shows, in paint, in marks and in words.
//
// Whatever colour shows, a symbol, a ring or a label says too.

import type { Cells, Place, Rules } from "../module/api.js";
import { make } from "./dom.js";
import { cellAt, countPlaces, hasNamedButtons, statesOf } from "./level.js";
import { nameOfState } from "./words.js";

/** `board.css` has a paint for dark, and this many for the other states in turn. */
const PAINTS = 8;

export interface Picture {
  cells: Cells;
  rules: Rules;
  /** The presses to mark. A button is there once for each press. */
  presses: Place[];
  /** Whether the presses must be made in that order. */
  isOrdered: boolean;
  /** Cells that may have been copied wrong, each with the state that it should have, if that is known. */
  suspects: { place: Place; state?: number }[];
}

/** A remark on a button or a cell: short for the eye, and in full for a screen reader. */
export interface Mark {
  text: string;
  words: string;
}

export interface Look {
  state: number | null;
  name: string;
  hasSymbol: boolean;
  presses: number;
  mark: Mark | null;
  isSuspect: boolean;
  isBroken: boolean;
  goal: { state: number; name: string } | null;
}

/** For each button, the turns on which it is pressed, from 1. */
export function turnsIn({ presses }: Picture): (place: Place) => number[] {
  const turns = new Map<string, number[]>();
  for (const [at, place] of presses.entries())
    turns.set(`${place}`, [...(turns.get(`${place}`) ?? []), at + 1]);
  return (place) => turns.get(`${place}`) ?? [];
}

export function pressMark(turns: number[], { isOrdered, rules }: Picture): Mark | null {
  if (turns.length === 0) return null;
  if (isOrdered) return { text: turns.join(", "), words: `press at move ${turns.join(" and ")}` };
  const words = turns.length === 1 ? "press once" : `press ${turns.length} times`;
  return { text: statesOf(rules) > 2 ? `×${turns.length}` : "", words };
}

function slipMark(state: number | undefined, rules: Rules): Mark {
  if (state === undefined || statesOf(rules) === 2) return { text: "?", words: "may be copied wrong" };
  const name = nameOfState(state, rules);
  return { text: `${name}?`, words: `may be copied wrong for ${name}` };
}

export function looksOf(picture: Picture): (place: Place) => Look {
  const { cells, rules } = picture;
  const [turnsAt, brokenAt] = [turnsIn(picture), countPlaces(rules.broken ?? [])];
  const suspects = new Map(picture.suspects.map((suspect) => [`${suspect.place}`, suspect]));
  return (place) => {
    const [state, suspect] = [cellAt(cells, place) ?? null, suspects.get(`${place}`)];
    const goal = Array.isArray(rules.goal) ? (cellAt(rules.goal, place) ?? null) : null;
    const turns = hasNamedButtons(rules) ? [] : turnsAt(place);
    return {
      state,
      name: state === null ? "hole" : nameOfState(state, rules),
      hasSymbol: state !== null && (statesOf(rules) > 2 || rules.symbols !== undefined),
      presses: turns.length,
      mark: suspect ? slipMark(suspect.state, rules) : pressMark(turns, picture),
      isSuspect: suspect !== undefined,
      isBroken: brokenAt(place) > 0,
      goal: goal === null ? null : { state: goal, name: nameOfState(goal, rules) },
    };
  };
}

export function paintOf(state: number | null): string {
  return state === null ? "hole" : String(state && 1 + ((state - 1) % PAINTS));
}

/** A badge whose text the style sheet draws, since the button's label gives it in words. */
export function badge(className: string, text: string, paint?: string): HTMLElement {
  const span = make("span", className);
  Object.assign(span.dataset, { text }, paint && { paint });
  return span;
}

export function paint(cell: HTMLElement, title: string, look: Look): void {
  const { name, hasSymbol, mark, goal } = look;
  const facts = [name, goal && `goal ${goal.name}`, look.isBroken && "broken button", mark?.words];
  cell.dataset.paint = paintOf(look.state);
  cell.dataset.presses = String(look.presses);
  cell.ariaLabel = `${title}: ${facts.filter(Boolean).join(", ")}`;
  cell.classList.toggle("suspect", look.isSuspect);
  cell.classList.toggle("broken", look.isBroken);
  // A ring would cross any text, so a cell that has some is framed.
  cell.classList.toggle("framed", mark !== null && (hasSymbol || mark.text !== ""));
  const symbolClass = (text: string): string => ([...text].length > 2 ? "symbol long" : "symbol");
  const parts = [
    mark?.text && badge(hasSymbol ? "count" : symbolClass(mark.text), mark.text),
    hasSymbol && make("span", symbolClass(name), name),
    goal && badge("goal", hasSymbol ? goal.name : "", paintOf(goal.state)),
  ];
  cell.replaceChildren(...parts.filter((part) => part instanceof HTMLElement));
}
