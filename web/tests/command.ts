// Runs the real `lightsout` command, which the page and the module must agree with.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Place } from "../dist/lightsout.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export interface Printed {
  status: string;
  moves?: Place[];
  one_cell_fixes?: Place[];
}

/** A line of bash, run from the repository's root with the binary of `cargo build`. */
export function shell(line: string): string {
  const env = { ...process.env, PATH: `${ROOT}target/debug:${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync("bash", ["-c", line], { cwd: ROOT, env, encoding: "utf8" });
  if (status !== 0 && status !== 1) throw new Error(`${line}\n${stderr}`);
  return stdout;
}

export function answerOf(line: string): Printed {
  return JSON.parse(shell(`${line} --format json`)) as Printed;
}
