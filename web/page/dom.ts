// Finding and making elements.
//
// Invariant: text goes in as text. Nothing on this page is ever built from a string of HTML.

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  text = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * Calls `act` with the button that is tapped. A field that is being typed in is left only then, as
 * leaving it may redraw the buttons, and a button that is replaced during a tap never gets it.
 */
export function onTap(container: HTMLElement, act: (button: HTMLElement) => void): void {
  container.addEventListener("mousedown", (event) => event.preventDefault());
  container.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    button.focus({ preventScroll: true });
    act(button);
  });
}

/** Leaves unchanged text alone, so that a screen reader does not say it again. */
export function setText(id: string, text: string): void {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

export function show(id: string, isShown: boolean): void {
  byId(id, HTMLElement).hidden = !isShown;
}
