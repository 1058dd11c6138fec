import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { shortHash } from "../../util/hash.ts";
import { asString } from "../../util/json.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { readObject, replaceFile } from "../files/files.ts";

/** Where an adapter keeps text from one event of a session for another. Private, masked and short-lived. */
export interface SessionMemory {
  keep(name: string, text: string): void;
  recall(name: string): string | undefined;
  /** Recalls and forgets, waiting up to `waitMs` for another hook to keep it. */
  take(name: string, waitMs?: number): Promise<string | undefined>;
  /** Forgets whatever was kept before this time. */
  forgetBefore(at: number): void;
}

const VERSION = 1;
const POLL_MS = 20;

export function sessionMemory(sessionFolder: string): SessionMemory {
  const folder = join(sessionFolder, "memory");
  const pathOf = (name: string) => join(folder, shortHash(name));
  const recall = (name: string) => {
    const kept = readObject(pathOf(name));
    return kept?.version === VERSION ? asString(kept.text) : undefined;
  };
  return {
    recall,
    keep: (name, text) => replaceFile(pathOf(name), JSON.stringify({ version: VERSION, text: maskSecrets(text) })),
    async take(name, waitMs = 0) {
      const text = await waitFor(() => recall(name), waitMs);
      rmSync(pathOf(name), { force: true });
      return text;
    },
    forgetBefore(at) {
      const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
      for (const path of names.map((name) => join(folder, name))) {
        if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? at) < at) rmSync(path, { force: true });
      }
    },
  };
}

/** Looks until there is something to see, or the time is up. */
export async function waitFor<Value>(
  look: () => Value | undefined | Promise<Value | undefined>,
  waitMs: number,
): Promise<Value | undefined> {
  const deadline = Date.now() + waitMs;
  let found = await look();
  while (found === undefined && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    found = await look();
  }
  return found;
}
