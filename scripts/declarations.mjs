import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The library's entry, and every file that its public types come from. */
const SOURCES = [
  "app/library",
  "app/commands/audit/report",
  "model/claim",
  "util/errors",
  "model/step",
  "model/verdict",
];

/** Writes the library's type declarations to dist/types, unless they are newer than their sources. */
export async function writeDeclarations(root) {
  const sources = SOURCES.map((name) => join(root, "src", `${name}.ts`));
  const outDir = join(root, "dist", "types");
  const manifest = join(outDir, "package.json");
  const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;
  if (sources.every((source) => changedAt(source) < changedAt(manifest))) return;
  const { default: ts } = await import("typescript");
  // `npm run typecheck` checks the whole program. Reading it all again here would triple the time of a build.
  const program = ts.createProgram(sources, {
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    noResolve: true,
    lib: ["lib.es5.d.ts"],
    types: [],
    rootDir: join(root, "src"),
    outDir,
  });
  if (program.emit().emitSkipped) throw new Error("the library's type declarations could not be written");
  mkdirSync(outDir, { recursive: true });
  // The library is one CommonJS file, which both import and require can load.
  writeFileSync(manifest, '{ "type": "commonjs" }\n');
}
