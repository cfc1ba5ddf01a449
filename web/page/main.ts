// Starts the page, and joins its controls to the game.
//
// Whatever is refused gets a notice beside its control, and leaves the board as it was.

import type { Place } from "../module/api.js";
import { compile } from "../module/binary.js";
import start from "../target/bindings/lightsout_web.js";
import { Address, linkIn } from "./address.js";
import { BoardView } from "./board.js";
import { byId, setText } from "./dom.js";
import { listenToEditor } from "./editor/form.js";
import { messageOf } from "./errors.js";
import { type ApplyEdit, listenToForm, numberIn } from "./form.js";
import { Game } from "./game.js";
import { cellAt, cleared, hasNamedButtons, isAt, type Level, tap } from "./level.js";
import { LeversView } from "./levers.js";
import { readLink, type Scene, writeLink } from "./link.js";
import { losses, type Part } from "./losses.js";
import { clearNotice, tell } from "./notice.js";
import { attempt, type Pasted, placed, readBoard } from "./paste.js";
import { EXAMPLE, listenToPresets } from "./presets.js";
import { questionAbout } from "./questions.js";
import { chooseLightsTool, chosenTool, renderGame, renderLevel } from "./render.js";

const plate = byId("plate", HTMLElement);
const parField = byId("par", HTMLInputElement);

/** A field for a number takes only a number, so that a board can be pasted while it has the focus. */
function isForField(target: EventTarget | null, pasted: string): boolean {
  const number = /^\s*\d{1,4}\s*$/.test(pasted) ? ", input[type=number]" : "";
  return target instanceof Element && target.matches(`textarea, input[type=text]${number}`);
}

function isTypedIn(control: EventTarget | null): control is HTMLInputElement {
  return control instanceof HTMLInputElement && ["text", "number"].includes(control.type);
}

/** The part of the puzzle that a tap or Clear is there to change. */
function partOfTool(): Part {
  const tool = chosenTool();
  return tool === "goal" ? "picture" : tool;
}

class Page {
  readonly #board = new BoardView(plate, (place) => this.#attempt(plate, () => this.#tap(place)));
  readonly #levers = new LeversView((place) => this.#attempt(plate, () => this.#pull(place)));
  readonly #address = new Address();
  readonly #game: Game;
  #shownScene: Scene | null = null;
  /** The field whose entry is not in the puzzle, because it is being typed or was refused. */
  #pendingField: HTMLInputElement | null = null;

