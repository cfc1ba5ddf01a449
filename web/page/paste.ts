// A pasted text, read by the library.

import { type Puzzle, type Rules, read } from "../module/api.js";
import type { Level } from "./level.js";

/** Far more than the largest board needs, and little enough to read at once. */
const MAX_LENGTH = 200_000;

export interface Pasted {
  level: Level;
  /** Sentences on what was left out of the text, and on any rules that had to go. */
  remarks: string[];
}

/** Under the rules that are set, unless the text has its own, or fits only the classic ones. */
export function readPasted(text: string, current: Rules): Pasted {
  if (text.length > MAX_LENGTH) throw new Error("it is too long to be one board");
  // A picture and broken buttons belong to the board that is being replaced.
  const kept = {
    ...current,
    goal: Array.isArray(current.goal) ? undefined : current.goal,
    broken: undefined,
  };
  const pasted = ({ note, ...puzzle }: Puzzle, hasDroppedRules: boolean): Pasted => {
    if (puzzle.hasOwnWiring)
      throw new Error("this puzzle has its own wiring, which only the lightsout command takes");
    const remarks = note ? [`Note: ${note}.`] : [];
    if (hasDroppedRules)
      remarks.push("That board does not fit the rules that were set, so it has the classic ones.");
    return { level: puzzle, remarks };
  };
  if (/\brules"?\s*:/.test(text)) return pasted(read(text), false);
  try {
    return pasted(read(text, kept), false);
  } catch (error) {
    try {
      return pasted(read(text), true);
    } catch {
      throw error;
    }
  }
}
