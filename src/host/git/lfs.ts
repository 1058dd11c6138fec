import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { createRequire } from "node:module";
import { attempt } from "../../util/errors.ts";
import { joinNames, pathOnDisk, splitNames } from "./git.ts";
import type { PrivateIndex } from "./private-index.ts";
import type { Repository } from "./repository.ts";
import { inspect, type Survey } from "./survey.ts";

const POINTER_START = "version https://git-lfs.github.com/spec/v1\n";
/** Such a file is read again for every fingerprint, which has a deadline. */
const MAX_BYTES = 256 * 1024 * 1024;

/**
 * Takes the files of Git LFS out of a survey, and gives index entries for those that really changed. The index holds
 * their pointers, so hashing their content would take a mere `touch` for a change. Git LFS itself would write into `.git`.
 */
export function takeLfsEntries(repository: Repository, index: PrivateIndex, survey: Survey): string[] {
  const names = [...survey.written, ...survey.unhashed.keys()];
  if (names.length === 0 || !existsSync(`${repository.commonFolder}/lfs`)) return [];
  const answers = splitNames(index.git(["check-attr", "-z", "--stdin", "filter"], { input: joinNames(names) }));
  const inLfs = answers.filter((_, at) => at % 3 === 0 && answers[at + 2] === "lfs");
  if (inLfs.length === 0) return [];
  const algorithm = index.git(["rev-parse", "--show-object-format"]).trim();
  const listing = splitNames(index.git(["ls-files", "-z", "--stage", "--", ":(attr:filter=lfs)"]));
  const indexed = new Map(listing.map((entry) => [entry.slice(entry.indexOf("\t") + 1), entry]));
  const taken = new Set<string>();
  const entries = inLfs.flatMap((name) => {
    const pointer = attempt(() => pointerTo(pathOnDisk(repository.root, name)));
    if (pointer === undefined) return [];
    taken.add(name);
    const id = hash(algorithm).update(`blob ${pointer.length}\0${pointer}`).digest("hex");
    const entry = `${indexed.get(name)?.startsWith("100755") ? "100755" : "100644"} ${id} 0\t${name}`;
    return entry === indexed.get(name) ? [] : [entry];
  });
  survey.written = survey.written.filter((name) => !taken.has(name));
  for (const name of taken) survey.unhashed.delete(name);
  return entries;
}

/** `undefined` for what Git LFS stores as it is, such as a pointer, and for a file that is too large. */
function pointerTo(path: Buffer): string | undefined {
  const stats = inspect(path);
  if (!stats?.isFile() || stats.size === 0 || stats.size > MAX_BYTES) return undefined;
  const [content, chunk] = [hash("sha256"), Buffer.alloc(Math.min(stats.size, 1024 * 1024))];
  const file = openSync(path, "r");
  try {
    for (let length = readSync(file, chunk); length > 0; length = readSync(file, chunk))
      content.update(chunk.subarray(0, length));
  } finally {
    closeSync(file);
  }
  if (stats.size < 1024 && chunk.toString().startsWith(POINTER_START)) return undefined;
  return `${POINTER_START}oid sha256:${content.digest("hex")}\nsize ${stats.size}\n`;
}

function hash(algorithm: string) {
  const { createHash }: typeof import("node:crypto") = createRequire(process.execPath)("node:crypto");
  return createHash(algorithm);
}
