// Starts the browser that the tests and the benchmark drive: `$CHROMIUM`, or `chromium` on the PATH.

import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";

export const PAGE = new URL("../dist/lightsout.html", import.meta.url).href;

export function launch(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}
