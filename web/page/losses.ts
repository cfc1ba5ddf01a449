// What an edit takes away besides what the player asked to change.
//
// Invariant: each such loss is said, with the way back.

import { hasNamedButtons, hasSide, sizeOf, statesOf } from "./level.js";
import type { Scene } from "./link.js";

export function losses({ level, moves }: Scene, after: Scene): string {
  const [was, is] = [level.rules, after.level.rules];
  const isReshaped = was.shape !== is.shape || `${sizeOf(level)}` !== `${sizeOf(after.level)}`;
  const isWiped = level.cells.flat().some(Boolean) && !after.level.cells.flat().some(Boolean);
  const areLeversResized = hasNamedButtons(was) && hasNamedButtons(is) && statesOf(was) !== statesOf(is);
  const remarks = [
    moves.length > 0 && after.moves.length === 0 && "That ended the game that you were playing.",
    isReshaped &&
      isWiped &&
      [was.shape, is.shape].some(hasSide) &&
      "The old lights do not fit, so this is a new board.",
    areLeversResized &&
      was.buttons?.some(({ steps }) => steps) &&
      "Each lever keeps its steps forward and back.",
    areLeversResized && was.symbols && !is.symbols && "The positions need new names.",
  ].filter(Boolean);
  return remarks.length > 0 ? `${remarks.join(" ")} Undo takes it back.` : "";
}
