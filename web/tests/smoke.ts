// Fails unless the page at the given path opens in Chromium and solves its example.

import { pathToFileURL } from "node:url";
import { launch } from "./chromium.js";

const browser = await launch();
const page = await browser.newPage();
await page.goto(pathToFileURL(process.argv[2] ?? "").href);
await page.locator("#headline", { hasText: "11 presses" }).waitFor();
await browser.close();
