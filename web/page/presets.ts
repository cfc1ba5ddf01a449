// The board that each of the library's games starts from.

import { type Game, generate } from "../module/api.js";
import type { Level } from "./level.js";
import { readLink } from "./link.js";

export const EXAMPLE = "v=1&places=25&board=00000.00000.00000.00000.10001";

/** It is odd, as a game whose presses alternate has no even par. */
const PAR = 5;

export function firstLevelOf({ name, rows, cols }: Game): Level {
  if (name === "classic") return readLink(EXAMPLE).level;
  const [level] = generate({ rows, cols }, { game: name }, { par: PAR, seed: 1 });
  if (!level) throw new Error("no level was found in time");
  return level;
}