  constructor(library: WebAssembly.Module) {
    this.#game = new Game(readLink(EXAMPLE).level, library, {
      onChange: () => this.#render(),
      onFailure: (error) => this.#refuse(plate, `The search failed: ${messageOf(error)}`),
    });
    this.#listenToToolbar();
    this.#listenToPanels();
    addEventListener("hashchange", ({ newURL }) => this.#open(linkIn(newURL), false));
    this.#open(linkIn(location.href), true);
  }

  #render(): void {
    const { scene } = this.#game;
    if (scene.level !== this.#shownScene?.level) renderLevel(scene.level);
    if (scene !== this.#shownScene) this.#pendingField = null;
    this.#shownScene = scene;
    renderGame(this.#game, [this.#board, this.#levers]);
    this.#address.show(writeLink(scene));
  }

  /** Fills every control from the puzzle again. */
  #resetControls(): void {
    this.#shownScene = null;
    this.#render();
  }

  /** What was typed stays in its field, to be corrected. Any other control is put back. */
  #refuse(control: HTMLElement, message: string): void {
    const entry = isTypedIn(control) ? control.value : null;
    this.#resetControls();
    if (isTypedIn(control))
      this.#pendingField = Object.assign(control, { value: entry, ariaInvalid: "true" });
    tell(control, message);
  }

  /** `act` starts at once, so the page has changed by the time this returns. */
  async #attempt(control: HTMLElement, act: () => void | Promise<void>, preface = ""): Promise<void> {
    clearNotice();
    try {
      await act();
    } catch (error) {
      this.#refuse(control, preface + messageOf(error));
    }
  }

  #on(id: string, event: string, act: () => void | Promise<void>, preface = ""): void {
    const control = byId(id, HTMLElement);
    control.addEventListener(event, () => this.#attempt(control, act, preface));
  }

  #open(link: string, isFirst: boolean): void {
    clearNotice();
    try {
      this.#game.open(readLink(link), isFirst);
    } catch (error) {
      if (isFirst) this.#game.open(readLink(EXAMPLE), true);
      this.#refuse(plate, `This link is damaged, so it was not opened: ${messageOf(error)}`);
    }
  }

  /** Makes a change, and tells what it took besides the parts that were `asked` for. */
  #change(control: HTMLElement, act: () => void, asked: Part[], remarks = ""): void {
    const before = this.#game.scene;
    act();
    const message = `${remarks} ${losses(before, this.#game.scene, asked)}`.trim();
    if (message) tell(control, message);
  }

  #edit(control: HTMLElement, level: Level, asked: Part[], remarks = ""): void {
    this.#change(control, () => this.#game.edit(level), asked, remarks);
    // An entry may differ from the puzzle only in spelling, and then nothing else redraws it.
    if (isTypedIn(control)) this.#resetControls();
  }

  #tap(place: Place): void {
    const { level, isPlaying } = this.#game.scene;
    const hasButton = cellAt(level.cells, place) !== null && !level.rules.broken?.some(isAt(place));
    if (!isPlaying) this.#edit(plate, tap(level, chosenTool(), place), [partOfTool()]);
    else if (hasNamedButtons(level.rules)) throw new Error("Press the named buttons under the lights.");
    else if (hasButton) this.#game.press(place);
  }

  #pull(place: Place): void {
    if (this.#game.scene.isPlaying) this.#game.press(place);
    else throw new Error("Switch to Play to press the buttons. Here, tap the lights to set them.");
  }

  #paste(control: HTMLElement, text: string): void {
    const { level, isPlaying } = this.#game.scene;
    const target = { level, isGoal: !isPlaying && chosenTool() === "goal" };
    const asked: Part[] = target.isGoal ? ["picture"] : ["size", "lights"];
    const take = ({ level, remarks }: Pasted): void => this.#edit(control, level, asked, remarks);
    const link = /^(?:\S*#)?(v=\d+&\S+)$/.exec(text.trim())?.[1];
    clearNotice();
    try {
      if (link) this.#change(control, () => this.#game.replace(readLink(link)), asked, "Opened the link.");
      else take(placed(readBoard({ text }, level), target));
    } catch (error) {
      // A text that was read, but does not fit the page or the goal, has no other reading to ask about.
      const isUnread = !link && !attempt(() => readBoard({ text }, level));
      const {
        question = "",
        choices = [],
        isLikely = false,
      } = (isUnread && questionAbout(text, target)) || {};
      const offers = choices.map(({ label, pasted }) => ({
        label,
        choose: () => this.#attempt(control, () => take(pasted)),
      }));
      tell(
        control,
        isLikely ? "" : `That ${link ? "link" : "text"} was not read: ${messageOf(error)}`,
        question,
        offers,
      );
    }
  }

  /** If there is no level of that par, it offers one that there is. */
  async #newLevel(par: number): Promise<void> {
    const control = byId("new-level", HTMLElement);
    try {
      await this.#game.askForLevel(par);
    } catch (error) {
      this.#refuse(control, messageOf(error));
      this.#pendingField = parField;
      const other = await this.#game.parThatExists(par);
      this.#render();
      if (other === null) return;
      const choose = (): Promise<void> => {
        parField.valueAsNumber = other;
        return this.#attempt(control, () => this.#newLevel(other));
      };
      tell(control, messageOf(error), "Try instead:", [{ label: `Par ${other}`, choose }]);
    }
  }

  #undoByKey(event: KeyboardEvent): void {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (!["z", "y"].includes(key) || event.target instanceof HTMLTextAreaElement) return;
    // Without this, the browser would also take back the last thing that was typed into a field.
    event.preventDefault();
    const way = key === "y" || event.shiftKey ? "redo" : "undo";
    if (way === "redo" || !this.#pendingField) byId(way, HTMLButtonElement).click();
    else {
      if (this.#pendingField === parField) parField.value = parField.defaultValue;
      clearNotice();
      this.#resetControls();
    }
  }

  #listenToToolbar(): void {
    const game = this.#game;
    this.#on("mode-solve", "change", () => game.setPlaying(false));
    this.#on("mode-play", "change", () => game.setPlaying(true));
    this.#on("tools", "change", () => this.#render());
    this.#on("restart", "click", () => game.restart());
    this.#on("undo", "click", () => game.travel("undo"));
    this.#on("redo", "click", () => game.travel("redo"));
    this.#on("clear", "click", () =>
      this.#edit(plate, cleared(game.scene.level, chosenTool()), [partOfTool()]),
    );
    this.#on("search", "click", () => game.stopOrGoOn());
    this.#on("hint", "click", () => game.askForHint());
    this.#on("zoom-in", "click", () => this.#board.zoom(1));
    this.#on("zoom-out", "click", () => this.#board.zoom(-1));
    this.#on("new-level", "submit", () => this.#newLevel(numberIn(parField)));
    document.addEventListener("submit", (event) => event.preventDefault());
    document.addEventListener("input", ({ target }) => {
      if (isTypedIn(target)) this.#pendingField = target;
    });
    document.addEventListener("keydown", (event) => this.#undoByKey(event));
  }

  #listenToPanels(): void {
    const game = this.#game;
    const apply: ApplyEdit = (control, edit, asked) =>
      void this.#attempt(control, () => this.#edit(control, edit(game.scene.level), asked));
    listenToForm(apply);
    listenToEditor(apply);
    listenToPresets(
      () => game.scene.level,
      (start, asked) => {
        chooseLightsTool();
        plate.scrollIntoView({ block: "nearest" });
        apply(plate, start, asked);
      },
    );
    const readButton = byId("read", HTMLButtonElement);
    this.#on("read", "click", () => this.#paste(readButton, byId("text", HTMLTextAreaElement).value));
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      if (text === undefined || isForField(event.target, text)) return;
      event.preventDefault();
      this.#paste(plate, text);
    });
    const copy = async (): Promise<void> => {
      await navigator.clipboard.writeText(byId("command", HTMLElement).textContent);
      setText("copy", "Copied");
      setTimeout(() => setText("copy", "Copy"), 1500);
    };
    this.#on("copy", "click", copy, "Select the command and copy it yourself: ");
  }
}

async function main(): Promise<Page> {
  const library = await compile();
  await start({ module_or_path: library });
  return new Page(library);
}

main().catch((error: unknown) => tell(plate, `This browser could not start the solver: ${messageOf(error)}`));
