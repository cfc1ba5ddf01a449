// A known way to win, and what is left of it after the player's own presses.
//
// Invariant: a press that follows a plan makes it one press shorter, so hints always end in a win.

import type { Answer, Place, Rules } from "../module/api.js";
import { countPlaces, isAt, statesOf } from "./level.js";

export interface Plan {
  /** The presses that had been made when the plan was found. */
  made: Place[];
  /** The presses that win from there. */
  rest: Place[];
  isProven: boolean;
}

/** What the moves cost, which is their number unless the buttons have costs. */
export function costOf(moves: Place[], { buttons }: Rules): number {
  return moves.reduce((sum, [, col]) => sum + (buttons?.[col - 1]?.cost ?? 1), 0);
}

function startsWith(moves: Place[], start: Place[]): boolean {
  return start.length <= moves.length && moves.every((place, at) => !start[at] || isAt(place)(start[at]));
}

/** Where order is free, a stray press is cancelled by pressing that button on round its states. */
function without(route: Place[], made: Place[], states: number): Place[] {
  const [wanted, done] = [countPlaces(route), countPlaces(made)];
  const buttons = new Map([...route, ...made].map((place) => [`${place}`, place]));
  const left = (place: Place): number => (((wanted(place) - done(place)) % states) + states) % states;
  return [...buttons.values()].flatMap((place) => Array<Place>(left(place)).fill(place));
}

/** Whether the presses `made` have kept to the plan since it was found. */
export function isFollowed(plan: Plan, { made, rest }: Plan): boolean {
  const since = made.length - plan.made.length;
  return startsWith(made, plan.made) && rest.length === plan.rest.length - since;
}

/** The same plan once `made` have been pressed, or `null` if their order rules it out. */
export function advanced(plan: Plan, made: Place[], rules: Rules): Plan | null {
  const route = [...plan.made, ...plan.rest];
  if (rules.only && !startsWith(route, made)) return null;
  const rest = rules.only ? route.slice(made.length) : without(route, made, statesOf(rules));
  const next = { made, rest, isProven: false };
  return { ...next, isProven: plan.isProven && isFollowed(plan, next) };
}

export function planOf({ presses, moves, status }: Answer, made: Place[]): Plan | null {
  return presses === null ? null : { made, rest: moves, isProven: status === "optimal" };
}

/** Of two plans from one position: the first, unless the second is shorter or is proven. */
export function better(kept: Plan | null, found: Plan | null, rules: Rules): Plan | null {
  if (!kept || !found) return kept ?? found;
  const isShorter = costOf(found.rest, rules) < costOf(kept.rest, rules);
  return isShorter || (found.isProven && !kept.isProven) ? found : kept;
}

/** What two searches of one board know together. */
export function merged(earlier: Answer | undefined, later: Answer): Answer {
  if (!earlier || later.status !== "stopped") return later;
  const best = (later.cost ?? Infinity) < (earlier.cost ?? Infinity) ? later : earlier;
  return { ...best, lowerBound: Math.max(earlier.lowerBound, later.lowerBound) };
}
