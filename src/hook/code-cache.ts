import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { Script } from "node:vm";
import { replaceFile } from "../store/files.ts";
import { type Env, stateFolder } from "../store/state-folder.ts";

export interface CachedScript {
  run(): (...args: unknown[]) => void;
  /** Call after a real run. V8 compiles only what ran, so the cache is written again when a run took a new route. */
  remember(route: string): void;
}

interface Cache {
  routes: string[];
  code: Buffer;
}

/** Compiles one part of a build, whose source is a function, with the code that earlier runs of it compiled. */
export function compileCached(source: string, build: string, part: string, env: Env): CachedScript {
  const path = () => `${stateFolder(env)}/compiled/${build}-${process.version}-${process.arch}-${part}.bin`;
  const cache = attempt(() => readCache(path()));
  const script = new Script(source, { filename: `onus-${part}`, cachedData: cache?.code });
  const routes = cache && !script.cachedDataRejected ? cache.routes : [];
  return {
    run: () => script.runInThisContext(),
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
    const { uid, mode, size } = fstatSync(descriptor);
    // The file is executed, so nobody else may have been able to write it.
    if (process.getuid && (uid !== process.getuid() || mode & 0o022)) return undefined;
    const bytes = Buffer.allocUnsafe(size);
    if (readSync(descriptor, bytes, 0, size, 0) < size) return undefined;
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
