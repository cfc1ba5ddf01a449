// How large the board's cells are drawn, and the zoom of a large board.

/** With more rows or columns than this, a board has numbers and zoom, and may need scrolling. */
export const LARGE_SIDE = 12;

const MARGIN = 8;
const RULER = 20;
const LARGEST_CELL = 104;
const NAMED_CELL = 44;
const ZOOM_STEP = 1.4;

export interface Extent {
  /** A shape's name, or `levers`. */
  shape: string;
  rows: number;
  cols: number;
  hasSymbols: boolean;
}

export function isLarge({ shape, rows, cols }: Extent): boolean {
  return shape !== "levers" && Math.max(rows, cols) > LARGE_SIDE;
}

/** The cell size at which the whole board is seen. Hexagons overlap, and a cube's faces stand apart. */
function wholeCell(extent: Extent, room: DOMRectReadOnly): number {
  const { shape, rows, cols } = extent;
  const across = shape === "cube" ? cols + 0.6 : cols;
  const down = shape === "hex" ? rows * 0.866 + 0.3 : shape === "cube" ? rows + 0.4 : rows;
  const border = MARGIN + (isLarge(extent) ? RULER : MARGIN);
  return Math.min((room.width - border) / across, (room.height - border) / down, LARGEST_CELL);
}

/** The smallest size at which a cell can be read and hit. */
function usableCell({ hasSymbols }: Extent): number {
  return hasSymbols ? 28 : matchMedia("(pointer: coarse)").matches ? 20 : 12;
}

/** The size of a cell in pixels. `chosen` is what the player has zoomed to. */
export function cellSize(extent: Extent, room: DOMRectReadOnly, chosen: number | null): number {
  if (extent.shape === "levers") return NAMED_CELL;
  const whole = wholeCell(extent, room);
  const wanted = isLarge(extent) ? (chosen ?? usableCell(extent)) : whole;
  return Math.floor(Math.min(Math.max(wanted, whole), LARGEST_CELL));
}

export function zoomed(cell: number, steps: number): number {
  return cell * ZOOM_STEP ** steps;
}
