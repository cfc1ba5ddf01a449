// The entry of `dist/lightsout.js`, which is ready as soon as it is imported.

import start from "../target/bindings/lightsout_web.js";
import { compile } from "./binary.js";

await start({ module_or_path: await compile() });

export * from "./api.js";
