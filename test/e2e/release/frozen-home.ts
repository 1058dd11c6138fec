import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { shortHash } from "../../../src/util/hash.ts";
import type { Rig } from "./rig.ts";

/** Git's own files, and what Onus rebuilds when it is missing. */
const NOT_KEPT = /\/\.git\/|\/onus\/(compiled|workspaces)\/|\/ledger[^/]*$/;

/**
 * Every file of the rig, by name. It is one document so that no agent ever takes a fixture for its own settings.
 * Some names are hashes of paths, and are marked so that they can be worked out again in another folder.
 */
export function freeze(rig: Rig): string {
  const names = readdirSync(rig.folder, { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => !NOT_KEPT.test(name) && statSync(join(rig.folder, name)).isFile());
  const text = JSON.stringify(Object.fromEntries(files.map((name) => [name, rig.read(name)])), null, 2);
  const marked = names.reduce(
    (result, name) => result.replaceAll(shortHash(join(rig.folder, name)), `@hash ${name}@`),
    text,
  );
  return `${rig.portable(marked)}\n`;
}

export function thaw(rig: Rig): void {
  const text = rig.local(readFileSync(join(rig.pinned, "home.json"), "utf8"));
  rig.write(JSON.parse(text.replace(/@hash (.+?)@/g, (_, name) => shortHash(join(rig.folder, name)))));
}
