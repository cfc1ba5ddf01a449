// Puts the compiled library and the front end together, as the files in `dist/`. `build` runs this.
//
// The page's policy allows its own script and style, and no request of any kind.

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";

const MAX_PAGE_BYTES = 1_200_000;

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles = [] } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    ...options,
  });
  return outputFiles.map(({ text }) => text).join("");
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const PACKED_WASM = JSON.stringify(
  gzipSync(readFileSync("target/bindings/lightsout_web_bg.wasm"), { level: 9 }).toString("base64"),
);
const WORKER_SOURCE = JSON.stringify(bundle("page/worker.ts"));
const script = bundle("page/main.ts", { define: { PACKED_WASM, WORKER_SOURCE } });
const style = ["style", "board", "editor/editor"].map((name) => bundle(`page/${name}.css`)).join("");
const policy = `default-src 'none'; script-src ${hashOf(script)} 'wasm-unsafe-eval'; style-src ${hashOf(style)}; worker-src blob:; img-src data:`;

// The replacements are functions, as a string would have its `$` signs interpreted.
const page = readFileSync("page/index.html", "utf8")
  .replace("{{policy}}", () => policy)
  .replace("<!-- style -->", () => `<style>${style}</style>`)
  .replace("<!-- script -->", () => `<script>${script}</script>`);
const bytes = Buffer.byteLength(page);
if (bytes > MAX_PAGE_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MAX_PAGE_BYTES}`);

mkdirSync("dist", { recursive: true });
writeFileSync("dist/lightsout.html", page);
writeFileSync("dist/lightsout.js", bundle("module/index.ts", { format: "esm", define: { PACKED_WASM } }));
copyFileSync("target/types/module/api.d.ts", "dist/lightsout.d.ts");
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${name}`, `dist/${name}`);
console.log(`web/dist/lightsout.html: ${Math.round(bytes / 1000)} kB`);
