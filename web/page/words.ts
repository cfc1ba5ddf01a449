// What the page says about a board.
//
// Invariant: "fewest" and "par" are said only of an answer that is proven.

import type { Answer, Rules } from "../module/api.js";
import type { Game, Hint } from "./game.js";
import { hasNamedButtons, statesOf } from "./level.js";

export interface Status {
  headline: string;
  detail: string;
}

function presses(count: number): string {
  return `${count} ${count === 1 ? "press" : "presses"}`;
}

export function nameOfState(state: number, rules: Rules): string {
  return rules.symbols?.[state] ?? (statesOf(rules) > 2 ? String(state) : state ? "on" : "off");
}

function aim(rules: Rules): string {
  const { goal = 0 } = rules;
  if (Array.isArray(goal)) return "Match each cell to the dot in its corner.";
  if (typeof goal !== "number") return "Make every cell the same.";
  const isPlain = statesOf(rules) === 2 && !rules.symbols;
  return `Turn every ${isPlain ? "light" : "cell to"} ${nameOfState(goal, rules)}.`;
}

function task(rules: Rules): string {
  const next = rules.only?.split(",")[0];
  return next ? `${aim(rules)} The next press must be on a ${next} cell.` : aim(rules);
}

function slips({ fixes, witness }: Answer, rules: Rules): string {
  const [fix, hasStates] = [fixes[0], statesOf(rules) > 2];
  if (witness.length === 0)
    return "It could be won if any button worked at any time, but not under this rule.";
  if (!fix)
    return `No single slip explains it. At least one of the ${witness.length} cells marked “?” is wrong.`;
  const cell = fixes.length === 1 ? "the cell" : `any one of the ${fixes.length} cells`;
  const target = fixes.length === 1 ? nameOfState(fix.state, rules) : "what its mark says";
  return `Copied wrong? Changing ${cell} marked “?”${hasStates ? ` to ${target}` : ""} makes it solvable.`;
}

function method(rules: Rules): string {
  if (rules.only) return "in the order of the numbers";
  const what = hasNamedButtons(rules) ? "button" : "cell";
  return statesOf(rules) > 2
    ? `each marked ${what} as often as it says`
    : `the marked ${what}s, in any order`;
}

/** While a board is being copied. */
export function solving({ answer, isSearching, scene }: Game): Status {
  const { rules } = scene.level;
  if (answer?.status === "unsolvable") return { headline: "No solution", detail: slips(answer, rules) };
  if (answer?.presses == null) {
    return { headline: isSearching ? "Searching…" : "Stopped", detail: "No solution has been found yet." };
  }
  if (answer.presses === 0)
    return { headline: "Already solved", detail: "Tap cells to copy a board from your game." };
  const hasCosts = answer.cost !== answer.presses;
  if (answer.status === "optimal") {
    const claim = hasCosts ? `cheapest, at ${answer.cost}` : "fewest";
    return { headline: presses(answer.presses), detail: `Proven ${claim}. Press ${method(rules)}.` };
  }
  const state = isSearching ? "Still searching" : "The search stopped";
  const bounds = hasCosts ? "" : ` The minimum is between ${answer.lowerBound} and ${answer.presses}.`;
  return { headline: `Best so far: ${answer.cost}`, detail: `${state}, so this is not proven.${bounds}` };
}

function advice(hint: Hint, rules: Rules): string {
  if (hint === "unknown") return "No hint was found in time.";
  if (hint === "unsolvable") return "It cannot be won from here. Undo a press.";
  const [[row, col] = [0, 0], ...rest] = hint.rest;
  const button = hasNamedButtons(rules) ? rules.buttons?.[col - 1]?.name : `row ${row}, column ${col}`;
  const then = rest.length === 0 ? " to win" : `, then ${hint.isProven ? "" : "at most "}${rest.length} more`;
  return `Press ${button}${then}.`;
}

/** While it is being played. */
export function playing({ answer, scene, now, hint, awaited }: Game): Status {
  const [made, best] = [scene.moves.length, answer?.presses ?? null];
  // Where buttons have costs, the cheapest solution need not be the shortest.
  const par = answer?.status === "optimal" && answer.cost === best ? best : null;
  const status = (headline: string, detail: string): Status => ({
    headline,
    detail: awaited ? { hint: "Looking for a hint…", level: "Making a level…" }[awaited] : detail,
  });
  if (answer?.status === "unsolvable")
    return status("No solution", "This board cannot be won. Switch to Solve to see why.");
  if (now.isWon && made === 0) return status("Already solved", "Ask for a new level.");
  if (now.isWon) {
    const verdict =
      par === null ? "Well played." : made === par ? "That is par: it cannot be beaten." : `Par is ${par}.`;
    return status(`Solved in ${presses(made)}`, verdict);
  }
  const against = par !== null ? ` · par ${par}` : best !== null ? ` · best known ${best}` : "";
  return status(presses(made) + against, hint ? advice(hint, now.rules) : task(now.rules));
}
