// The thread that searches. Its first message is the compiled library, and each later one a job.

import { generate, solve } from "../module/api.js";
import { initSync } from "../target/bindings/lightsout_web.js";
import { messageOf } from "./errors.js";

const JOBS = { solve, generate };

export type Jobs = typeof JOBS;
export interface Job<Name extends keyof Jobs = keyof Jobs> {
  name: Name;
  args: Parameters<Jobs[Name]>;
}
export type Reply = { result: unknown } | { error: string };

function run({ name, args: [board, rules, limits] }: Job): Reply {
  try {
    return { result: JOBS[name](board, rules, limits) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Job>): void => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else self.postMessage(run(data));
};
