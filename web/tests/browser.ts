// Opens the built page from disk in Chromium, as a player would.
//
// Invariant: a test fails if its page logs an error or asks for anything but itself.

import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import type { Place } from "../dist/lightsout.js";
import { launch, PAGE } from "./chromium.js";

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
