// Starts the page, and joins its controls to the game.
//
// Invariant: whatever is refused gets a notice, and leaves the board as it was.

import type { Place } from "../module/api.js";
import { compile } from "../module/binary.js";
import start from "../target/bindings/lightsout_web.js";
import { BoardView } from "./board.js";
import { byId, make, onClick, setText } from "./dom.js";
import { messageOf } from "./errors.js";
import { listenToForm, numberIn } from "./form.js";
import { Game } from "./game.js";
import { cellAt, cleared, isAt, type Level, tap } from "./level.js";
import { readLink, writeLink } from "./link.js";
import { readPasted } from "./paste.js";
import { EXAMPLE, PRESETS } from "./presets.js";
import { chosenTool, renderGame, renderLevel } from "./render.js";

class Page {
  readonly #board = new BoardView(byId("board", HTMLElement), (place) =>
    this.#attempt(() => this.#tap(place)),
  );
  readonly #game: Game;
  #shownLevel: Level | null = null;
  /** The link that was last written. A damaged one stays in the address until the scene changes. */
  #link = EXAMPLE;

  constructor(library: WebAssembly.Module) {
    this.#game = new Game(readLink(EXAMPLE), library, () => this.#render());
    this.#listenToToolbar();
    this.#listenToPanels();
    addEventListener("hashchange", () => this.#followLink());
    this.#followLink();
    this.#render();
  }

  #render(): void {
    const { scene } = this.#game;
    if (scene.level !== this.#shownLevel) renderLevel(scene.level);
    this.#shownLevel = scene.level;
    renderGame(this.#game, this.#board);
    if (writeLink(scene) !== this.#link) this.#writeAddress();
  }

  #writeAddress(): void {
    this.#link = writeLink(this.#game.scene);
    try {
      history.replaceState(null, "", `#${this.#link}`);
    } catch {
      // Safari refuses more than a few a second.
      setTimeout(() => this.#writeAddress(), 1000);
    }
  }

  async #attempt(act: () => void | Promise<void>, preface = ""): Promise<void> {
    try {
      await act();
    } catch (error) {
      const message = preface + messageOf(error);
      this.#shownLevel = null;
      this.#game.tell(message.charAt(0).toUpperCase() + message.slice(1));
    }
  }

  #followLink(): void {
    const link = location.hash.slice(1);
    if (link)
      void this.#attempt(() => this.#game.go(readLink(link)), "This link is damaged, so it was not opened: ");
  }

  #tap(place: Place): void {
    const { level, moves } = this.#game.scene;
    if (!moves) this.#game.edit(tap(level, chosenTool(), place));
    else if (cellAt(level.cells, place) !== null && !level.rules.broken?.some(isAt(place)))
      this.#game.press(place);
  }

  #paste(text: string): void {
    void this.#attempt(() => {
      const { level, remarks } = readPasted(text, this.#game.scene.level.rules);
      this.#game.edit(level);
      if (remarks.length > 0) this.#game.tell(remarks.join(" "));
    }, "That text was not read: ");
    byId("stage", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  #listenToToolbar(): void {
    const game = this.#game;
    const setMoves = (moves: Place[] | null) => (): void => game.go({ ...game.scene, moves });
    byId("mode-solve", HTMLElement).addEventListener("change", setMoves(null));
    byId("mode-play", HTMLElement).addEventListener("change", setMoves([]));
    byId("tools", HTMLElement).addEventListener("change", () => this.#render());
    onClick("restart", setMoves([]));
    onClick("undo", () => game.undo());
    onClick("clear", () => game.edit(cleared(game.scene.level)));
    onClick("search", () => game.stopOrGoOn());
    onClick("hint", () => this.#attempt(() => game.askForHint()));
    byId("new-level", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#attempt(() => game.askForLevel(numberIn(byId("par", HTMLInputElement))));
    });
  }

  #listenToPanels(): void {
    const game = this.#game;
    listenToForm((edit) => this.#attempt(() => game.edit(edit(game.scene.level))));
    for (const [name, link] of PRESETS) {
      const button = byId("presets", HTMLElement).appendChild(make("button", "", name));
      button.addEventListener("click", () => {
        game.edit(readLink(link).level);
        byId("stage", HTMLElement).scrollIntoView({ block: "nearest" });
      });
    }
    onClick("read", () => this.#paste(byId("text", HTMLTextAreaElement).value));
    document.addEventListener("paste", ({ target, clipboardData }) => {
      const isTyping =
        target instanceof Element && target.matches("textarea, input[type=text], input[type=number]");
      if (!isTyping && clipboardData) this.#paste(clipboardData.getData("text"));
    });
    onClick("copy", () =>
      this.#attempt(async () => {
        await navigator.clipboard.writeText(byId("command", HTMLElement).textContent);
        setText("copy", "Copied");
        setTimeout(() => setText("copy", "Copy"), 1500);
      }, "Select the command and copy it yourself: "),
    );
  }
}

async function main(): Promise<Page> {
  const library = await compile();
  await start({ module_or_path: library });
  return new Page(library);
}

main().catch((error: unknown) =>
  setText("notice", `This browser could not start the solver: ${messageOf(error)}`),
);
