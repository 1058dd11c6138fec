import { closeSync, fstatSync, openSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { replaceFile } from "../store/files.ts";
import { type Env, stateFolder } from "../store/state-folder.ts";

export interface Loaded<Exports> {
  exports: Exports;
  /** Call after a real run. V8 compiles only what ran, so the cache is written again when a run took a new route. */
  remember(route: string): void;
}

interface Cache {
  routes: string[];
  code: Buffer;
}

/** Loads a bundle, with the code that earlier runs of the same `variant` compiled. */
export function loadCached<Exports>(bundle: string, variant: string, env: Env): Loaded<Exports> {
  // The build writes only ASCII.
  const source = readFileSync(bundle, "latin1");
  const build = source.slice("// ".length, source.indexOf("\n"));
  const path = () => join(stateFolder(env), "compiled", `${build}-${process.version}-${process.arch}-${variant}.bin`);
  const cache = attempt(() => readCache(path()));
  const script = new Script(`(function(module,exports,require,__filename,__dirname){${source}\n})`, {
    filename: bundle,
    cachedData: cache?.code,
  });
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, loaded.exports, require, bundle, dirname(bundle));
  const routes = cache && !script.cachedDataRejected ? cache.routes : [];
  return {
    exports: loaded.exports as Exports,
    remember(route) {
      if (routes.includes(route)) return;
      attempt(() => writeCache(path(), { routes: [...routes, route], code: script.createCachedData() }));
    },
  };
}

/** V8 crashes on damaged code. Storing it twice makes the check one native comparison, with no hash to load. */
function writeCache(path: string, { routes, code }: Cache): void {
  replaceFile(path, Buffer.concat([Buffer.from(`${routes.join(" ")}\n`), code, code]));
}

function readCache(path: string): Cache | undefined {
  const descriptor = openSync(path, "r");
  try {
    const { uid, mode } = fstatSync(descriptor);
    // The file is executed, so nobody else may have been able to write it.
    if (process.getuid && (uid !== process.getuid() || mode & 0o022)) return undefined;
    const bytes = readFileSync(descriptor);
    const start = bytes.indexOf("\n") + 1;
    const middle = (start + bytes.length) >> 1;
    const code = bytes.subarray(start, middle);
    if (code.length === 0 || !code.equals(bytes.subarray(middle))) return undefined;
    return { routes: bytes.toString("utf8", 0, start - 1).split(" "), code };
  } finally {
    closeSync(descriptor);
  }
}

/** Without its cache the hook is only slower. */
function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
