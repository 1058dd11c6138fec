import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import type { ProjectFiles } from "../../model/workspace.ts";
import { isAbsolute } from "../../util/paths.ts";

const MAX_BYTES = 1024 * 1024;

/** Each path is looked at once, so a reader is good for one judgement and does not see later changes. */
export function diskFiles(): ProjectFiles {
  return {
    read: remembered(readText, undefined),
    exists: remembered(existsSync, false),
    list: remembered((folder) => readdirSync(folder).sort(), []),
    modifiedAt: remembered<number | undefined>((path) => statSync(path).mtimeMs, undefined),
  };
}

function readText(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  // Opening a FIFO or a device could wait for ever.
  if (!stats?.isFile() || stats.size > MAX_BYTES) return undefined;
  const text = readFileSync(path, "utf8");
  return text.startsWith("\uFEFF") ? text.slice(1) : text;
}

function remembered<Answer>(look: (path: string) => Answer, absent: Answer): (path: string) => Answer {
  const answers = new Map<string, Answer>();
  return (path) => {
    if (answers.has(path)) return answers.get(path) as Answer;
    let answer = absent;
    try {
      // A relative path would be read from this process's folder, which need not be the session's.
      if (isAbsolute(path)) answer = look(path);
    } catch {
      answer = absent;
    }
    answers.set(path, answer);
    return answer;
  };
}
