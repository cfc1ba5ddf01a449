// Keeps the browser's address and the page in step.
//
// Within `PAUSE_MS` of any change on either side, the address is the scene that is shown.

import { EXAMPLE } from "./presets.js";

/** Safari allows 100 changes of the address in 30 seconds. */
const PAUSE_MS = 400;

/** The part of an address after the `#`. An address without one stands for the example. */
export function linkIn(address: string): string {
  return new URL(address).hash.slice(1) || EXAMPLE;
}

export class Address {
  #link = EXAMPLE;
  #isPausing = false;

  show(link: string): void {
    this.#link = link;
    if (this.#isPausing || link === linkIn(location.href)) return;
    this.#isPausing = true;
    setTimeout(() => {
      this.#isPausing = false;
      this.show(this.#link);
    }, PAUSE_MS);
    history.replaceState(null, "", `#${link}`);
  }
}
