// Times the built page in Chromium, from a tap on a cell until its answer is on the board.

import { generate } from "./dist/lightsout.js";
import { writeLink } from "./page/link.js";
import { launch, PAGE } from "./tests/chromium.js";

const TAPS = 15;

/** Runs in the page. Two taps on one cell restore the board, and the second is timed. */
const TIME_ONE_TAP = `(async () => {
  const headline = document.getElementById("headline");
  const tap = () => new Promise((resolve) => {
    const start = performance.now();
    document.querySelector(".cell").click();
    const observer = new MutationObserver(() => {
      observer.disconnect();
      document.body.offsetHeight;
      resolve(performance.now() - start);
    });
    observer.observe(headline, { childList: true });
  });
  await tap();
  await new Promise((resolve) => setTimeout(resolve, 100));
  const time = await tap();
  if (!/^\\d+ presses$/.test(headline.textContent)) throw new Error(headline.textContent);
  return time;
})()`;

const browser = await launch();
console.log("| board | opens in | median tap | slowest |\n| --- | ---: | ---: | ---: |");
for (const side of [5, 39, 61]) {
  const [level] = generate({ rows: side, cols: side }, {}, { seed: 1 });
  if (!level) throw new Error("no level was made");
  const page = await browser.newPage({ bypassCSP: true });
  await page.goto(`${PAGE}#${writeLink({ level, moves: [], isPlaying: false })}`);
  const opened = await page.waitForFunction(
    `/presses/.test(document.getElementById("headline").textContent) && performance.now()`,
  );
  const times: number[] = [];
  while (times.length < TAPS) times.push(await page.evaluate<number>(TIME_ONE_TAP));
  times.sort((a, b) => a - b);
  const figures = [Number(await opened.jsonValue()), times[TAPS >> 1], times.at(-1)];
  console.log(
    `| ${side}×${side} | ${figures.map((time) => `${time?.toFixed(time < 10 ? 1 : 0)} ms`).join(" | ")} |`,
  );
  await page.close();
}
await browser.close();
