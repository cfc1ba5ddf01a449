// Shows the state of a game. Nothing here changes it.

import type { Answer } from "../module/api.js";
import { commandFor } from "./command.js";
import { byId, make, setText, show } from "./dom.js";
import { fillEditor } from "./editor/form.js";
import { fillForm } from "./form.js";
import type { Game, Hint } from "./game.js";
import { hasNamedButtons, type Level, statesOf, type Tool } from "./level.js";
import { type Picture, paintOf } from "./look.js";
import { markPreset } from "./presets.js";
import { hasCosts, nameOfState, playing, type Status, solving, stuckThings } from "./words.js";

const EDITING_GOAL: Status = { headline: "The goal", detail: "Tap cells to draw the picture that wins." };
const UNMARKED = { presses: [], isOrdered: false, suspects: [] };

/** The width in pixels of the edge that the numbers of a large board cover. */
const EDGE = 20;
/** A level of a higher par may take long to make. */
const MOST_SUGGESTED_PAR = 30;

let revealedHint: Hint | null = null;
let revealedAnswer: Answer | null = null;

export function chosenTool(): Tool {
  return (document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value ?? "lights") as Tool;
}

export function chooseLightsTool(): void {
  byId("tool-lights", HTMLInputElement).checked = true;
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
  const slips = answer?.fixes.length ? answer.fixes : (answer?.witness.map((place) => ({ place })) ?? []);
  const suspects = answer && stuckThings(answer, scene.level).length > 0 ? [] : slips;
  const [presses, isOrdered] = [answer?.moves ?? [], rules.only !== undefined];
  return [{ cells, rules, presses, isOrdered, suspects }, solving(game)];
}

/** Scrolls the board or the levers, and nothing else, if none of these marks is in sight. */
function reveal(selector: string): void {
  const marks = [...document.querySelectorAll(`#plate ${selector}`)];
  const box = marks[0]?.closest("#levers, [data-shape=levers], #plate");
  if (!box) return;
  const room = box.getBoundingClientRect();
  const offsets = marks.map((element) => {
    const mark = element.getBoundingClientRect();
    const offset = (start: "left" | "top", size: "width" | "height"): number => {
      const fromMiddle = mark[start] + mark[size] / 2 - room[start] - room[size] / 2;
      return Math.abs(fromMiddle) > (room[size] - mark[size]) / 2 - EDGE ? fromMiddle : 0;
    };
    return { left: offset("left", "width"), top: offset("top", "height") };
  });
  if (offsets.every(({ left, top }) => left !== 0 || top !== 0)) box.scrollBy(offsets[0]);
}

/** With more than two states, the order in which a press takes them. */
function drawCycle({ rules }: Level): void {
  const states = statesOf(rules);
  const chips = Array.from({ length: states + 1 }, (_, step) => {
    const chip = make("span", "", nameOfState(step % states, rules));
    chip.dataset.paint = paintOf(step % states);
    return [step === 0 ? "A press goes " : " then ", chip];
  });
  byId("cycle", HTMLElement).replaceChildren(...chips.flat());
  show("cycle", states > 2);
}

/** Shows what depends on the level alone. It is not called otherwise, as the player may be typing there. */
export function renderLevel(level: Level): void {
  fillForm(level);
  fillEditor(level);
  markPreset(level);
  drawCycle(level);
  setText("command", commandFor(level));
  // With costs, a new level is still asked for by its presses, while par is a cost.
  setText("par-label", hasCosts(level.rules) ? "Presses" : "Par");
  document.body.classList.toggle("with-levers", hasNamedButtons(level.rules));
  for (const field of document.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
  const { goal, buttons } = level.rules;
  const offered: Record<Tool, boolean> = {
    lights: true,
    holes: !buttons,
    broken: !buttons,
    goal: Array.isArray(goal),
  };
  for (const [tool, isOffered] of Object.entries(offered)) show(`${tool}-tool`, isOffered);
  if (!offered[chosenTool()]) chooseLightsTool();
}

export function renderGame(game: Game, views: { draw(picture: Picture): void }[]): void {
  const { scene, answer, hint, isSearching, history } = game;
  const [picture, { headline, detail, route = "" }] = view(game);
  for (const each of views) each.draw(picture);
  if (hint && hint !== revealedHint) reveal("[data-presses='1']");
  if (answer?.fixes.length && answer !== revealedAnswer) reveal(".suspect");
  [revealedHint, revealedAnswer] = [hint, answer];
  // This level's par exists under these rules. What the player has typed wins over a default.
  const par = answer?.status === "optimal" ? (answer.presses ?? 0) : 0;
  if (par > 0 && par <= MOST_SUGGESTED_PAR) byId("par", HTMLInputElement).defaultValue = String(par);
  setText("headline", headline);
  setText("detail", detail);
  setText("route", route);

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
