// Runs one search at a time, off the page's thread.
//
// Invariant: a search that has been cancelled never delivers a result.

import type { Job, Jobs, Reply } from "./worker.js";

/** The worker's script, which `bundle.ts` fills in. */
declare const WORKER_SOURCE: string;

const WORKER_URL = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Searcher {
  readonly #library: WebAssembly.Module;
  #worker: Worker;
  /** Ends the search in hand, if there is one. */
  #abandon: (() => void) | null = null;

  constructor(library: WebAssembly.Module) {
    this.#library = library;
    this.#worker = this.#spawn();
  }

  #spawn(): Worker {
    const worker = new Worker(WORKER_URL);
    worker.postMessage(this.#library);
    return worker;
  }

  get isBusy(): boolean {
    return this.#abandon !== null;
  }

  /** WebAssembly cannot be interrupted, so a busy worker is replaced. */
  cancel(): void {
    if (!this.#abandon) return;
    this.#abandon();
    this.#abandon = null;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = this.#spawn();
  }

  /** Cancels the last search. Gives `null` if this one is cancelled in its turn. */
  run<Name extends keyof Jobs>(
    name: Name,
    ...args: Parameters<Jobs[Name]>
  ): Promise<ReturnType<Jobs[Name]> | null> {
    this.cancel();
    return new Promise((resolve, reject) => {
      // After a failure, such as running out of memory, the worker cannot be trusted.
      const fail = (message: string): void => {
        reject(new Error(message));
        this.cancel();
      };
      this.#abandon = () => resolve(null);
      this.#worker.onerror = () => fail("the search could not be started");
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("error" in data) return fail(data.error);
        this.#abandon = null;
        resolve(data.result as ReturnType<Jobs[Name]>);
      };
      this.#worker.postMessage({ name, args } satisfies Job<Name>);
    });
  }
}
