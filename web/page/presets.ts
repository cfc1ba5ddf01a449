// The games to choose from, and the board that each starts with.

import { type Game, games, generate, read } from "../module/api.js";
import { byId, make } from "./dom.js";
import { EXAMPLE_LEVERS } from "./editor/wiring.js";
import { fit, hasNamedButtons, type Level, sizeOf } from "./level.js";
import { readLink } from "./link.js";
import type { Part } from "./losses.js";

export const EXAMPLE = "v=1&places=25&board=00000.00000.00000.00000.10001";

/** The par of a game's sample board. It is odd, as a game whose presses alternate has no even par. */
const PAR = 5;

/** The parts of a puzzle that a game decides. */
const RULES: Part[] = ["size", "goal", "states", "symbols", "shape", "pattern", "only"];

const presets = byId("presets", HTMLElement);

function firstLevelOf({ name, rows, cols }: Game): Level {
  if (name === "classic") return readLink(EXAMPLE).level;
  const [level] = generate({ rows, cols }, { game: name }, { par: PAR, seed: 1 });
  if (!level) throw new Error("no level was found in time");
  return level;
}

/** A text that is the same for all levels of one game. */
function kindOf(level: Level): string {
  return hasNamedButtons(level.rules) ? "levers" : JSON.stringify([sizeOf(level), level.rules]);
}

function outlineOf({ cells, rules }: Level): string {
  return hasNamedButtons(rules) ? "levers" : `${cells.map((row) => row.length)}`;
}

/** `choose` gets the level to go to, and the parts of the puzzle that the player expects to change. */
export function listenToPresets(
  current: () => Level,
  choose: (start: () => Level, asked: Part[]) => void,
): void {
  // A sample board is the page's own, so replacing it loses nothing.
  let sample = JSON.stringify(readLink(EXAMPLE).level.cells);
  const add = (title: string, like: Level, firstLevel: () => Level): void => {
    const button = presets.appendChild(make("button", "", title));
    button.dataset.kind = kindOf(like);
    button.addEventListener("click", () => {
      const level = current();
      const isSample = JSON.stringify(level.cells) === sample;
      const start = (): Level => {
        if (kindOf(level) === kindOf(like)) return level;
        if (!isSample && outlineOf(level) === outlineOf(like))
          return fit({ cells: level.cells, rules: like.rules });
        const first = firstLevel();
        sample = JSON.stringify(first.cells);
        return first;
      };
      choose(start, isSample ? [...RULES, "lights"] : RULES);
    });
  };
  for (const game of games())
    add(game.title, read({ rows: game.rows, cols: game.cols }, { game: game.name }), () =>
      firstLevelOf(game),
    );
  add("Levers and statues", EXAMPLE_LEVERS, () => EXAMPLE_LEVERS);
}

export function markPreset(level: Level): void {
  for (const button of presets.querySelectorAll("button"))
    button.ariaPressed = String(button.dataset.kind === kindOf(level));
}
