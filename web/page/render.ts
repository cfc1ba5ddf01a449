// Shows the state of a game. Nothing here changes it.

import { commandFor } from "./command.js";
import { byId, setText, show } from "./dom.js";
import { fillForm } from "./form.js";
import type { Game, Hint } from "./game.js";
import type { Level, Tool } from "./level.js";
import type { Picture } from "./look.js";
import { playing, type Status, solving } from "./words.js";

const EDITING_GOAL: Status = { headline: "The goal", detail: "Tap cells to draw the picture that wins." };
const UNMARKED = { presses: [], isOrdered: false, suspects: [] };

let revealedHint: Hint | null = null;

export function chosenTool(): Tool {
  return (document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value ?? "lights") as Tool;
}

function view(game: Game): [Picture, Status] {
  const { scene, now, answer, hint } = game;
  const { cells, rules } = scene.level;
  if (scene.isPlaying) {
    const presses = hint instanceof Object ? hint.rest.slice(0, 1) : [];
    return [{ ...UNMARKED, cells: now.cells, rules, presses }, playing(game)];
  }
  if (chosenTool() === "goal" && Array.isArray(rules.goal))
    return [{ ...UNMARKED, cells: rules.goal, rules: { ...rules, goal: undefined } }, EDITING_GOAL];
  const suspects = answer?.fixes.length ? answer.fixes : (answer?.witness.map((place) => ({ place })) ?? []);
  const [presses, isOrdered] = [answer?.moves ?? [], rules.only !== undefined];
  return [{ cells, rules, presses, isOrdered, suspects }, solving(game)];
}

/** Scrolls the plate, and nothing else, if the hinted button is out of sight. */
function revealHint(): void {
  const plate = byId("plate", HTMLElement);
  const room = plate.getBoundingClientRect();
  const mark = plate.querySelector("[data-presses='1']")?.getBoundingClientRect();
  const offset = (start: "left" | "top", size: "width" | "height"): number => {
    const fromMiddle = mark ? mark[start] + mark[size] / 2 - room[start] - room[size] / 2 : 0;
    return Math.abs(fromMiddle) > room[size] / 3 ? fromMiddle : 0;
  };
  plate.scrollBy(offset("left", "width"), offset("top", "height"));
}

/** What depends on the level alone. It is left alone otherwise, as the player may be typing there. */
export function renderLevel(level: Level): void {
  fillForm(level);
  setText("command", commandFor(level));
  const { goal, buttons } = level.rules;
  const offered: Record<Tool, boolean> = {
    lights: true,
    holes: !buttons,
    broken: !buttons,
    goal: Array.isArray(goal),
  };
  for (const [tool, isOffered] of Object.entries(offered)) show(`${tool}-tool`, isOffered);
  if (!offered[chosenTool()]) byId("tool-lights", HTMLInputElement).checked = true;
}

export function renderGame(game: Game, views: { draw(picture: Picture): void }[]): void {
  const { scene, answer, hint, isSearching, history } = game;
  const [picture, { headline, detail }] = view(game);
  for (const each of views) each.draw(picture);
  if (hint && hint !== revealedHint) revealHint();
  revealedHint = hint;
  setText("headline", headline);
  setText("detail", detail);

  byId(scene.isPlaying ? "mode-play" : "mode-solve", HTMLInputElement).checked = true;
  document.body.dataset.mode = scene.isPlaying ? "play" : "solve";
  document.body.classList.toggle("won", game.isWon);
  // A disabled button would drop the keyboard's focus.
  byId("undo", HTMLButtonElement).ariaDisabled = String(!history.canUndo);
  byId("redo", HTMLButtonElement).ariaDisabled = String(!history.canRedo);
  byId("hint", HTMLButtonElement).ariaBusy = String(game.awaited === "hint");
  byId("search", HTMLElement).classList.toggle("idle", answer ? answer.status !== "stopped" : isSearching);
  setText("search", isSearching ? "Stop" : "Search longer");
  setText("moves", (answer?.names.length ? answer.names : answer?.moves)?.join("  ") || "None");
}
