import type { Write } from "../../model/invocation.ts";
import type { FileEdit } from "../../model/step.ts";
import { resolvePath } from "../../util/paths.ts";

interface PatchSection {
  action: FileEdit["action"];
  path: string;
  movedTo?: string;
  lines: string[];
}

/** Reads the `*** Begin Patch` format. Context lines are part of both `before` and `after`. */
export function parsePatch(text: string, cwd: string): FileEdit[] {
  const sections: PatchSection[] = [];
  let current: PatchSection | undefined;
  for (const line of text.split(/\r?\n/)) {
    const [, header, name = ""] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.*)/.exec(line) ?? [];
    const path = header ? resolvePath(cwd, name.trim()) : "";
    if (header === "Move to") {
      if (current) current.movedTo = path;
    } else if (header) {
      current = {
        action: header === "Add File" ? "create" : header === "Delete File" ? "delete" : "update",
        path,
        lines: [],
      };
      sections.push(current);
    } else if (line.startsWith("*** End Patch")) current = undefined;
    else current?.lines.push(line);
  }
  return sections.flatMap(edits);
}

export function patchWrites(text: string | undefined): Write[] {
  const writes = parsePatch(text ?? "", "").map(
    ({ action, ...edit }): Write => ({ ...edit, how: action === "delete" ? "delete" : "text" }),
  );
  return orUnknownFiles(writes);
}

/** The files of a unified diff. */
export function diffWrites(text: string | undefined): Write[] {
  const lines = (text ?? "").split(/\r?\n/);
  const sections: PatchSection[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [line = "", next = ""] = [lines[at], lines[at + 1]];
    if (line.startsWith("--- ") && next.startsWith("+++ ")) {
      const deleted = next.startsWith("+++ /dev/null");
      const path = ((deleted ? line : next).slice(4).split("\t")[0] ?? "").replace(/^[ab]\//, "");
      sections.push({ action: deleted ? "delete" : "update", path, lines: [] });
      at++;
    } else sections.at(-1)?.lines.push(line);
  }
  return orUnknownFiles(
    sections.map(({ action, path, lines: hunks }) =>
      action === "delete"
        ? { path, how: "delete" }
        : { path, how: "text", before: side(hunks, "-"), after: side(hunks, "+") },
    ),
  );
}

function orUnknownFiles(writes: Write[]): Write[] {
  return writes.length > 0 ? writes : [{ path: ".", how: "tree", uncertain: true }];
}

function edits({ action, path, movedTo, lines }: PatchSection): FileEdit[] {
  if (action === "delete") return [{ path, action }];
  const after = side(lines, "+");
  if (action === "create") return [{ path, action, after }];
  const before = side(lines, "-");
  if (movedTo === undefined || movedTo === path) return [{ path, action, before, after }];
  return [
    { path, action: "delete" },
    { path: movedTo, action: "create", before, after },
  ];
}

function side(lines: string[], sign: "+" | "-"): string {
  return lines
    .filter((line) => line.startsWith(sign) || line.startsWith(" "))
    .map((line) => line.slice(1))
    .join("\n");
}
