import { dirname, join, relative, sep } from "node:path";

const ENTRY = "src/hook/main.ts";

/**
 * The parts of dist/hook.cjs, which load on demand. The first also holds all that the entry imports statically. Any
 * other module goes to the first part that matches it, and to that part alone, so it keeps one identity.
 */
const PARTS = [
  { name: "main", modules: /^src\/store\/session-memory/, maxBytes: 48_000 },
  // What nearly every event runs before it knows whether there is work to do.
  {
    name: "gates",
    modules:
      /^src\/(hook\/(decide|gate-context|run-gates)|gates\/(checks|claims|writes|stats|excuses)|investigate\/session|store\/(prune|investigation-workers)|workspace\/project-files|model\/agents)\.ts$/,
    maxBytes: 18_000,
  },
  { name: "model", modules: /^src\/model\//, maxBytes: 12_000 },
  { name: "claude-code", modules: /^src\/harnesses\/(claude-code\/(hooks|tools)\.ts|[^/]+)$/, maxBytes: 14_000 },
  { name: "claude-code-records", modules: /^src\/harnesses\/claude-code\//, maxBytes: 14_000 },
  { name: "codex", modules: /^src\/harnesses\/codex\//, maxBytes: 35_000 },
  { name: "cursor", modules: /^src\/(harnesses\/cursor\/|store\/active-sessions)/, maxBytes: 28_000 },
  { name: "other-harnesses", modules: /^src\/harnesses\//, maxBytes: 40_000 },
  { name: "claims", modules: /^src\/claims\//, maxBytes: 190_000 },
  { name: "shell", modules: /^src\/shell\//, maxBytes: 185_000 },
  { name: "runners", modules: /^src\/(runners\/|evidence\/may-be-check)/, maxBytes: 110_000 },
  { name: "scripts", modules: /^src\/scripts\//, maxBytes: 82_000 },
  {
    name: "evidence",
    modules: /^src\/(evidence\/|session\/|gates\/claim-findings|store\/decision-log)/,
    maxBytes: 100_000,
  },
  { name: "workspace", modules: /^src\/workspace\//, maxBytes: 22_000 },
  { name: "config", modules: /^src\/config\//, maxBytes: 45_000 },
  { name: "rest", modules: /^src\//, maxBytes: 60_000 },
];

/**
 * Bundles each part with `compile`, which takes esbuild's options. src/hook/parts.ts reads the result: a line of JSON
 * with each part's place, then the parts, each a function that gives a table of the modules that others import.
 */
export async function bundleHook(root, compile) {
  const { graph } = await compile({ entryPoints: [ENTRY] });
  const eager = staticImports(ENTRY, graph);
  const partOf = (module) => (eager.has(module) ? PARTS[0] : PARTS.find(({ modules }) => modules?.test(module)));
  const shared = new Set([ENTRY]);
  for (const [importer, { imports }] of Object.entries(graph)) {
    for (const { path } of imports) if (path in graph && partOf(path) !== partOf(importer)) shared.add(path);
  }
  const parts = await Promise.all(
    PARTS.map(async (part) => {
      const table = [...shared].filter((module) => partOf(module) === part).sort();
      const contents = `module.exports={${table.map((module) => `"${idOf(module)}":()=>require("./${module}")`)}}`;
      const plugin = otherParts(root, graph, (module) => (partOf(module) === part ? undefined : partOf(module)?.name));
      const { code, inputs } = await compile({ stdin: { contents, resolveDir: root }, plugins: [plugin] });
      return { ...part, inputs, code: `(function(module,require,__dirname){${code}});\n` };
    }),
  );
  let end = 0;
  const places = parts.map(({ name, code }) => {
    end += code.length;
    return [name, [end - code.length, code.length]];
  });
  const inputs = parts.flatMap((part) => part.inputs);
  return {
    parts,
    inputs,
    code: `// ${JSON.stringify(Object.fromEntries(places))}\n${parts.map(({ code }) => code).join("")}`,
  };
}

function staticImports(module, graph, found = new Set()) {
  if (found.has(module) || !(module in graph)) return found;
  found.add(module);
  for (const { path, kind } of graph[module].imports) if (kind !== "dynamic-import") staticImports(path, graph, found);
  return found;
}

/** Leaves a module of another part to be loaded at run time, as `require("<part> <module>")`. */
function otherParts(root, graph, foreignPartOf) {
  return {
    name: "other-parts",
    setup(build) {
      build.onResolve({ filter: /^\..*\.ts$/ }, ({ path, importer }) => {
        const module = relative(root, join(dirname(importer), path)).replaceAll(sep, "/");
        const part = module in graph ? foreignPartOf(module) : undefined;
        return part && { path: `${part} ${idOf(module)}`, external: true };
      });
    },
  };
}

/** `model/json` for src/model/json.ts. The bundle repeats it at every import from another part. */
function idOf(module) {
  return module.slice("src/".length, -".ts".length);
}
