import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readBefore, readOutputFile } from "../../host/files/regular-file.ts";
import type { Entry, RunEntry } from "../../model/ledger.ts";
import type { Step } from "../../model/step.ts";
import { UNNAMED_SHELL } from "./tools.ts";

const HEADER_BYTES = 4096;

/** No hook fires when a background command ends. Its terminal's file has a header, the output and then a footer. */
export function backgroundResults(entries: Entry[], dataFolder: string): Step[] {
  return entries.flatMap((entry): Step[] => {
    if (entry.type !== "run" || entry.state !== "background") return [];
    const path = terminalOf(entry, join(dataFolder, "terminals"));
    const text = path && readOutputFile(path);
    // The agent may have watched it end, in a file that we cannot find.
    if (!path || text === undefined)
      return [{ type: "result", id: entry.id, at: entry.end, result: { status: "unknown" } }];
    const footerStart = text.lastIndexOf("\nexit_code:");
    const code = footerStart < 0 ? undefined : /^\s*(\S*)/.exec(text.slice(footerStart + "\nexit_code:".length))?.[1];
    const output = (code === undefined ? text : text.slice(0, footerStart)).replace(/^---\r?\n[\s\S]*?\n---\r?\n/, "");
    const at = statSync(path).mtimeMs;
    if (code === undefined) return [{ type: "result", id: entry.id, at, result: { status: "background", output } }];
    const exitCode = /^-?\d+$/.test(code) ? Number(code) : undefined;
    const status = exitCode === undefined ? "unknown" : exitCode === 0 ? "ok" : "failed";
    return [
      { type: "result", id: entry.id, at, result: { status, exitCode, output: output.replace(/\n?---\r?$/, "") } },
    ];
  });
}

function terminalOf({ task = "", command, start }: RunEntry, folder: string): string | undefined {
  if (!task.startsWith(UNNAMED_SHELL)) return /^\w+$/.test(task) ? join(folder, `${task}.txt`) : undefined;
  const headings = [command, JSON.stringify(command)].map((spelling) => `command: ${spelling}`);
  try {
    const matching = readdirSync(folder)
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).mtimeMs >= start)
      .filter((path) => headerLines(path).some((line) => headings.includes(line)));
    return matching.length === 1 ? matching[0] : undefined;
  } catch {
    return undefined;
  }
}

function headerLines(path: string): string[] {
  return readBefore(path, HEADER_BYTES, HEADER_BYTES).toString().split(/\r?\n/, 10);
}
