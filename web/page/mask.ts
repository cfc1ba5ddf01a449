// A mask of one's own, drawn as cells to tap.

import { byId, make, setLength } from "./dom.js";

/** A smaller mask is drawn with a margin, so that it can be extended. */
const LEAST_SIDE = 5;
/** A mask with more rows or columns than this is not drawn. */
const MOST_SIDE = 9;

const grid = byId("mask-cells", HTMLElement);
let width = 0;

export function drawMask(mask: string): void {
  const rows = mask.split("/");
  const own = rows[0]?.length ?? 0;
  const height = Math.max(rows.length, LEAST_SIDE);
  width = Math.max(own, LEAST_SIDE);
  grid.hidden = mask === "" || Math.max(width, height) > MOST_SIDE;
  grid.style.setProperty("--across", `${width}`);
  for (const [at, cell] of setLength(grid, grid.hidden ? 0 : width * height, () =>
    make("button", ""),
  ).entries()) {
    const [down, right] = [Math.floor(at / width) - (height - 1) / 2, (at % width) - (width - 1) / 2];
    const isCentre = down === 0 && right === 0;
    cell.ariaPressed = String(rows[down + (rows.length - 1) / 2]?.[right + (own - 1) / 2] === "1");
    cell.ariaLabel = isCentre ? "The pressed cell" : `${down} down, ${right} right`;
    cell.textContent = isCentre ? "◎" : "";
  }
}

export function listenToMask(edit: (control: HTMLElement, mask: string) => void): void {
  grid.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const digits = [...grid.children].map((cell) =>
      Number((cell.ariaPressed === "true") !== (cell === target)),
    );
    edit(grid, digits.map((digit, at) => (at > 0 && at % width === 0 ? `/${digit}` : digit)).join(""));
  });
}
