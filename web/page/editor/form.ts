// The editor for levers and statues. The form for the rules has their numbers and the goal.
//
// Controls are filled in place and never replaced, so an edit does not take the focus.

import { byId, copyOf, fillOptions, partOf, setLength, show } from "../dom.js";
import { type ApplyEdit, type Edit, numberIn } from "../form.js";
import { hasNamedButtons, type Level, statesOf } from "../level.js";
import { LEVER_PARTS, type Part } from "../losses.js";
import { nameOfState } from "../words.js";
import {
  describeTurn,
  type Lever,
  leversOf,
  nameOfLight,
  signed,
  withLever,
  withLeverCount,
  withoutLever,
  withPositionNames,
  withThingName,
} from "./wiring.js";

/** With more levers than this, only those that the player opens show their ticks. */
const MOST_OPEN = 6;
/** Two taps within this many milliseconds are a double tap. */
const DOUBLE_TAP_MS = 500;

const things = byId("things", HTMLElement);
const levers = byId("lever-forms", HTMLElement);
const leverCount = byId("lever-count", HTMLInputElement);
const positionNames = byId("position-names", HTMLInputElement);

let shown: Level | null = null;

function fillThing(row: Element, at: number, { cells, rules }: Level): void {
  const name = nameOfLight(at + 1, rules);
  const field = partOf(row, "thing-name", HTMLInputElement);
  Object.assign(field, {
    value: rules.lightNames?.[at] ?? "",
    placeholder: name,
    ariaLabel: `Name of thing ${at + 1}`,
  });
  const positions = Array.from(
    { length: statesOf(rules) },
    (_, state) => new Option(nameOfState(state, rules), `${state}`),
  );
  const goal = Array.isArray(rules.goal) ? rules.goal[0]?.[at] : undefined;
  for (const [part, state, label] of [
    ["now", cells[0]?.[at], "now"],
    ["end", goal, "at the end"],
  ] as const) {
    const select = partOf(row, part, HTMLSelectElement);
    fillOptions(
      select,
      positions.map(({ text, value }) => new Option(text, value)),
    );
    Object.assign(select, { value: `${state}`, hidden: state === undefined, ariaLabel: `${name} ${label}` });
  }
}

function fillLever(form: Element, { name, turns, isBothWays, cost }: Lever, { rules }: Level): void {
  const states = statesOf(rules);
  partOf(form, "title", HTMLElement).textContent = name;
  partOf(form, "lever-name", HTMLInputElement).value = name;
  partOf(form, "cost", HTMLInputElement).valueAsNumber = cost;
  partOf(form, "both-ways", HTMLInputElement).checked = isBothWays;
  partOf(form, "both-ways-field", HTMLElement).hidden = states === 2 && !isBothWays;
  const isOpen = form instanceof HTMLDetailsElement && form.open;
  const rows = setLength(partOf(form, "turns", HTMLElement), isOpen ? turns.length : 0, () =>
    copyOf("turn-row"),
  );
  for (const [at, row] of rows.entries()) {
    const [thing, turn] = [nameOfLight(at + 1, rules), turns[at] ?? 0];
    partOf(row, "thing", HTMLElement).textContent = thing;
    Object.assign(partOf(row, "turned", HTMLInputElement), {
      checked: turn !== 0,
      ariaLabel: `${name} turns ${thing}`,
    });
    const amount = partOf(row, "amount", HTMLSelectElement);
    const amounts = Array.from({ length: states - 1 }, (_, less) => signed(less + 1, states));
    fillOptions(
      amount,
      amounts.map((each) => new Option(describeTurn(each), `${each}`)),
    );
    Object.assign(amount, {
      value: `${turn}`,
      hidden: turn === 0 || states === 2,
      ariaLabel: `How far ${name} turns ${thing}`,
    });
  }
}

