// Starts the page, and joins its controls to the game.
//
// Invariant: whatever is refused gets a notice beside its control, and leaves the board as it was.

import { games, type Place } from "../module/api.js";
import { compile } from "../module/binary.js";
import start from "../target/bindings/lightsout_web.js";
import { Address, linkIn } from "./address.js";
import { BoardView } from "./board.js";
import { byId, make, setText } from "./dom.js";
import { messageOf } from "./errors.js";
import { listenToForm, numberIn } from "./form.js";
import { Game } from "./game.js";
import { cellAt, cleared, hasNamedButtons, isAt, type Level, tap } from "./level.js";
import { LeversView } from "./levers.js";
import { readLink, writeLink } from "./link.js";
import { clearNotice, tell } from "./notice.js";
import { type Pasted, questionAbout, readPasted } from "./paste.js";
import { EXAMPLE, firstLevelOf } from "./presets.js";
import { chosenTool, renderGame, renderLevel } from "./render.js";

const plate = byId("plate", HTMLElement);

function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, input[type=text], input[type=number]");
}

class Page {
  readonly #board = new BoardView(plate, (place) => this.#attempt(plate, () => this.#tap(place)));
  readonly #levers = new LeversView((place) => this.#attempt(plate, () => this.#pull(place)));
  readonly #address = new Address();
  readonly #game: Game;
  #shownLevel: Level | null = null;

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
    if (scene.level !== this.#shownLevel) renderLevel(scene.level);
    this.#shownLevel = scene.level;
    renderGame(this.#game, [this.#board, this.#levers]);
    this.#address.show(writeLink(scene));
  }

  /** This also puts back whatever was typed into the form. */
  #refuse(control: HTMLElement, message: string): void {
    this.#shownLevel = null;
    this.#render();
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

  #tap(place: Place): void {
    const { level, isPlaying } = this.#game.scene;
    const hasButton = cellAt(level.cells, place) !== null && !level.rules.broken?.some(isAt(place));
    if (!isPlaying) this.#game.edit(tap(level, chosenTool(), place));
    else if (hasNamedButtons(level.rules)) throw new Error("Press the named buttons under the lights.");
    else if (hasButton) this.#game.press(place);
  }

  #pull(place: Place): void {
    if (this.#game.scene.isPlaying) this.#game.press(place);
    else throw new Error("Switch to Play to press the buttons. Here, tap the lights to set them.");
  }

  #paste(control: HTMLElement, text: string): void {
    const before = this.#game.scene.level;
    let [pasted, message]: [Pasted | null, string] = [null, ""];
    try {
      const read = readPasted({ text }, before);
      this.#game.edit(read.level);
      [pasted, message] = [read, read.remarks];
    } catch (error) {
      message = `That text was not read: ${messageOf(error)}`;
    }
    const { question = "", choices = [] } = questionAbout(text, before, pasted) ?? {};
    const take = ({ level, remarks }: Pasted): void => {
      this.#game.edit(level);
      tell(control, remarks);
    };
    const offers = choices.map(({ label, pasted }) => ({
      label,
      choose: () => this.#attempt(control, () => take(pasted)),
    }));
    tell(control, message, question, offers);
  }

  #listenToToolbar(): void {
    const game = this.#game;
    this.#on("mode-solve", "change", () => game.setPlaying(false));
    this.#on("mode-play", "change", () => game.setPlaying(true));
    this.#on("tools", "change", () => this.#render());
    this.#on("restart", "click", () => game.restart());
    this.#on("undo", "click", () => game.travel("undo"));
    this.#on("redo", "click", () => game.travel("redo"));
    this.#on("clear", "click", () => game.edit(cleared(game.scene.level, chosenTool())));
    this.#on("search", "click", () => game.stopOrGoOn());
    this.#on("hint", "click", () => game.askForHint());
    this.#on("zoom-in", "click", () => this.#board.zoom(1));
    this.#on("zoom-out", "click", () => this.#board.zoom(-1));
    this.#on("new-level", "submit", () => game.askForLevel(numberIn(byId("par", HTMLInputElement))));
    document.addEventListener("submit", (event) => event.preventDefault());
    document.addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
      if ((ctrlKey || metaKey) && key.toLowerCase() === "z" && !isTyping(target))
        byId(shiftKey ? "redo" : "undo", HTMLButtonElement).click();
    });
  }

  #listenToPanels(): void {
    const game = this.#game;
    listenToForm((control, edit) => this.#attempt(control, () => game.edit(edit(game.scene.level))));
    for (const known of games()) {
      const button = byId("presets", HTMLElement).appendChild(make("button", "", known.title));
      button.addEventListener("click", () => this.#attempt(button, () => game.edit(firstLevelOf(known))));
    }
    const readButton = byId("read", HTMLButtonElement);
    this.#on("read", "click", () => this.#paste(readButton, byId("text", HTMLTextAreaElement).value));
    document.addEventListener("paste", ({ target, clipboardData }) => {
      if (!isTyping(target) && clipboardData) this.#paste(plate, clipboardData.getData("text"));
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
