import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";

/** A folder imports only itself and those before it. */
const LAYERS = [
  "util",
  "model",
  "tools/shell",
  "tools/runners",
  "tools/tasks",
  "tools",
  "ci",
  "claims",
  "evidence/ledger",
  "evidence/facts",
  "gates",
  "host",
  "harnesses",
  "session",
  "app",
];
const ROOT = join(import.meta.dirname, "..");
const isSource = (path) => /\.ts$/.test(path) && !/\.(?:test|test-helper|cases|d)\.ts$/.test(path);
const layerOf = (module) => LAYERS.findIndex((layer) => module.startsWith(`src/${layer}/`));
const modules = readdirSync(join(ROOT, "src"), { recursive: true })
  .map((path) => `src/${path.replaceAll("\\", "/")}`)
  .filter(isSource);

/** The bundler's graph. With `withTypes`, imports of types alone are kept in it. */
async function importsOf(withTypes) {
  const keepTypes = {
    name: "keep-types",
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const source = readFileSync(path, "utf8");
        const named = [...source.matchAll(/(?:from |import\()("\.[^"]+\.ts")/g)].map(([, name]) => `import ${name};`);
        return { contents: `${source}\n${named.join("\n")}`, loader: "ts" };
      }),
  };
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: modules,
    outdir: "unused",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: withTypes ? [keepTypes] : [],
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  return modules.flatMap((from) => metafile.inputs[from].imports.map(({ path, kind }) => ({ from, to: path, kind })));
}

const [imports, runTimeImports] = await Promise.all([importsOf(true), importsOf(false)]);
const inner = imports.filter(({ to }) => modules.includes(to));
const spelled = (edges) => [...new Set(edges.map(({ from, to }) => `${from} -> ${to}`))];

test("every module is in a layer", () => {
  expect(modules.filter((module) => layerOf(module) < 0)).toEqual([]);
  expect(inner.length).toBeGreaterThan(modules.length);
});

test("no import points to a later layer", () => {
  expect(spelled(inner.filter(({ from, to }) => layerOf(to) > layerOf(from)))).toEqual([]);
});

test("the layers up to the gates use nothing of Node's but its path arithmetic", () => {
  const isPure = (module) => layerOf(module) <= LAYERS.indexOf("gates");
  const impure = imports.filter(({ from, to }) => isPure(from) && to.startsWith("node:") && to !== "node:path");
  expect(spelled(impure)).toEqual([]);
});

test("a harness's folder is reached only through the registry", () => {
  const harnessOf = (module) => /^src\/harnesses\/([^/]+)\//.exec(module)?.[1];
  const intruding = inner.filter(
    ({ from, to }) => harnessOf(to) && harnessOf(to) !== harnessOf(from) && from !== "src/harnesses/registry.ts",
  );
  expect(spelled(intruding)).toEqual([]);
});

test("no module imports itself, however indirectly", () => {
  const next = new Map(modules.map((module) => [module, []]));
  for (const { from, to } of runTimeImports) if (next.has(to)) next.get(from).push(to);
  const cycles = [];
  const done = new Set();
  const visit = (module, path) => {
    if (path.includes(module)) cycles.push([...path.slice(path.indexOf(module)), module].join(" -> "));
    else if (!done.has(module)) {
      for (const target of next.get(module)) visit(target, [...path, module]);
      done.add(module);
    }
  };
  for (const module of modules) visit(module, []);
  expect(cycles).toEqual([]);
});
