// The named buttons of a lever puzzle or a graph, which stand under its row of lights.

import type { Button, Place, Rules } from "../module/api.js";
import { byId, make, onTap } from "./dom.js";
import { describeTurn, nameOfLight, signed } from "./editor/wiring.js";
import { hasNamedButtons, statesOf } from "./level.js";
import { badge, type Picture, pressMark, turnsIn } from "./look.js";

function leverFor({ name = "", lights, steps, cost = 1 }: Button, rules: Rules): HTMLElement {
  const reach = lights.map((light, at) => {
    const turn = signed(steps?.[at] ?? 1, statesOf(rules));
    return nameOfLight(light, rules) + (turn === 1 ? "" : ` (${describeTurn(turn)})`);
  });
  const lever = make("button", "lever");
  const effect = `changes ${reach.join(", ") || "nothing"}${cost === 1 ? "" : `; costs ${cost}`}`;
  lever.title = effect;
  lever.append(make("span", "name", name), " ", make("small", "", effect));
  return lever;
}

export class LeversView {
  readonly #box = byId("levers", HTMLElement);
  #wiring = "";

  constructor(onPull: (place: Place) => void) {
    onTap(this.#box, (lever) => onPull([1, [...this.#box.children].indexOf(lever) + 1]));
  }

  draw(picture: Picture): void {
    const buttons = (hasNamedButtons(picture.rules) && picture.rules.buttons) || [];
    const wiring = JSON.stringify([buttons, picture.rules.lightNames, picture.rules.states]);
    if (wiring !== this.#wiring)
      this.#box.replaceChildren(...buttons.map((button) => leverFor(button, picture.rules)));
    this.#wiring = wiring;
    const turnsAt = turnsIn(picture);
    for (const [at, lever] of this.#box.querySelectorAll<HTMLElement>(".lever").entries()) {
      const turns = turnsAt([1, at + 1]);
      const mark = pressMark(turns, picture);
      lever.dataset.presses = String(turns.length);
      lever.ariaLabel = [lever.textContent, mark?.words].filter(Boolean).join(": ");
      lever.querySelector(".count")?.remove();
      if (mark) lever.append(badge("count", mark.text || "press"));
    }
  }
}
