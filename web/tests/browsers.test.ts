// The main paths, in the browsers other than Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGE } from "./chromium.js";
import { answerOf } from "./command.js";
import { BROWSERS, eventually, Session } from "./webdriver.js";

const BACKSPACE = "\uE003";

for (const browser of BROWSERS) {
  test(`${browser.name} solves, plays, pastes, undoes and reloads`, async (t) => {
    const page = await Session.start(t, browser);
    const shows = (expression: string, pattern: RegExp): Promise<void> =>
      eventually(async () => assert.match(String(await page.evaluate(expression)), pattern));
    const says = (id: string, pattern: RegExp): Promise<void> =>
      shows(`document.getElementById("${id}").textContent`, pattern);
    const tap = (row: number, col: number): Promise<void> =>
      page.click(`[data-row="${row}"][data-col="${col}"]`);

    await page.send("window/rect", { width: 1200, height: 900 });
    await page.send("url", { url: PAGE });
    await says("headline", /^11 presses/);
    await shows(`document.querySelector(".cell").offsetWidth >= 20`, /true/);
    await page.click("label:has(#mode-play)");
    for (const place of answerOf("lightsout boards/example.txt").moves ?? []) await tap(...place);
    await says("headline", /Solved in 11 presses/);
    await page.click("#undo");
    await shows("location.hash", /play=(\d-\d\.){9}\d-\d&/);
    await page.send("refresh");
    await says("headline", /^10 presses · par 11/);
    await page.click("#hint");
    await says("detail", /to win/);
    await page.click("#new-level button");
    await says("headline", /^0 presses · par 11/);

    await page.click("label:has(#mode-solve)");
    await page.click("summary");
    await page.type("#text", "XOX/OOO/XOX");
    await page.click("#read");
    await says("notice", /Which one is lit\?OX/);
    await page.click("#notice button:last-child");
    await says("command", /WBW BBB WBW/);
    await says("headline", /^4 presses/);
    await page.type("#cols", `${BACKSPACE}7`);
    await tap(2, 2);
    await says("command", /WBWBBBB BWBBBBB WBWBBBB/);
    await page.click("#undo");
    await page.click("#undo");
    await page.click("#redo");
    await says("command", /WBWBBBB BBBBBBB WBWBBBB/);
  });
}
