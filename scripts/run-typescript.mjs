import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

/** Node 20 cannot run TypeScript, so a script that imports the source is bundled first. Gives its exports. */
export async function runTypeScript(entry) {
  const folder = mkdtempSync(join(tmpdir(), "onus-script-"));
  const outfile = join(folder, "script.mjs");
  try {
    await build({
      entryPoints: [fileURLToPath(entry)],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      mainFields: ["module", "main"],
    });
    return await import(pathToFileURL(outfile).href);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
