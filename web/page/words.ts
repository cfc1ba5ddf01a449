// What the page says about a board.
//
// Invariant: "fewest" and "par" are said only of an answer that is proven.

import type { Answer, Hint, Rules } from "../module/api.js";
import { statesOf } from "./level.js";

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

function task(rules: Rules): string {
  const { goal = 0 } = rules;
  if (Array.isArray(goal)) return "Match each cell to the dot in its corner.";
  if (typeof goal !== "number") return "Make every cell the same.";
  const isPlain = statesOf(rules) === 2 && !rules.symbols;
  return `Turn every ${isPlain ? "light" : "cell to"} ${nameOfState(goal, rules)}.`;
}

function unsolvable({ fixes, witness }: Answer): Status {
  const detail =
    fixes.length === 1
      ? "Copied wrong? Changing the cell marked “?” makes it solvable."
      : fixes.length > 1
        ? `Copied wrong? Changing any one of the ${fixes.length} cells marked “?” makes it solvable.`
        : `No single slip explains it, but at least one of the ${witness.length} cells marked “?” is wrong. Check the rules too.`;
  return { headline: "No solution", detail };
}

/** While a board is being copied. */
export function solving(answer: Answer | null, isSearching: boolean, rules: Rules): Status {
  if (answer?.status === "unsolvable") return unsolvable(answer);
  if (answer?.presses == null) {
    return { headline: isSearching ? "Searching…" : "Stopped", detail: "No solution has been found yet." };
  }
  if (answer.presses === 0)
    return { headline: "Already solved", detail: "Tap cells to copy a board from your game." };
  if (answer.status === "optimal") {
    const how =
      statesOf(rules) > 2 ? "each ringed cell as often as it says" : "the ringed cells, in any order";
    return { headline: presses(answer.presses), detail: `Proven fewest. Press ${how}.` };
  }
  const state = isSearching ? "Still searching" : "The search stopped";
  return {
    headline: `Best so far: ${answer.presses}`,
    detail: `${state}, so this is not proven. The minimum is between ${answer.lowerBound} and ${answer.presses} presses.`,
  };
}

function advice(hint: Hint): string {
  if (hint.kind !== "press") return hint.kind === "unknown" ? "No hint was found in time." : "";
  const [row, col] = hint.place;

  const then =
    hint.remaining === 0 ? " to win" : `, then ${hint.isProven ? "" : "at most "}${hint.remaining} more`;
  return `Press row ${row}, column ${col}${then}.`;
}

/** While it is being played. `answer` is for the board that play began on. */
export function playing(
  answer: Answer | null,
  made: number,
  isWon: boolean,
  hint: Hint | null,
  rules: Rules,
): Status {
  if (answer?.status === "unsolvable")
    return { headline: "No solution", detail: "This board cannot be won. Switch to Solve to see why." };
  const best = answer?.presses ?? null;
  const par = answer?.status === "optimal" ? best : null;
  if (isWon && made === 0) return { headline: "Already solved", detail: "Ask for a new level." };
  if (isWon) {
    const detail =
      par === null ? "Well played." : made === par ? "That is par: it cannot be beaten." : `Par is ${par}.`;
    return { headline: `Solved in ${presses(made)}`, detail };
  }
  const against = par !== null ? ` · par ${par}` : best !== null ? ` · best known ${best}` : "";
  return { headline: presses(made) + against, detail: (hint && advice(hint)) || task(rules) };
}
