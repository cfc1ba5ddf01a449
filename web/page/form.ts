// The form for the size and the rules.
//
// Invariant: it shows the level that the page has. What is typed and refused is put back.

import type { Only, Shape } from "../module/api.js";
import { byId, setText, show } from "./dom.js";
import {
  hasSide,
  type Level,
  maxSideOf,
  resized,
  sizeOf,
  statesOf,
  withGoal,
  withShape,
  withStates,
} from "./level.js";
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
    resized(level, numberIn(rows), numberIn(hasSide(level.rules.shape) ? rows : cols));
  const repattern: Edit = ({ cells, rules }) => ({
    cells,
    rules: { ...rules, pattern: pattern.value === "mask" ? mask.value.trim() : pattern.value },
  });
  const edits: [HTMLElement, Edit][] = [
    [rows, resize],
    [cols, resize],
    [states, (level) => withStates(level, numberIn(states))],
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
}

export function fillForm(level: Level): void {
  const { rules } = level;
  const [height, width] = sizeOf(level);
  [rows.valueAsNumber, cols.valueAsNumber, states.valueAsNumber] = [height, width, statesOf(rules)];
  rows.max = cols.max = String(maxSideOf(rules.shape));
  setText("rows-label", hasSide(rules.shape) ? "Side" : "Rows");
  rows.disabled = cols.disabled = shape.disabled = rules.buttons !== undefined;
  pattern.disabled = shape.disabled || hasSide(rules.shape);
  show("cols-field", !hasSide(rules.shape));
  shape.value = rules.shape ?? "flat";
  only.value = rules.only ?? "";

  const isMask = /^[01]/.test(rules.pattern ?? "");
  pattern.value = rules.buttons ? "own" : isMask ? "mask" : (rules.pattern ?? "plus");
  mask.value = isMask ? (rules.pattern ?? "") : mask.defaultValue;
  show("mask-field", isMask);

  const all = Array.from(
    { length: statesOf(rules) },
    (_, state) => new Option(`All ${nameOfState(state, rules)}`, String(state)),
  );
  // Options are replaced only when they differ, as that closes an open list.
  const options = [...all, new Option("All the same", "same"), new Option("A picture", "picture")];
  if (options.map(({ text }) => text).join() !== [...goal.options].map(({ text }) => text).join())
    goal.replaceChildren(...options);
  goal.value = Array.isArray(rules.goal) ? "picture" : String(rules.goal ?? 0);
}
