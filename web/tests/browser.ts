// Opens the built page from disk in Chromium, as a player would.
//
// A test fails if its page logs an error or asks for anything but itself.

import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import type { Place } from "../dist/lightsout.js";
import { launch, PAGE } from "./chromium.js";
import { answerOf } from "./command.js";

const browser = await launch();
after(() => browser.close());

export async function open(test: TestContext, link = "", options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage(options);

  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) =>
      /^(blob|data):/.test(request.url()) || request.url().startsWith(PAGE) || faults.push(request.url()),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(link ? `${PAGE}#${link}` : PAGE);
  await page.locator(".cell").first().waitFor();
  return page;
}

export function cell(page: Page, [row, col]: Place): Locator {
  return page.locator(`[data-row="${row}"][data-col="${col}"]`);
}

/** Waits for an element to say this. */
export function says(page: Page, id: string, text: string | RegExp): Promise<void> {
  return page.locator(`#${id}`, { hasText: text }).waitFor();
}

export function textOf(page: Page, id: string): Promise<string> {
  return page.locator(`#${id}`).evaluate((element) => element.textContent);
}

/** The ringed cells, each as often as it is to be pressed, once the search is over. */
export async function marks(page: Page): Promise<Place[]> {
  await says(page, "headline", /^\d|solved|No solution/i);
  return page
    .locator(".cell")
    .evaluateAll((cells: HTMLElement[]) =>
      cells.flatMap(({ dataset }) =>
        Array<Place>(Number(dataset.presses)).fill([Number(dataset.row), Number(dataset.col)]),
      ),
    );
}

/** What a screen reader would hear of every cell. */
export function labels(page: Page): Promise<(string | null)[]> {
  return page.locator(".cell").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
}

export function click(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function enter(page: Page, id: string, text: string): Promise<void> {
  await page.locator(`#${id}`).fill(text);
  await page.locator(`#${id}`).blur();
}

export async function paste(page: Page, text: string): Promise<void> {
  if (!(await page.locator("#text").isVisible())) await page.getByText("Paste a board").click();
  await page.locator("#text").fill(text);
  await click(page, "Use this board");
}

export const PHONE: BrowserContextOptions = {
  viewport: { width: 360, height: 640 },
  hasTouch: true,
  isMobile: true,
};

export function setMode(page: Page, mode: "Play" | "Solve"): Promise<void> {
  return page.getByLabel(mode, { exact: true }).check();
}

export async function play(page: Page, moves: Place[]): Promise<void> {
  await setMode(page, "Play");
  for (const place of moves) await cell(page, place).click();
}

/** Runs the command that the page shows, and gives the moves if both agree. */
export async function agreed(page: Page): Promise<Place[]> {
  const [found, command] = [await marks(page), await textOf(page, "command")];
  const { status, moves = [] } = answerOf(command);
  const inReadingOrder = moves.toSorted((one, other) => one[0] - other[0] || one[1] - other[1]);
  assert.deepEqual(
    [found, (await textOf(page, "headline")) === "No solution"],
    [inReadingOrder, status === "unsolvable"],
    command,
  );
  return moves;
}

/** Waits until the address holds this, as it is written only a few times a second. */
export function addressed(page: Page, part: RegExp): Promise<void> {
  return page.waitForURL((url) => part.test(decodeURIComponent(url.hash)));
}

/** The lights as digits, with `/` between rows. */
export async function lights(page: Page): Promise<string> {
  const rows = await page
    .locator("[role=row]")
    .evaluateAll((all) =>
      all.map((row) => [...row.querySelectorAll<HTMLElement>(".cell")].map((each) => each.dataset.paint)),
    );
  return rows.map((row) => row.join("").replaceAll("hole", "_")).join("/");
}

export function boxOf(locator: Locator): Promise<DOMRect> {
  return locator.evaluate((element) => element.getBoundingClientRect().toJSON());
}

export async function assertInSight(page: Page, selector: string): Promise<void> {
  const { top, left, bottom, right } = await boxOf(page.locator(selector));
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  assert.ok(top >= 0 && left >= 0 && bottom <= height && right <= width, `${selector} at ${top}..${bottom}`);
}
