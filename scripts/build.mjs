import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { bundleHook } from "./hook-parts.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DIST = join(ROOT, "dist");
const NOT_FOR_HOOKS =
  /^src\/(app\/commands|session\/trace)\/|^src\/harnesses\/[^/]+\/(install|investigator)\.ts$|node_modules\/(commander|@clack|@modelcontextprotocol)\//;

/** Each harness names these in an import() that only the commands and the worker ever call. */
const OFF_PATH = ["*/install.ts", "*/investigator.ts"];

/** The dispatcher comes last, so that it never names a file that is not there yet. */
const ENTRIES = [
  { file: "library.cjs", source: "src/app/library.ts" },
  { file: "reader.cjs", source: "src/app/investigator/reader.ts" },
  { file: "worker.cjs", source: "src/app/investigator/worker.ts" },
  { file: "audit-thread.cjs", source: "src/app/commands/audit/threads/thread.ts" },
  { file: "cli.cjs", source: "src/app/commands/main.ts" },
  {
    file: "status-line.cjs",
    source: "src/app/commands/status/line.ts",
    maxBytes: 120_000,
    external: ["*/rule-names.ts"],
  },
  { file: "hook.cjs", inParts: true, forbidden: NOT_FOR_HOOKS, external: OFF_PATH },
  { file: "onus.cjs", source: "src/app/main.ts", maxBytes: 8_000, forbidden: NOT_FOR_HOOKS, executable: true },
];

try {
  const [bundles] = await Promise.all([Promise.all(ENTRIES.map(bundle)), writeDeclarations()]);
  for (const built of bundles) checkLimits(built);
  mkdirSync(DIST, { recursive: true });
  replace("THIRD-PARTY-NOTICES.txt", licenceNotices(bundles.flatMap(({ inputs }) => inputs)), 0o644);
  for (const { file, code, executable } of bundles) replace(file, code, executable ? 0o755 : 0o644);
} catch (error) {
  console.error(`build failed: ${error.message}`);
  process.exitCode = 1;
}

async function writeDeclarations() {
  const tsc = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
  await promisify(execFile)(process.execPath, [tsc, "--project", join(ROOT, "tsconfig.types.json")]).catch((error) => {
    throw new Error(error.stdout || error.message);
  });
  // The library is one CommonJS file, which both import and require can load.
  writeFileSync(join(DIST, "types", "package.json"), '{ "type": "commonjs" }\n');
}

async function bundle(entry) {
  const compileEntry = (options) => compile(entry, options);
  const built = await (entry.inParts ? bundleHook(ROOT, compileEntry) : compileEntry({ entryPoints: [entry.source] }));
  // The code cache is keyed on this line: V8 itself accepts a cache for any source of the same length.
  const stamp = `// ${createHash("sha256").update(built.code).digest("hex").slice(0, 16)}`;
  return { ...entry, ...built, code: `${entry.executable ? "#!/usr/bin/env node" : stamp}\n${built.code}` };
}

/** The audit's page carries its script as text, bundled with the code that it shares with the command. */
function pageScript() {
  const load = async ({ path }) => {
    const { outputFiles } = await build({
      entryPoints: [path],
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
    });
    return { contents: outputFiles[0].text, loader: "text" };
  };
  return { name: "page-script", setup: (builder) => builder.onLoad({ filter: /\.browser\.js$/ }, load) };
}

async function compile(entry, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    outfile: join(DIST, entry.file),
    bundle: true,
    external: entry.external,
    minify: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    // jsonc-parser's CommonJS build requires its parts in a way that no bundler can follow.
    mainFields: ["module", "main"],
    // yaml's build for Node prints to stdout when LOG_TOKENS or LOG_STREAM is set, which would spoil a hook's reply.
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
    // Code run through vm.Script has no import(), and require() is quicker anyway.
    supported: { "dynamic-import": false },
    plugins: [pageScript()],
    legalComments: "none",
    logLevel: "silent",
    metafile: true,
    write: false,
    ...options,
  });
  const inputs = Object.keys(Object.values(metafile.outputs)[0].inputs);
  return { code: asAscii(outputFiles[0].text), inputs, graph: metafile.inputs };
}

/** esbuild leaves regex literals alone, and one wide character makes the whole source slow to decode. */
function asAscii(code) {
  return code.replace(/\\[ -~]|\\?([\u0080-\uffff])/g, (match, wide) =>
    wide ? `\\u${wide.charCodeAt(0).toString(16).padStart(4, "0")}` : match,
  );
}

function checkLimits({ file, code, inputs, maxBytes, forbidden, parts = [] }) {
  checkBudget(`dist/${file}`, code, maxBytes);
  for (const part of parts) checkBudget(`the ${part.name} part of dist/${file}`, part.code, part.maxBytes);
  const stray = forbidden && inputs.find((input) => forbidden.test(input));
  if (stray) throw new Error(`dist/${file} is loaded by every hook and must not include ${stray}`);
}

function checkBudget(name, code, maxBytes) {
  if (code.length > maxBytes) throw new Error(`${name} is ${code.length} bytes, over its budget of ${maxBytes}`);
}

function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].map((folder) => licenceNotice(join(ROOT, folder))).sort();
  return `${["The files in this folder include the following packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

function licenceNotice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

/** An installed hook may start at any moment of a build. */
function replace(file, content, mode) {
  const temporary = join(DIST, `.${file}.${process.pid}.tmp`);
  writeFileSync(temporary, content, { mode });
  renameSync(temporary, join(DIST, file));
}
