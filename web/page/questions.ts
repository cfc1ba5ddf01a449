// The questions that the page asks about a pasted text that the library refuses.
//
// Each choice that is offered is known to give a puzzle.

import { type Puzzle, type Rules, read, type Text } from "../module/api.js";
import { statesOf, withStates } from "./level.js";
import { attempt, MAX_LENGTH, type Pasted, placed, readBoard, readDigits, type Target } from "./paste.js";

const GRAPH_FORMATS = ["edges", "dimacs", "graph6", "sparse6"] as const;
const SEPARATORS = /[\s,;|/]+/;

interface Choice {
  label: string;
  pasted: Pasted;
  /** How many cells this reading finds in the text. */
  cells: number;
}

export interface Question {
  question: string;
  choices: Choice[];
  /** Whether the text is so likely meant that way that its refusal need not be shown. */
  isLikely: boolean;
}

function offer(label: string, target: Target, reading: () => Puzzle): Choice[] {
  const choice = attempt(() => {
    const puzzle = reading();
    return { label, pasted: placed(puzzle, target), cells: puzzle.cells.flat().length };
  });
  return choice ? [choice] : [];
}

function offerText(label: string, text: Text, target: Target): Choice[] {
  return offer(label, target, () => readBoard(text, target.level));
}

function ask(question: string, choices: Choice[], isLikely = false): Question | null {
  return choices.length > 0 ? { question, choices, isLikely } : null;
}

/** The sizes between which the reader could not choose, if that is why it refuses a text. */
function sizesInRefusal(text: string, { states, symbols }: Rules): number[][] | null {
  try {
    read(text, { states, symbols });
  } catch (error) {
    const choice = /(?:this|these) may be .*/.exec(String(error))?.[0] ?? "";
    const sizes = [...choice.matchAll(/(\d+)x(\d+) board/g)];
    if (sizes.length > 0) return sizes.map((size) => size.slice(1).map(Number));
  }
  return null;
}

function askSize(text: string, target: Target): Question | null {
  const run = [...text.replace(/[\s,;[\]]/g, "")].length;
  const side = Math.round(Math.sqrt(run));
  const sizes = sizesInRefusal(text, target.level.rules) ?? [
    [side, side],
    [1, run],
  ];
  const choice = ([rows = 0, cols = 0]: number[]): Choice[] =>
    offerText(`${rows}×${cols}`, { text, size: [rows, cols] }, target);
  return ask("Which size is it?", sizes.flatMap(choice));
}

/** Any lines at all are a graph, which is worth offering only if some of its edges meet. */
function graphChoices(text: string, target: Target, label: (format: string) => string): Choice[] {
  const hasPath = (from: NonNullable<Text["from"]>): boolean | undefined =>
    read({ text, from }).rules.buttons?.some(({ lights }) => lights.length > 2);
  const formats = GRAPH_FORMATS.filter((from) => attempt(() => hasPath(from)));
  return formats.flatMap((from) => offerText(label(from), { text, from }, target));
}

function askDigits(text: string, target: Target): Question | null {
  const { level } = target;
  const states = statesOf(level.rules);
  const counted = [0, 1].flatMap((first) =>
    offer(`Count from ${first}`, target, () => readDigits({ text }, level, first)),
  );
  // More states would be another game, so with three or more they are offered only if nothing else fits.
  const higher =
    counted.length > 0 && states > 2
      ? []
      : Array.from({ length: 10 - states }, (_, more) => states + more + 1);
  const needed = higher.find((states) => attempt(() => read(text, { shape: level.rules.shape, states })));
  const more = needed
    ? offerText(`Set ${needed} states`, { text }, { ...target, level: withStates(level, needed) })
    : [];
  if (counted.length + more.length === 0) return null;
  const graphs = graphChoices(text, target, (format) => `Read it as a graph (${format})`);
  const question = counted.length > 0 ? "What do its digits mean?" : "It has more states than are set.";
  return ask(question, [...more, ...counted, ...graphs], true);
}

/** The commonest `count` characters, and the commonest words, in the lines that have no more kinds than that. */
function likelySymbols(text: string, count: number): string[][] {
  const segmenter = new Intl.Segmenter();
  const characters = (line: string): string[] =>
    Array.from(segmenter.segment(line), ({ segment }) => segment).filter((it) => !SEPARATORS.test(it));
  const words = (line: string): string[] => line.split(SEPARATORS).filter(Boolean);
  const [commonCharacters = [], commonWords = []] = [characters, words].map((tokensOf) => {
    const rows = text
      .split("\n")
      .map(tokensOf)
      .filter((tokens) => new Set(tokens).size <= count);
    const counts = new Map<string, number>();
    for (const token of rows.flat()) counts.set(token, (counts.get(token) ?? 0) + 1);
    return [...counts]
      .sort(([, one], [, other]) => other - one)
      .map(([token]) => token)
      .slice(0, count);
  });
  // Words such as 10101 and 00000 are whole rows, and a symbol is one cell.
  const areRows = new Set(commonWords.flatMap(characters)).size <= count;
  return areRows ? [commonCharacters] : [commonCharacters, commonWords];
}

function orders(items: string[]): string[][] {
  if (items.length < 2) return [items];
  return items.flatMap((first, at) => orders(items.toSpliced(at, 1)).map((rest) => [first, ...rest]));
}

function askSymbols(text: string, target: Target, symbols: string[]): Question | null {
  const [one, other] = symbols;
  if (!one) return null;
  if (symbols.length > 2) {
    const { cells, rules } = target.level;
    const choice = (symbols: string[]): Choice[] =>
      offerText(symbols.join(" "), { text }, { ...target, level: { cells, rules: { ...rules, symbols } } });
    return ask("In which order does a press take them, starting from dark?", orders(symbols).flatMap(choice));
  }
  const readings: [string, Text][] = other
    ? [
        [one, { text, on: one, off: other }],
        [other, { text, on: other, off: one }],
      ]
    : [
        [one, { text, on: one }],
        ["The other cells", { text, off: one }],
      ];
  return ask(
    "Which one is lit?",
    readings.flatMap(([label, reading]) => offerText(label, reading, target)),
  );
}

/** What `--size`, `--symbols`, `--on` or `--from` would settle. */
export function questionAbout(text: string, target: Target): Question | null {
  if (text.length > MAX_LENGTH) return null;
  // Any two words of a sentence can be read as a small board, if the rest is left out.
  const isMostOfText = ({ cells }: Choice): boolean =>
    cells >= Math.max(4, text.trim().split(/\s+/).length / 3);
  const counts = statesOf(target.level.rules) === 3 ? [3, 2] : [2];
  const aboutSymbols = (): Question | null | undefined =>
    counts
      .flatMap((count) => likelySymbols(text, count))
      .map((symbols) => askSymbols(text, target, symbols))
      .find((question) => question?.choices.some(isMostOfText));
  return (
    askSize(text, target) ??
    askDigits(text, target) ??
    aboutSymbols() ??
    ask("This looks like a graph. Read it as:", graphChoices(text, target, String), true)
  );
}
