import { runTypeScript } from "./run-typescript.mjs";

await runTypeScript(new URL("eval/main.ts", import.meta.url));
