// Finding and making elements.
//
// Text goes in as text. Nothing on this page is ever built from a string of HTML.

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/** The element in `parent` that has this `data-part`. */
export function partOf<Kind extends HTMLElement>(parent: Element, part: string, kind: new () => Kind): Kind {
  const element = parent.querySelector(`[data-part="${part}"]`);
  if (!(element instanceof kind)) throw new Error(`the page has no ${part}`);
  return element;
}

/** A new element, like the one in a template. */
export function copyOf(template: string): Element {
  const element = byId(template, HTMLTemplateElement).content.firstElementChild;
  if (!element) throw new Error(`#${template} is empty`);
  return document.importNode(element, true);
}

/** Adds or removes children at the end until there are so many, and gives them all. */
export function setLength(list: Element, length: number, newChild: () => Element): Element[] {
  while (list.children.length > length) list.lastElementChild?.remove();
  while (list.children.length < length) list.append(newChild());
  return [...list.children];
}

/** Options are replaced only when they differ, as that closes an open list. */
export function fillOptions(select: HTMLSelectElement, options: HTMLOptionElement[]): void {
  const spelling = (all: HTMLOptionElement[]): string => all.map(({ text }) => text).join();
  if (spelling(options) !== spelling([...select.options])) select.replaceChildren(...options);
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
