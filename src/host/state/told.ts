import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { shortHash } from "../../util/hash.ts";
import { makePrivateFolder } from "../files/files.ts";

/** True the first time that a session asks about this line, however many hooks ask at once. */
export function firstTelling(sessionFolder: string, line: string): boolean {
  makePrivateFolder(sessionFolder);
  try {
    writeFileSync(join(sessionFolder, `told-${shortHash(line)}`), "", { flag: "wx", mode: 0o600 });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
