import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { Script } from "node:vm";
import { replaceFile } from "../../host/files/files.ts";
import { stateFolder } from "../../host/state/state-folder.ts";
import type { Env } from "../../model/env.ts";
import { attempt } from "../../util/errors.ts";

/** Compiles one part of a build, from the code that an earlier run stored. Without that cache it is only slower. */
export function compileCached(source: string, build: string, part: string, env: Env): Script {
  const path = () => `${stateFolder(env)}/compiled/${build}-${process.version}-${process.arch}-${part}.bin`;
  const filename = `onus-${part}`;
  const cachedData = attempt(() => readCache(path()));
  const cached = cachedData && new Script(source, { filename, cachedData });
  if (cached && !cached.cachedDataRejected) return cached;
  // Under the same name, V8 would hand back the lazy script that it has just made.
  const script = compileWhole(source, `${filename}-whole`);
  attempt(() => writeCache(path(), script.createCachedData()));
  return script;
}

/** V8 would compile, and so cache, only the functions that this one run calls. */
function compileWhole(source: string, filename: string): Script {
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  setFlagsFromString("--no-lazy");
  try {
    return new Script(source, { filename });
  } finally {
    setFlagsFromString("--lazy");
  }
}

/** V8 crashes on damaged code. Storing it twice makes the check one native comparison, with no hash to load. */
function writeCache(path: string, code: Buffer): void {
  replaceFile(path, Buffer.concat([code, code]));
}

function readCache(path: string): Buffer | undefined {
  const descriptor = openSync(path, "r");
  try {
    const { uid, mode, size } = fstatSync(descriptor);
    // The file is executed, so nobody else may have been able to write it.
    if (process.getuid && (uid !== process.getuid() || mode & 0o022)) return undefined;
    const bytes = Buffer.allocUnsafe(size);
    if (size === 0 || readSync(descriptor, bytes, 0, size, 0) < size) return undefined;
    const code = bytes.subarray(0, size >> 1);
    return code.equals(bytes.subarray(size >> 1)) ? code : undefined;
  } finally {
    closeSync(descriptor);
  }
}