export function fillEditor(level: Level): void {
  shown = level;
  const isShown = hasNamedButtons(level.rules);
  const all = isShown ? leversOf(level) : [];
  show("editor", isShown);
  show("end-heading", Array.isArray(level.rules.goal));
  positionNames.value = level.rules.symbols?.join(", ") ?? "";
  leverCount.valueAsNumber = all.length;
  const rows = setLength(things, isShown ? (level.cells[0]?.length ?? 0) : 0, () => copyOf("thing-row"));
  for (const [at, row] of rows.entries()) fillThing(row, at, level);
  const newForm = (): Element => Object.assign(copyOf("lever-form"), { open: all.length <= MOST_OPEN });
  const forms = setLength(levers, all.length, newForm);
  for (const [at, lever] of all.entries()) if (forms[at]) fillLever(forms[at], lever, level);
}

/** The number of the child of `list` that holds `control`. */
function indexIn(list: Element | null, control: Element): number {
  return [...(list?.children ?? [])].findIndex((child) => child.contains(control));
}

/** The parts that a control is there to change, and what its new value does to the level. */
function editBy(control: HTMLInputElement | HTMLSelectElement): [Part[], Edit] | undefined {
  const [text, isTicked] = [control.value.trim(), control.matches(":checked")];
  const [thing, lever] = [
    indexIn(control.closest("[data-part=turns], #things"), control),
    indexIn(levers, control),
  ];
  const turnBy =
    (turn: number): Edit =>
    (level) =>
      withLever(level, lever, ({ turns }) => ({ turns: turns.with(thing, turn) }));
  const set = (row: (number | null)[] = []): (number | null)[][] => [row.with(thing, Number(text))];
  const withGoalState: Edit = ({ cells, rules }) => ({
    cells,
    rules: { ...rules, goal: set(Array.isArray(rules.goal) ? rules.goal[0] : []) },
  });
  const changeLever =
    (change: () => Partial<Lever>): Edit =>
    (level) =>
      withLever(level, lever, change);
  const edits: Record<string, [Part[], Edit]> = {
    "position-names": [["symbols"], (level) => withPositionNames(level, text)],
    "lever-count": [[], (level) => withLeverCount(level, numberIn(leverCount))],
    "thing-name": [["names"], (level) => withThingName(level, thing, text)],
    now: [["lights"], ({ cells, rules }) => ({ cells: set(cells[0]), rules })],
    end: [["picture"], withGoalState],
    "lever-name": [LEVER_PARTS, changeLever(() => ({ name: text || `lever ${lever + 1}` }))],
    cost: [["costs"], changeLever(() => ({ cost: numberIn(control as HTMLInputElement) }))],
    "both-ways": [["bothWays"], changeLever(() => ({ isBothWays: isTicked }))],
    turned: [["turns"], turnBy(Number(isTicked))],
    amount: [["turns"], turnBy(Number(text))],
  };
  return edits[control.dataset.part ?? control.id];
}

export function listenToEditor(apply: ApplyEdit): void {
  byId("editor", HTMLElement).addEventListener("change", ({ target }) => {
    const found =
      (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && editBy(target);
    if (found) apply(target, found[1], found[0]);
  });
  let removedAt = -Infinity;
  levers.addEventListener("click", ({ target, timeStamp, detail }) => {
    // The next lever's Remove moves under the finger, where a double tap would hit it.
    if (!(target instanceof HTMLButtonElement) || (detail > 0 && timeStamp - removedAt < DOUBLE_TAP_MS))
      return;
    removedAt = timeStamp;
    apply(target, (level) => withoutLever(level, indexIn(levers, target)), LEVER_PARTS);
  });
  // Only that form is filled, as the player may be typing in another. The event does not bubble.
  const fillOpened = ({ target }: Event): void => {
    const lever = shown && target instanceof Element && leversOf(shown)[indexIn(levers, target)];
    if (shown && lever) fillLever(target, lever, shown);
  };
  levers.addEventListener("toggle", fillOpened, { capture: true });
}
