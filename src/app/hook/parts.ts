import { openSync, readSync } from "node:fs";
import { dirname } from "node:path";
import type { Env } from "../../model/env.ts";
import { compileCached } from "./code-cache.ts";

/** Gives a Node built-in, or `<part> <module>`. With a final `?`, the module loads when an export is first used. */
type Load = (id: string) => unknown;

type Modules = Record<string, () => unknown>;

const HEADER_BYTES = 2048;

/**
 * Opens the hook's bundle, which scripts/hook-parts.mjs lays out, and compiles a part only when it is first used.
 * The file stays open, so an upgrade in mid-run cannot mix two builds.
 */
export function openBundle(path: string, env: Env): Load {
  const file = openSync(path, "r");
  const [stamp = "", index = ""] = readAscii(file, 0, HEADER_BYTES).split("\n", 2);
  const places: Record<string, [start: number, length: number]> = JSON.parse(index.slice("// ".length));
  const parts = new Map<string, Modules>();
  const loaded = new Map<string, unknown>();

  const modulesOf = (name: string): Modules => {
    const known = parts.get(name);
    if (known) return known;
    const [start = 0, length = 0] = places[name] ?? [];
    const source = readAscii(file, stamp.length + index.length + 2 + start, length);
    const script = compileCached(source, stamp.slice("// ".length), name, env);
    const module = { exports: {} };
    script.runInThisContext()(module, load, dirname(path));
    parts.set(name, module.exports);
    return module.exports;
  };
  const load: Load = (id) => {
    if (!loaded.has(id)) {
      const [part = "", module] = id.split(" ");
      if (id.endsWith("?"))
        loaded.set(
          id,
          onFirstUse(() => load(id.slice(0, -1))),
        );
      else loaded.set(id, module === undefined ? require(id) : modulesOf(part)[module]?.());
    }
    return loaded.get(id);
  };
  return load;
}

/** Stands in for a module's named exports. Each passes through the proxy once, and is a plain property after that. */
function onFirstUse(load: () => unknown): unknown {
  const fetch: ProxyHandler<object> = {
    get(_, name, exports) {
      const value = Reflect.get(load() as object, name);
      Object.defineProperty(exports, name, { value });
      return value;
    },
  };
  return Object.create(new Proxy({}, fetch));
}

function readAscii(file: number, position: number, length: number): string {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.toString("latin1", 0, readSync(file, bytes, 0, length, position));
}
