// Drives Firefox and WebKit through the W3C WebDriver protocol, as Playwright needs its own builds.
//
// The driver listens on this machine alone, and ends with the test that started it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

export interface Browser {
  name: string;
  /** The driver's command line, without its port. */
  driver: [string, ...string[]];
  capabilities: object;
}

export const BROWSERS: Browser[] = [
  {
    name: "Firefox",
    driver: ["geckodriver"],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
  {
    name: "WebKit",
    driver: ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24", "WebKitWebDriver"],
    capabilities: {},
  },
];

const PATIENCE_MS = 120_000;
/** The protocol's name for the field that identifies an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** Tries until `attempt` does not throw. */
export async function eventually<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const start = Date.now(); ; await sleep(50)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() - start > PATIENCE_MS) throw error;
    }
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function request<Value>(method: string, url: string, body?: object): Promise<Value> {
  const response = await fetch(url, {
    method,
    headers: { "content-type": "application/json" },
    body: body ? JSON.stringify(body) : null,
  });
  const { value } = (await response.json()) as { value: Value };
  if (!response.ok) throw new Error(`${url}: ${JSON.stringify(value)}`);
  return value;
}

export class Session {
  readonly #url: string;

  private constructor(url: string) {
    this.#url = url;
  }

  static async start(
    test: TestContext,
    { driver: [program, ...args], capabilities }: Browser,
  ): Promise<Session> {
    const port = await freePort();
    const driver = spawn(program, [...args, `--port=${port}`], { stdio: "ignore", detached: true });
    await once(driver, "spawn");
    let url = `http://127.0.0.1:${port}`;
    test.after(async () => {
      await fetch(url, { method: "DELETE" }).finally(() => process.kill(-Number(driver.pid)));
    });
    await eventually(() => request("GET", `${url}/status`));
    const wanted = { capabilities: { alwaysMatch: capabilities } };
    url += `/session/${(await request<{ sessionId: string }>("POST", `${url}/session`, wanted)).sessionId}`;
    return new Session(url);
  }

  send<Value>(command: string, body: object = {}): Promise<Value> {
    return request("POST", `${this.#url}/${command}`, body);
  }

  evaluate<Value>(expression: string): Promise<Value> {
    return this.send("execute/sync", { script: `return ${expression}`, args: [] });
  }

  async #element(selector: string): Promise<string> {
    const query = { using: "css selector", value: selector };
    return `element/${(await eventually(() => this.send<Record<string, string>>("element", query)))[ELEMENT]}`;
  }

  async click(selector: string): Promise<void> {
    const element = await this.#element(selector);
    // The driver's own scrolling may leave it under the status.
    await this.evaluate(
      `document.querySelector(${JSON.stringify(selector)}).scrollIntoView({ block: "center" })`,
    );
    await this.send(`${element}/click`);
  }

  async type(selector: string, text: string): Promise<void> {
    await this.send(`${await this.#element(selector)}/value`, { text });
  }
}
