import { readdirSync, readFileSync } from "node:fs";
import { plainText, readSummaries } from "../../src/tools/runners/index.ts";

const FOLDER = new URL("../fixtures/runners/", import.meta.url);

export interface Capture {
  /** The fixture's name and the case's: `vitest fail-terminal`. */
  name: string;
  exit: number;
  output: string;
}

/** Every case that scripts/capture recorded. */
export function captures(): Capture[] {
  return readdirSync(FOLDER).flatMap((file) =>
    readFileSync(new URL(file, FOLDER), "utf8")
      .split(/^#### /m)
      .slice(1)
      .map((section) => {
        const [, name, exit, output = ""] = /^(\S+) \| exit (\d+) .*\n([\s\S]*)/.exec(section) ?? [];
        return { name: `${file.replace(".txt", "")} ${name}`, exit: Number(exit), output };
      }),
  );
}

/** An output's summaries in one line. Counts read passed/failed/skipped. */
export function brief(output: string): string {
  return readSummaries(plainText(output))
    .map(({ runner, kind, outcome, passed, failed, skipped, warnings, partial, ambiguous }) => {
      const counts = (passed ?? failed ?? skipped) !== undefined && `${passed ?? 0}/${failed ?? 0}/${skipped ?? 0}`;
      const notes = [counts, warnings && "warnings", partial && "partial", ambiguous && "ambiguous"];
      return [runner, kind, outcome, ...notes.filter(Boolean)].join(" ");
    })
    .join("; ");
}
