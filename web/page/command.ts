// The `lightsout` command for the puzzle on the page.
//
// Whatever the symbols are, a shell takes them as text.

import { type Cells, type Rules, read } from "../module/api.js";
import { hasSide, type Level, statesOf, widthOf } from "./level.js";

function quoted(word: string): string {
  return /^[\w,./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command that prints the cells, as a board file has them. */
function printed(cells: Cells, { shape, states, symbols }: Rules): string {
  const rows = read(cells, { shape, states, symbols }).text.split("\n").slice(0, -1);
  const lines = rows.map((row) => row.trim());
  // Without a size line, a single row may have lost its line breaks, and a row of numbers may be a size.
  const needsSize =
    !hasSide(shape) && (cells.length === 1 || (widthOf(cells) <= 2 && (states ?? symbols) !== undefined));
  if (needsSize) lines.unshift(`${cells.length}x${widthOf(cells)}`);
  return `printf '%s\\n' ${lines.map(quoted).join(" ")}`;
}

function goalOption({ goal, ...rules }: Rules): string | undefined {
  if (Array.isArray(goal)) return `--goal <(${printed(goal, rules)})`;
  if (typeof goal !== "number") return goal && `--goal ${goal}`;
  const symbol = rules.symbols?.[goal];
  if (symbol !== undefined) return quoted(`--goal=${symbol}`);
  return `--goal ${goal === statesOf(rules) - 1 ? "on" : goal}`;
}

export function commandFor({ cells, rules }: Level): string {
  if (rules.buttons) return `printf '%s\\n' ${quoted(JSON.stringify({ cells, rules }))} | lightsout`;
  const { shape, pattern, states, symbols, only, broken = [] } = rules;
  const options = [
    shape && `--shape ${shape}`,
    pattern && `--pattern ${pattern}`,
    symbols ? `--symbols=${quoted(symbols.join(","))}` : states && `--states ${states}`,
    goalOption(rules),
    only && `--only ${only}`,
    ...broken.map((place) => `--forbid ${place}`),
  ];
  return [printed(cells, rules), "| lightsout", ...options.filter(Boolean)].join(" ");
}
