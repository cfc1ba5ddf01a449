// The form for the size and the rules.

import { type Only, read, type Shape } from "../module/api.js";
import { byId, fillOptions, setText, show } from "./dom.js";
import { withPositions, withThingCount } from "./editor/wiring.js";
import {
  hasNamedButtons,
  hasSide,
  type Level,
  MAX_NAMED,
  maxSideOf,
  resized,
  sizeOf,
  statesOf,
  withGoal,
  withShape,
  withStates,
} from "./level.js";
import type { Part } from "./losses.js";
import { drawMask, listenToMask } from "./mask.js";
import { nameOfState } from "./words.js";

export type Edit = (level: Level) => Level;
/** Makes the edit of a control, which is there to change the `asked` parts of the puzzle. */
export type ApplyEdit = (control: HTMLElement, edit: Edit, asked: Part[]) => void;

const rows = byId("rows", HTMLInputElement);
const cols = byId("cols", HTMLInputElement);
const states = byId("states", HTMLInputElement);
const shape = byId("shape", HTMLSelectElement);
const pattern = byId("pattern", HTMLSelectElement);
const mask = byId("mask", HTMLInputElement);
const goal = byId("goal", HTMLSelectElement);
const only = byId("only", HTMLSelectElement);

/** The last mask that the player drew. The library may know it as a pattern with a name. */
let drawnMask: string | null = null;

export function numberIn(input: HTMLInputElement): number {
  const [value, name] = [input.valueAsNumber, input.labels?.[0]?.textContent?.trim()];
  if (Number.isInteger(value) && input.checkValidity()) return value;
  throw new Error(`${name} takes a whole number from ${input.min} to ${input.max}.`);
}

function withPattern({ cells, rules }: Level, pattern: string): Level {
  // Only a mask that the library accepts is remembered.
  read(cells, { ...rules, pattern });
  drawnMask = /^[01]/.test(pattern) ? pattern : null;
  return { cells, rules: { ...rules, pattern } };
}

function maskOf({ rules }: Level): string | null {
  if (/^[01]/.test(rules.pattern ?? "")) return rules.pattern ?? null;
  if (!drawnMask || rules.buttons || hasSide(rules.shape)) return null;
  return read({ rows: 9, cols: 9 }, { pattern: drawnMask }).rules.pattern === rules.pattern
    ? drawnMask
    : null;
}

export function listenToForm(apply: ApplyEdit): void {
  const withRows: Edit = (level) =>
    resized(level, numberIn(rows), hasSide(level.rules.shape) ? numberIn(rows) : sizeOf(level)[1]);
  const withCols: Edit = (level) =>
    hasNamedButtons(level.rules)
      ? withThingCount(level, numberIn(cols))
      : resized(level, sizeOf(level)[0], numberIn(cols));
  const repattern: Edit = (level) =>
    withPattern(level, pattern.value === "mask" ? mask.value.trim() : pattern.value);
  const edits: [HTMLElement, Part, Edit][] = [
    [rows, "size", withRows],
    [cols, "size", withCols],
    [
      states,
      "states",
      (level) => (hasNamedButtons(level.rules) ? withPositions : withStates)(level, numberIn(states)),
    ],
    [shape, "shape", (level) => withShape(level, shape.value as Shape)],
    [pattern, "pattern", repattern],
    [mask, "pattern", repattern],
    [
      only,
      "only",
      ({ cells, rules }) => ({ cells, rules: { ...rules, only: (only.value as Only) || undefined } }),
    ],
    [
      goal,
      "goal",
      (level) =>
        withGoal(level, goal.value === "same" || goal.value === "picture" ? goal.value : Number(goal.value)),
    ],
  ];
  for (const [control, part, edit] of edits)
    control.addEventListener("change", () => apply(control, edit, [part]));
  listenToMask((control, pattern) => apply(control, (level) => withPattern(level, pattern), ["pattern"]));
}

export function fillForm(level: Level): void {
  const { rules } = level;
  const [height, width] = sizeOf(level);
  [rows.valueAsNumber, cols.valueAsNumber, states.valueAsNumber] = [height, width, statesOf(rules)];
  const isLevers = hasNamedButtons(rules);
  rows.max = cols.max = String(isLevers ? MAX_NAMED : maxSideOf(rules.shape));
  setText("cols-label", isLevers ? "Things" : "Columns");
  setText("states-label", isLevers ? "Positions" : "States");
  show("going-round", isLevers);
  for (const field of ["rows", "shape", "pattern"]) show(`${field}-field`, !isLevers);
  setText("rows-label", hasSide(rules.shape) ? "Side" : "Rows");
  rows.disabled = cols.disabled = shape.disabled = rules.buttons !== undefined && !isLevers;
  pattern.disabled = shape.disabled || hasSide(rules.shape);
  show("cols-field", !hasSide(rules.shape));
  shape.value = rules.shape ?? "flat";
  only.value = rules.only ?? "";

  const ownMask = maskOf(level);
  pattern.value = rules.buttons ? "own" : ownMask ? "mask" : (rules.pattern ?? "plus");
  mask.value = ownMask ?? mask.defaultValue;
  show("mask-field", ownMask !== null);
  drawMask(ownMask ?? "");

  const all = Array.from(
    { length: statesOf(rules) },
    (_, state) => new Option(`All ${nameOfState(state, rules)}`, String(state)),
  );
  const [same, picture] = isLevers ? ["All alike", "A position for each"] : ["All the same", "A picture"];
  fillOptions(goal, [...all, new Option(same, "same"), new Option(picture, "picture")]);
  goal.value = Array.isArray(rules.goal) ? "picture" : String(rules.goal ?? 0);
}
