import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Project } from "../../src/model/project.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../src/model/settings.ts";
import { NO_FILES } from "../../src/model/workspace.ts";
import { messageOf } from "../../src/util/errors.ts";
import { baselineChooser, type Chooser, supportedKinds } from "./baseline.ts";
import { readRepository, repositoriesIn } from "./corpus.ts";
import { type Case, deriveCases, SORTS, type Sort } from "./derive/cases.ts";
import { readLabels } from "./labels.ts";
import { reportBlocks, reportDerived, reportUnknown } from "./report.ts";
import { type JudgedStop, judgeStops, type ProjectAt } from "./stops.ts";

const USAGE = `Usage: npm run eval -- <folder of <owner>+<repository> folders> [options]
  --set-aside | --tuning  only the owners in set-aside.txt, or only the others
  --owner <names>         only these owners
  --only <sections>       blocks, unknown, derived, or one sort: edited, red, never-run, nothing-run
  --list <what>           blocks, unknowns, misses, skipped
  --baseline <build>      also derive from the turns that this revision or built folder supports
  --preset <name>         balanced or strict
  --labels <file>         in place of labels.jsonl
Separate several values with commas.`;

try {
  await evaluate(readOptions());
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      "set-aside": { type: "boolean" },
      tuning: { type: "boolean" },
      owner: { type: "string", multiple: true },
      only: { type: "string", multiple: true, default: ["blocks,unknown,derived"] },
      list: { type: "string", multiple: true, default: [] },
      baseline: { type: "string" },
      preset: { type: "string", default: "balanced" },
      labels: { type: "string", default: fileURLToPath(new URL("labels.jsonl", import.meta.url)) },
    },
  });
  const [folder] = positionals;
  if (folder === undefined || positionals.length > 1 || (values["set-aside"] && values.tuning)) throw new Error(USAGE);
  const { preset } = values;
  if (preset !== "balanced" && preset !== "strict") throw new Error(`--preset takes balanced or strict, not ${preset}`);
  return {
    folder: resolve(folder),
    part: values["set-aside"] ? "set-aside" : values.tuning ? "tuning" : "all",
    owners: values.owner?.flatMap((names) => names.split(",")),
    sections: among("--only", values.only, ["blocks", "unknown", "derived", ...Object.keys(SORTS)]),
    lists: among("--list", values.list, ["blocks", "unknowns", "misses", "skipped"]),
    baseline: values.baseline,
    preset,
    labelOf: readLabels(values.labels),
  } as const;
}

function among(option: string, given: string[], known: string[]): string[] {
  const names = given.flatMap((value) => value.split(","));
  const stray = names.find((name) => !known.includes(name));
  if (stray !== undefined) throw new Error(`${option} takes ${known.join(", ")}, not ${stray}`);
  return names;
}

async function evaluate(options: ReturnType<typeof readOptions>): Promise<void> {
  const { folder, sections, lists, baseline, preset } = options;
  const repositories = repositoriesIn(folder, options);
  if (repositories.length === 0) throw new Error(`${folder} holds no <owner>+<repository> folder of the chosen owners`);
  const sorts = (Object.keys(SORTS) as Sort[]).filter(
    (sort) => sections.includes(sort) || sections.includes("derived"),
  );
  const choosers: Record<string, Chooser> = { "this build": supportedKinds };
  if (baseline && sorts.length > 0) choosers["the baseline"] = await baselineChooser(baseline, folder, repositories);
  const stops: JudgedStop[] = [];
  const cases: Case[] = [];
  const seen = new Set<string>();
  const files = { read: 0, unread: 0 };
  for (const name of repositories) {
    const projectAt = projectsWith({ ...DEFAULT_SETTINGS, preset });
    const { sessions, unread } = await readRepository(folder, name);
    files.read += sessions.length;
    files.unread += unread.length;
    for (const session of sessions) {
      const judged = await judgeStops(session, projectAt, seen);
      stops.push(...judged);
      cases.push(...deriveCases(session, judged, { choosers, sorts, projectAt }));
    }
  }
  console.log(`${stops.length} stops in ${files.read} sessions; ${files.unread} files are in no known format.`);
  console.log(`Repositories (${repositories.length}): ${repositories.join(", ").replaceAll("+", "/")}`);
  console.log(
    `Preset ${preset}. Intervals are Wilson's, at 95%, and take no account of a session's stops being alike.`,
  );
  if (sections.includes("blocks")) reportBlocks(stops, options.labelOf, lists.includes("blocks"));
  if (sections.includes("unknown")) reportUnknown(stops, lists.includes("unknowns"));
  reportDerived(cases, lists);
}

/** No file or setting of this machine plays a part. A project remembers the commands that it has resolved. */
function projectsWith(settings: Settings): ProjectAt {
  const projects = new Map<string, Project>();
  return (root) => {
    const project = projects.get(root) ?? { root, settings, files: NO_FILES };
    projects.set(root, project);
    return project;
  };
}
