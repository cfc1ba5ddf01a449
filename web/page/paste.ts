// A pasted text, read by the library under as many of the page's rules as fit it.
//
// Invariant: the remarks say what was read, what was left out, and which rules had to go.

import { type Puzzle, type Rules, read, type Text } from "../module/api.js";
import { hasNamedButtons, type Level, statesOf, widthOf, withStates } from "./level.js";

/** Far more than the largest board needs, and little enough to read at once. */
const MAX_LENGTH = 200_000;
const GRAPH_FORMATS = ["edges", "dimacs", "graph6", "sparse6"] as const;

export interface Pasted {
  level: Puzzle;
  remarks: string;
}

/** Other ways to read a text. Each is known to give a puzzle. */
export interface Question {
  question: string;
  choices: { label: string; pasted: Pasted }[];
  /** Whether the text is so likely meant that way that its refusal need not be shown. */
  isLikely?: boolean;
}

type Reading = [label: string, how: Omit<Text, "text">];

function attempt<Result>(act: () => Result): Result | null {
  try {
    return act();
  } catch {
    return null;
  }
}

function isClassic(rules: Rules): boolean {
  return Object.values(rules).every((rule) => rule === undefined);
}

function described(level: Puzzle, ...remarks: string[]): Pasted {
  const { cells, rules, note } = level;
  const what = hasNamedButtons(rules)
    ? `${widthOf(cells)} lights and ${rules.buttons?.length} buttons`
    : `a ${cells.length}x${widthOf(cells)} board`;
  return { level, remarks: [`${note ?? `read ${what}`}.`, ...remarks].join(" ") };
}

export function readPasted(text: Text, { cells, rules }: Level): Pasted {
  if (text.text.length > MAX_LENGTH) throw new Error("it is too long to be one board");
  const alone = attempt(() => read(text));
  if (alone && (isClassic(rules) || !isClassic(alone.rules)))
    return isClassic(rules) ? described(alone) : described(alone, "It brought its own rules.");

  const outline = (rows: unknown[][]): string => `${rows.map((row) => row.length)}`;
  const inPlace = attempt(() => read(text, rules));
  if (inPlace && outline(inPlace.cells) === outline(cells)) return described(inPlace);

  // These are drawn on the board that is being replaced.
  const { broken, buttons, lightNames: _, ...general } = rules;
  const picture = Array.isArray(rules.goal);
  if (picture) general.goal = undefined;
  const dropped = [picture && "picture goal", broken && "broken buttons", buttons && "wiring"].filter(
    Boolean,
  );
  const loss = dropped.length > 0 ? [`It does not fit the last board’s ${dropped.join(" or ")}.`] : [];
  try {
    return described(read(text, general), ...loss);
  } catch (error) {
    if (!alone) throw error;
    return described(alone, "It does not fit the rules that were set, so it has the classic ones.");
  }
}

/** The two commonest words, and the two commonest characters. */
function likelySymbols(text: string): string[][] {
  const characters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  return [characters, text.split(/[\s,;|/]+/)].map((tokens) => {
    const counts = new Map<string, number>();
    for (const token of tokens) if (/[^\s,;|/]/.test(token)) counts.set(token, (counts.get(token) ?? 0) + 1);
    const commonest = [...counts].sort(([, one], [, other]) => other - one);
    return commonest.slice(0, 2).map(([token]) => token);
  });
}

/** The sizes between which the reader could not choose, if that is why it refuses a text. */
function sizesInRefusal(text: string, { states, symbols }: Rules): [number, number][] | null {
  try {
    read(text, { states, symbols });
  } catch (error) {
    const choice = /(?:this|these) may be .*/.exec(String(error))?.[0] ?? "";
    const sizes = [...choice.matchAll(/(\d+)x(\d+) board/g)];
    if (sizes.length > 0) return sizes.map(([, rows, cols]) => [Number(rows), Number(cols)]);
  }
  return null;
}

/** What `--on`, `--size` and `--from` would settle. `pasted` is `null` if the text was refused. */
export function questionAbout(text: string, current: Level, pasted: Pasted | null): Question | null {
  if (text.length > MAX_LENGTH) return null;
  const ask = (question: string, readings: Reading[], level = current): Question | null => {
    const choices = readings.flatMap(([label, how]) => {
      const pasted = attempt(() => readPasted({ text, ...how }, level));
      return pasted ? [{ label, pasted }] : [];
    });
    return choices.length > 0 ? { question, choices } : null;
  };
  const askSize = (sizes: [number, number][]): Question | null =>
    ask(
      "Which size is it?",
      sizes.map((size) => [size.join("×"), { size }]),
    );
  if (pasted) return null;

  const run = [...text.replace(/[\s,;[\]]/g, "")].length;
  const side = Math.round(Math.sqrt(run));
  // Any two words of a sentence can be read as a small board, if the rest is left out.
  const isMostOfText = ({ pasted }: Question["choices"][number]): boolean =>
    pasted.level.cells.flat().length >= Math.max(4, text.trim().split(/\s+/).length / 3);
  const askLit = ([one, other]: string[]): Question | null => {
    if (!one || !other) return null;
    const question = ask("Which one is lit?", [
      [one, { on: one, off: other }],
      [other, { on: other, off: one }],
    ]);
    return question?.choices.some(isMostOfText) ? question : null;
  };
  const likely = (question: Question | null): Question | null => question && { ...question, isLikely: true };
  const askStates = (): Question | null => {
    const readings = Array.from(
      { length: 10 - statesOf(current.rules) },
      (_, more) => statesOf(current.rules) + more + 1,
    );
    const states = readings.find((states) =>
      attempt(() => read(text, { shape: current.rules.shape, states })),
    );
    return states
      ? ask("It has more states than are set.", [[`Set ${states} states`, {}]], withStates(current, states))
      : null;
  };
  // Any lines at all are a graph, which is worth offering only if some of its edges meet.
  const graphs = GRAPH_FORMATS.map((from): Reading => [from, { from }]).filter(([, how]) =>
    attempt(() => read({ text, ...how }).rules.buttons?.some(({ lights }) => lights.length > 2)),
  );
  const askGraph = likely(ask("This looks like a graph. Read it as:", graphs));
  const askMore = likely(askStates());
  return (
    askSize(sizesInRefusal(text, current.rules) ?? [
      [side, side],
      [1, run],
    ]) ??
    (askMore && {
      ...askMore,
      choices: [
        ...askMore.choices,
        ...(askGraph?.choices ?? []).map(({ label, pasted }) => ({
          label: `Read it as a graph (${label})`,
          pasted,
        })),
      ],
    }) ??
    likelySymbols(text).map(askLit).find(Boolean) ??
    askGraph
  );
}
