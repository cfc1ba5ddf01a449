// The games to choose from, and the board that each starts with.
//
// Invariant: a game is marked exactly while the page has its size and rules.

import { type Game, games, generate, read } from "../module/api.js";
import { byId, make } from "./dom.js";
import { EXAMPLE_LEVERS } from "./editor/wiring.js";
import type { Edit } from "./form.js";
import { hasNamedButtons, type Level, sizeOf } from "./level.js";
import { readLink } from "./link.js";

export const EXAMPLE = "v=1&places=25&board=00000.00000.00000.00000.10001";

/** It is odd, as a game whose presses alternate has no even par. */
const PAR = 5;

const presets = byId("presets", HTMLElement);

function firstLevelOf({ name, rows, cols }: Game): Level {
  if (name === "classic") return readLink(EXAMPLE).level;
  const [level] = generate({ rows, cols }, { game: name }, { par: PAR, seed: 1 });
  if (!level) throw new Error("no level was found in time");
  return level;
}

/** The same for all levels of one game. */
function kindOf(level: Level): string {
  return hasNamedButtons(level.rules) ? "levers" : JSON.stringify([sizeOf(level), level.rules]);
}

export function listenToPresets(edit: (control: HTMLElement, edit: Edit) => void): void {
  const add = (title: string, like: Level, start: () => Level): void => {
    const button = presets.appendChild(make("button", "", title));
    button.dataset.kind = kindOf(like);
    button.addEventListener("click", () => edit(button, start));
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
