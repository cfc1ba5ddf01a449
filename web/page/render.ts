// Shows the state of a game. Nothing here changes it.

import type { Place } from "../module/api.js";
import type { BoardView, Picture } from "./board.js";
import { commandFor } from "./command.js";
import { byId, setText, show } from "./dom.js";
import { fillForm } from "./form.js";
import type { Game } from "./game.js";
import type { Level, Tool } from "./level.js";
import { playing, type Status, solving } from "./words.js";

const EDITING_GOAL: Status = { headline: "The goal", detail: "Tap cells to draw the picture that wins." };

export function chosenTool(): Tool {
  return (document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value ?? "lights") as Tool;
}

function view({ scene, now, answer, hint, isSearching }: Game): [Picture, Status] {
  const { cells, rules } = now;
  if (scene.moves) {
    const presses = hint?.kind === "press" ? [hint.place] : [];
    return [
      { cells, rules, presses, suspects: [] },
      playing(answer, scene.moves.length, now.isWon, hint, rules),
    ];
  }
  if (chosenTool() === "goal" && Array.isArray(rules.goal)) {
    return [
      { cells: rules.goal, rules: { ...rules, goal: undefined }, presses: [], suspects: [] },
      EDITING_GOAL,
    ];
  }
  const suspects: Place[] = answer?.fixes.length
    ? answer.fixes.map(({ place }) => place)
    : (answer?.witness ?? []);
  return [{ cells, rules, presses: answer?.moves ?? [], suspects }, solving(answer, isSearching, rules)];
}

/** What depends on the level alone. It is left alone otherwise, as the player may be typing there. */
export function renderLevel(level: Level): void {
  fillForm(level);
  setText("command", commandFor(level));
  const hasPicture = Array.isArray(level.rules.goal);
  show("goal-tool", hasPicture);
  if (!hasPicture && chosenTool() === "goal") byId("tool-lights", HTMLInputElement).checked = true;
}

export function renderGame(game: Game, board: BoardView): void {
  const { scene, answer, hint, isSearching } = game;
  const [picture, { headline, detail }] = view(game);
  board.draw(picture);
  if (hint?.kind === "press") board.reveal(hint.place);
  setText("headline", headline);
  setText("detail", game.isGenerating ? "Making a level…" : detail);
  setText("notice", game.notice);
  byId("notice", HTMLElement).classList.toggle("pointing", game.notice.includes("\n  | "));

  const isPlaying = scene.moves !== null;
  byId(isPlaying ? "mode-play" : "mode-solve", HTMLInputElement).checked = true;
  document.body.dataset.mode = isPlaying ? "play" : "solve";
  document.body.classList.toggle("won", Boolean(scene.moves?.length) && game.now.isWon);
  // A disabled button would drop the keyboard's focus.
  byId("undo", HTMLButtonElement).ariaDisabled = String(!game.canUndo);
  show("search", answer ? answer.status === "stopped" : !isSearching);
  setText("search", isSearching ? "Stop" : "Search longer");
  setText("moves", answer?.moves.join("  ") || "None");
}
