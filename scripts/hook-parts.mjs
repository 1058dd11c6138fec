import { dirname, join, relative, sep } from "node:path";

const ENTRY = "src/app/hook/main.ts";
const GATE_RUNNER = "src/app/hook/decide.ts";
const GATE_REGISTRY = "src/gates/registry.ts";
/** Layers whose folders load one by one. Any other layer loads whole. */
const SPLIT_LAYERS = ["tools", "gates", "host", "harnesses", "app"];
const SELDOM_USED = ["yaml", "acorn"];
const BUDGETS = {
  main: 56_000,
  gates: 22_000,
  claims: 190_000,
  "tools-shell": 185_000,
  "tools-runners": 130_000,
  "tools-tasks": 82_000,
  yaml: 110_000,
  acorn: 170_000,
};
const DEFAULT_BUDGET = 60_000;

/** The part of dist/hook.cjs that a module loads with, unless the entry imports it statically: that of its folder. */
function folderPart(module) {
  const [, layer, folder, file, deeper] = module.split("/");
  if (layer === "harnesses" && deeper !== undefined) return `${layer}-${folder}-${file}`;
  return file !== undefined && SPLIT_LAYERS.includes(layer) ? `${layer}-${folder}` : layer;
}

/**
 * Bundles each part with `compile`, which takes esbuild's options. src/app/hook/parts.ts reads the result: a line of JSON
 * with each part's place, then the parts, each a function that gives a table of the modules that others import.
 */
export async function bundleHook(root, compile) {
  const { graph } = await compile({ entryPoints: [ENTRY] });
  const eager = staticImports(ENTRY, graph);
  const doors = gateDoors(graph);
  const partOf = (module) => {
    if (eager.has(module)) return "main";
    if (doors.has(module)) return "gates";
    return module.startsWith("src/") ? (seldomUsedLibrary(graph[module]) ?? folderPart(module)) : undefined;
  };
  const names = [...new Set(Object.keys(graph).flatMap((module) => partOf(module) ?? []))].sort();
  const shared = new Set([ENTRY]);
  for (const [importer, { imports }] of Object.entries(graph)) {
    for (const { path } of imports) if (path in graph && partOf(path) !== partOf(importer)) shared.add(path);
  }
  const parts = await Promise.all(
    names.map(async (part) => {
      const table = [...shared].filter((module) => partOf(module) === part).sort();
      const contents = `module.exports={${table.map((module) => `"${idOf(module)}":()=>require("./${module}")`)}}`;
      const plugin = otherParts(root, graph, (module) => (partOf(module) === part ? undefined : partOf(module)));
      const { code, inputs } = await compile({ stdin: { contents, resolveDir: root }, plugins: [plugin] });
      return {
        name: part,
        maxBytes: BUDGETS[part] ?? DEFAULT_BUDGET,
        inputs,
        code: `(function(module,require,__dirname){${code}});\n`,
      };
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

/**
 * What an event runs before it knows whether a gate has work: each gate's entry file, but not the rest of its folder.
 * `util/` and `model/` come along, being too small to be worth a part each.
 */
function gateDoors(graph) {
  const entries = graph[GATE_REGISTRY].imports.map(({ path }) => path);
  const helpers = Object.keys(graph).filter((module) => /^src\/(util|model)\//.test(module));
  return new Set([...staticImports(GATE_RUNNER, graph), ...entries, ...helpers]);
}

/** Such a library makes a part with the module that imports it, so that the rest of the folder loads without it. */
function seldomUsedLibrary({ imports }) {
  return SELDOM_USED.find((name) => imports.some(({ path }) => path.includes(`node_modules/${name}/`)));
}

function staticImports(module, graph, found = new Set()) {
  if (found.has(module) || !(module in graph)) return found;
  found.add(module);
  for (const { path, kind } of graph[module].imports) if (kind !== "dynamic-import") staticImports(path, graph, found);
  return found;
}

/** Leaves a module of another part to be loaded at run time, as `require("<part> <module>")`: see src/app/hook/parts.ts. */
function otherParts(root, graph, foreignPartOf) {
  return {
    name: "other-parts",
    setup(build) {
      build.onResolve({ filter: /^\..*\.ts$/ }, ({ path, importer, kind }) => {
        const module = relative(root, join(dirname(importer), path)).replaceAll(sep, "/");
        const part = module in graph ? foreignPartOf(module) : undefined;
        return part && { path: `${part} ${idOf(module)}${kind === "import-statement" ? "?" : ""}`, external: true };
      });
    },
  };
}

/** `util/json` for src/util/json.ts. The bundle repeats it at every import from another part. */
function idOf(module) {
  return module.slice("src/".length, -".ts".length);
}
