// The page's one notice, which moves to stand under the control that it answers.

import { byId, make } from "./dom.js";

export interface Choice {
  label: string;
  choose(): void;
}

const notice = byId("notice", HTMLElement);

export function clearNotice(): void {
  notice.replaceChildren();
}

/** The page marks with `data-notice` each group of controls that a notice may follow. */
export function tell(control: HTMLElement, message: string, question = "", choices: Choice[] = []): void {
  control.closest("[data-notice]")?.after(notice);
  const hasExcerpt = message.includes("\n  | ");
  const text = make("p", hasExcerpt ? "excerpt" : "", message.charAt(0).toUpperCase() + message.slice(1));
  const offer = make("p", "buttons", question);
  for (const { label, choose } of choices)
    offer.appendChild(make("button", "", label)).addEventListener("click", choose);
  // On a phone, the choices would otherwise be off the screen, under a long message.
  notice.replaceChildren(...(choices.length > 0 ? [offer] : []), text);
}
