// What the page says about a board.

import type { Answer, Place, Rules } from "../module/api.js";
import { nameOfLight, unturnedThings } from "./editor/wiring.js";
import type { Game, Hint } from "./game.js";
import { hasNamedButtons, type Level, statesOf } from "./level.js";
import { costOf } from "./plan.js";

/** The longest list of levers that fits the status on a phone. */
const LONGEST_IN_STATUS = 70;

export interface Status {
  headline: string;
  detail: string;
  /** The levers to pull, if they are too many for `detail`. */
  route?: string;
}

function presses(count: number): string {
  return `${count} ${count === 1 ? "press" : "presses"}`;
}

export function nameOfState(state: number, rules: Rules): string {
  return rules.symbols?.[state] ?? (statesOf(rules) > 2 ? String(state) : state ? "on" : "off");
}

export function hasCosts({ buttons }: Rules): boolean {
  return buttons?.some(({ cost = 1 }) => cost !== 1) ?? false;
}

/** The presses in words, such as "left ×2, then middle (back)". */
function routeOf(names: string[]): string {
  const starts = names.flatMap((name, at) => (name === names[at - 1] ? [] : [at]));
  const runs = starts.map((start, at) => {
    const times = (starts[at + 1] ?? names.length) - start;
    return times > 1 ? `${names[start]} ×${times}` : names[start];
  });
  return runs.join(", then ");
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

function nameOfPlace([row, col]: Place): string {
  return `row ${row}, column ${col}`;
}

function orderAtFault({ otherStartSolvable }: Answer, { only = "lit" }: Rules): string {
  const other = only.startsWith("lit") ? "dark" : "lit";
  if (!otherStartSolvable)
    return "It could be won if any button worked at any time, but not under this rule.";
  const way = only.includes(",") ? `Starting on a ${other} cell` : `Pressing only ${other} cells`;
  return `It cannot be won under this rule. ${way} would do.`;
}

/** The names of the things that no lever turns, and that keep an unsolvable puzzle from being won. */
export function stuckThings({ witness }: Answer, level: Level): string[] {
  const { cells, rules } = level;
  const { goal = 0 } = rules;
  const isStuck = (thing: number): boolean =>
    goal === "same"
      ? witness.some(([, col]) => col === thing)
      : cells[0]?.[thing - 1] !== (Array.isArray(goal) ? goal[0]?.[thing - 1] : goal);
  const things = hasNamedButtons(rules) ? unturnedThings(level).filter(isStuck) : [];
  return things.map((thing) => nameOfLight(thing, rules));
}

function leverSlips({ fixes }: Answer, rules: Rules): string {
  const cause = "A start or a lever was probably copied wrong.";
  const [first, ...others] = fixes;
  if (!first || others.length > 0) return `${cause} Check those marked “?”.`;
  return `${cause} Should ${nameOfLight(first.place[1], rules)}, marked “?”, be ${nameOfState(first.state, rules)}?`;
}

function slips(answer: Answer, level: Level): string {
  const [{ rules }, [stuck, ...others]] = [level, stuckThings(answer, level)];
  if (stuck)
    return `No lever turns ${stuck}${others.length > 0 ? `, or ${others.length} more` : ""}. Tick one that does.`;
  const { fixes, witness } = answer;
  const [fix, hasStates] = [fixes[0], statesOf(rules) > 2];
  if (witness.length === 0) return orderAtFault(answer, rules);
  if (hasNamedButtons(rules)) return leverSlips(answer, rules);
  if (!fix)
    return `No single slip explains it. At least one of the ${witness.length} cells marked “?” is wrong.`;
  const cell =
    fixes.length === 1
      ? `${nameOfPlace(fix.place)}, marked “?”,`
      : `any one of the ${fixes.length} cells marked “?”`;
  if (rules.only)
    return `Copied wrong? Changing ${cell} would do if buttons always worked, but perhaps not here.`;
  const target = fixes.length === 1 ? nameOfState(fix.state, rules) : "what its mark says";
  return `Copied wrong? Changing ${cell}${hasStates ? ` to ${target}` : ""} makes it solvable.`;
}

function method(rules: Rules): string {
  if (rules.only) return "in the order of the numbers";
  return statesOf(rules) > 2 ? "each marked cell as often as it says" : "the marked cells, in any order";
}

/** The status while a board is being copied. */
export function solving({ answer, isSearching, scene }: Game): Status {
  const { rules } = scene.level;
  if (answer?.status === "unsolvable") return { headline: "No solution", detail: slips(answer, scene.level) };
  if (answer?.presses == null) {
    return { headline: isSearching ? "Searching…" : "Stopped", detail: "No solution has been found yet." };
  }
  if (answer.presses === 0)
    return { headline: "Already solved", detail: "Tap cells to copy a board from your game." };
  if (answer.status === "optimal") {
    const [headline, route] = [presses(answer.presses), routeOf(answer.names)];
    const claim = `Proven ${hasCosts(rules) ? `cheapest, at a cost of ${answer.cost}` : "fewest"}.`;
    if (route.length > LONGEST_IN_STATUS)
      return { headline, detail: `${claim} The presses are listed under the board.`, route };
    return { headline, detail: `${claim} Press ${route || method(rules)}.` };
  }
  const state = isSearching ? "Still searching" : "The search stopped";
  const bounds = hasCosts(rules) ? "" : ` The minimum is between ${answer.lowerBound} and ${answer.presses}.`;
  return {
    headline: `Best so far: ${hasCosts(rules) ? "cost " : ""}${answer.cost}`,
    detail: `${state}, so this is not proven.${bounds}`,
    route: routeOf(answer.names),
  };
}

function advice(hint: Hint, rules: Rules): string {
  if (hint === "unknown") return "No hint was found in time.";
  if (hint === "unsolvable") return "It cannot be won from here. Undo a press.";
  const [[row, col] = [0, 0], ...rest] = hint.rest;
  const button = hasNamedButtons(rules) ? rules.buttons?.[col - 1]?.name : nameOfPlace([row, col]);
  const then = rest.length === 0 ? " to win" : `, then ${hint.isProven ? "" : "at most "}${rest.length} more`;
  return `Press ${button}${then}.`;
}

/** The status while a board is being played. */
export function playing({ answer, scene, now, hint, awaited }: Game): Status {
  const [made, spent, best] = [scene.moves.length, costOf(scene.moves, now.rules), answer?.cost ?? null];
  const par = answer?.status === "optimal" ? best : null;
  const status = (headline: string, detail: string): Status => ({
    headline,
    detail: awaited ? { hint: "Looking for a hint…", level: "Making a level…" }[awaited] : detail,
  });
  if (answer?.status === "unsolvable")
    return status("No solution", "This board cannot be won. Switch to Solve to see why.");
  if (now.isWon && made === 0) return status("Already solved", "Ask for a new level.");
  const isPriced = hasCosts(now.rules);
  if (now.isWon) {
    const shortfall = isPriced ? `The cheapest way costs ${par}.` : `Par is ${par}.`;
    const match = `That is ${isPriced ? "the cheapest" : "par"}: it cannot be beaten.`;
    const verdict = par === null ? "Well played." : spent === par ? match : shortfall;
    return status(`Solved ${isPriced ? `at a cost of ${spent}` : `in ${presses(made)}`}`, verdict);
  }
  const mark = isPriced ? "cheapest" : "par";
  const against = par !== null ? ` · ${mark} ${par}` : best !== null ? ` · best known ${best}` : "";
  return status(
    (isPriced ? `Cost ${spent}` : presses(made)) + against,
    hint ? advice(hint, now.rules) : task(now.rules),
  );
}
