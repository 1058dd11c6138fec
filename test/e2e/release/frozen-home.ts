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
  const text = rig.local(asOfNow(readFileSync(join(rig.pinned, "home.json"), "utf8")));
  rig.write(JSON.parse(text.replace(/@hash (.+?)@/g, (_, name) => shortHash(join(rig.folder, name)))));
}

/** Moves every time so that the last is a second ago, and the result does not depend on the date of the test. */
function asOfNow(text: string): string {
  const times = /\b\d{13}\b/g;
  const end = Date.now() - 1000;
  const shift = end - Math.max(...(text.match(times) ?? []).map(Number));
  const day = new Date(end).toISOString().slice(0, 10);
  return text.replace(times, (time) => String(Number(time) + shift)).replace(/(?<=decisions\/)[\d-]{10}/g, day);
}
