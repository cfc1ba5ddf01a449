// What users are promised of the module and of the page's addresses.
//
// The records hold what a release gave. A failure here is a broken promise.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as lightsout from "../dist/lightsout.js";
import { open, says, textOf } from "./browser.js";
import { answerOf } from "./command.js";

function records<Entry>(kind: "module" | "addresses"): Entry[] {
  const file = new URL(`../../tests/promised/${kind}.jsonl`, import.meta.url);
  const lines = readFileSync(file, "utf8").trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line) as Entry);
}

/** `now` without the fields that `then` lacks, as a release may add some. */
function withoutNewFields(now: unknown, then: unknown): unknown {
  if (typeof now !== "object" || typeof then !== "object" || !now || !then) return now;
  const old = then as Record<string, unknown>;
  if (Array.isArray(now)) return now.map((item, at) => withoutNewFields(item, old[at]));
  const kept = Object.entries(now).filter(([key]) => key in old);
  return Object.fromEntries(kept.map(([key, value]) => [key, withoutNewFields(value, old[key])]));
}

test("every recorded call of the module gives what it gave, or throws as it did", () => {
  type Call = { name: keyof typeof lightsout; args: unknown[]; result: unknown };
  const calls = records<Call>("module");
  assert.equal(calls.length, 84);
  for (const { name, args, result } of calls) {
    const call = (): unknown => Reflect.apply({ ...lightsout }[name], undefined, args);
    if (result === null) assert.throws(call);
    else assert.deepEqual(withoutNewFields(call(), result), result, `${name} ${JSON.stringify(args)}`);
  }
});

test("every recorded address opens the same puzzle, with the same presses made", async (t) => {
  const addresses = records<{ address: string; headline: string; command: string }>("addresses");
  assert.equal(addresses.length, 20);
  for (const { address, headline, command } of addresses) {
    const page = await open(t, address);
    await says(page, "headline", headline);
    assert.deepEqual(answerOf(await textOf(page, "command")), answerOf(command), address);
  }
});
