// The page's one notice, which moves to stand under the control that it answers.

import { byId, make } from "./dom.js";

export interface Choice {
  label: string;
  choose(): void;
}

/** The height in pixels of a notice's first lines. */
const FIRST_LINES = 48;

const notice = byId("notice", HTMLElement);
const gapWatcher = new IntersectionObserver((gaps) => {
  for (const { isIntersecting, target } of gaps) if (!isIntersecting) target.remove();
});

/** In the panels a gap keeps the notice's room until it is out of sight, so that no control moves. */
export function clearNotice(): void {
  if (notice.closest("#panels") && notice.hasChildNodes()) {
    const gap = make("div", "notice-gap");
    gap.style.height = `${notice.getBoundingClientRect().height}px`;
    notice.after(gap);
    gapWatcher.observe(gap);
  }
  // The control that the notice stood under may be about to be removed.
  byId("steps", HTMLElement).after(notice);
  notice.replaceChildren();
}

/** The page marks with `data-notice` each group of controls in its panels that a notice may follow. */
export function tell(control: HTMLElement, message: string, question = "", choices: Choice[] = []): void {
  const anchor = control.closest("#panels [data-notice]") ?? byId("steps", HTMLElement);
  if (anchor.nextElementSibling?.matches(".notice-gap")) anchor.nextElementSibling.remove();
  anchor.after(notice);
  const hasExcerpt = message.includes("\n  | ");
  const text = make("p", hasExcerpt ? "excerpt" : "", message.charAt(0).toUpperCase() + message.slice(1));
  const offer = make("p", "buttons", question);
  for (const { label, choose } of choices)
    offer.appendChild(make("button", "", label)).addEventListener("click", choose);
  // On a phone, the choices would otherwise be off the screen, under a long message.
  notice.replaceChildren(...(choices.length > 0 ? [offer] : []), ...(message ? [text] : []));
  // Scrolling would move Undo, so beside the board the first lines will do.
  const { top } = notice.getBoundingClientRect();
  const isBegun =
    top >= byId("status", HTMLElement).getBoundingClientRect().bottom && top + FIRST_LINES <= innerHeight;
  if (!isBegun || notice.closest("#panels")) notice.scrollIntoView({ block: "nearest" });
}
