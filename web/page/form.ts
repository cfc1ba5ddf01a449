// The form for the size and the rules.
//
// Invariant: it shows the level that the page has. What is typed and refused is put back.

import type { Only, Shape } from "../module/api.js";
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
import { drawMask, listenToMask } from "./mask.js";
import { nameOfState } from "./words.js";

export type Edit = (level: Level) => Level;

const rows = byId("rows", HTMLInputElement);
const cols = byId("cols", HTMLInputElement);
const states = byId("states", HTMLInputElement);
const shape = byId("shape", HTMLSelectElement);
const pattern = byId("pattern", HTMLSelectElement);
const mask = byId("mask", HTMLInputElement);
const goal = byId("goal", HTMLSelectElement);
const only = byId("only", HTMLSelectElement);

export function numberIn(input: HTMLInputElement): number {
  const [value, name] = [input.valueAsNumber, input.labels?.[0]?.textContent?.trim()];
  if (Number.isInteger(value) && input.checkValidity()) return value;
  throw new Error(`${name} takes a whole number from ${input.min} to ${input.max}.`);
}

export function listenToForm(edit: (control: HTMLElement, edit: Edit) => void): void {
  const resize: Edit = (level) =>
    hasNamedButtons(level.rules)
      ? withThingCount(level, numberIn(cols))
      : resized(level, numberIn(rows), numberIn(hasSide(level.rules.shape) ? rows : cols));
  const repattern: Edit = ({ cells, rules }) => ({
    cells,
    rules: { ...rules, pattern: pattern.value === "mask" ? mask.value.trim() : pattern.value },
  });
  const edits: [HTMLElement, Edit][] = [
    [rows, resize],
    [cols, resize],
    [states, (level) => (hasNamedButtons(level.rules) ? withPositions : withStates)(level, numberIn(states))],
    [shape, (level) => withShape(level, shape.value as Shape)],
    [pattern, repattern],
    [mask, repattern],
    [only, ({ cells, rules }) => ({ cells, rules: { ...rules, only: (only.value as Only) || undefined } })],
    [
      goal,
      (level) =>
        withGoal(level, goal.value === "same" || goal.value === "picture" ? goal.value : Number(goal.value)),
    ],
  ];
  for (const [control, change] of edits) control.addEventListener("change", () => edit(control, change));
  listenToMask((control, pattern) =>
    edit(control, ({ cells, rules }) => ({ cells, rules: { ...rules, pattern } })),
  );
}

export function fillForm(level: Level): void {
  const { rules } = level;
  const [height, width] = sizeOf(level);
  [rows.valueAsNumber, cols.valueAsNumber, states.valueAsNumber] = [height, width, statesOf(rules)];
  const isLevers = hasNamedButtons(rules);
  rows.max = cols.max = String(isLevers ? MAX_NAMED : maxSideOf(rules.shape));
  setText("cols-label", isLevers ? "Things" : "Columns");
  setText("states-label", isLevers ? "Positions" : "States");
  for (const field of ["rows", "shape", "pattern"]) show(`${field}-field`, !isLevers);
  setText("rows-label", hasSide(rules.shape) ? "Side" : "Rows");
  rows.disabled = cols.disabled = shape.disabled = rules.buttons !== undefined && !isLevers;
  pattern.disabled = shape.disabled || hasSide(rules.shape);
  show("cols-field", !hasSide(rules.shape));
  shape.value = rules.shape ?? "flat";
  only.value = rules.only ?? "";

  const isMask = /^[01]/.test(rules.pattern ?? "");
  pattern.value = rules.buttons ? "own" : isMask ? "mask" : (rules.pattern ?? "plus");
  mask.value = isMask ? (rules.pattern ?? "") : mask.defaultValue;
  show("mask-field", isMask);
  drawMask(isMask ? mask.value : "");

  const all = Array.from(
    { length: statesOf(rules) },
    (_, state) => new Option(`All ${nameOfState(state, rules)}`, String(state)),
  );
  const [same, picture] = isLevers ? ["All alike", "A position for each"] : ["All the same", "A picture"];
  fillOptions(goal, [...all, new Option(same, "same"), new Option(picture, "picture")]);
  goal.value = Array.isArray(rules.goal) ? "picture" : String(rules.goal ?? 0);
}
