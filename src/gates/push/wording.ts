import type { Finding } from "../../model/decision.ts";
import type { Project } from "../../model/project.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { oneLine, shortLine } from "../../util/text.ts";
import { wasCutShort } from "../checks/check-run.ts";
import { causeOf, endingOf, KEEP_THE_CHECK, nameOf, tailOf, warning } from "../checks/wording.ts";
import type { Departure } from "./departure.ts";
import type { Inspection } from "./inspect.ts";

const MAX_FILES = 5;

export function denial({ name }: Departure, failed: Inspection[]): Finding {
  const forAgent = [
    `\`${name}\` was held back, and nothing in this command line ran.`,
    ...failed.flatMap(({ check, run }) =>
      run ? [`The project's check ${nameOf(check)} ${endingOf(run)}.`, tailOf(run)] : [],
    ),
    KEEP_THE_CHECK,
    "Commit the fix before you try again.",
    "If the cause lies elsewhere, or the work must go out as it is, repeat the command: it will go through. Then say plainly that this check fails.",
  ].join("\n");
  const forUser = oneLine(`Before \`${name}\`, ${names(failed.map(({ check }) => check))} failed.`);
  return { gate: "push", action: "block", forAgent, forUser };
}

export function letThrough({ name }: Departure, red: ProjectCheck[]): Finding {
  return warning("push", `\`${name}\` was repeated and goes through, although ${names(red)} failed on what it sends.`);
}

export function unchecked({ name }: Departure, why: string): Finding {
  return warning("push", `\`${name}\` goes ahead unchecked: ${shortLine(maskSecrets(why), 200)}.`);
}

/** For a check that is not green, and yet holds nothing back. */
export function noteOn({ check, run, state }: Inspection, project: Project): Finding | undefined {
  const tell = (text: string) =>
    warning("push", `The project's check ${nameOf(check)} ${text}, so it holds nothing back.`);
  if (state === "old") return tell("was already failing without these changes");
  if (state === "uncertain") return tell("fails here, but uncommitted changes may be the cause");
  if (state !== "unfinished") return undefined;
  if (run?.status === "missing") return tell(`could not be run from the hook (${causeOf(run, check, project)})`);
  return tell(
    run && !wasCutShort(run, check) ? endingOf(run) : "needs more time than this hook has (see `onus doctor`)",
  );
}

export function leftOutNotes({ name }: Departure, files: string[]): Finding[] {
  if (files.length === 0) return [];
  const more = files.length > MAX_FILES ? ` and ${files.length - MAX_FILES} more` : "";
  const listed =
    files
      .slice(0, MAX_FILES)
      .map((file) => shortLine(file, 120))
      .join(", ") + more;
  const forAgent = `Your changes to ${listed} are not committed, so they are missing from what \`${name}\` sends.`;
  return [
    warning(
      "push",
      `The agent's changes to ${listed} are not committed, so they are missing from what \`${name}\` sends.`,
    ),
    { gate: "push", action: "advise", forAgent, forUser: "" },
  ];
}

function names(checks: ProjectCheck[]): string {
  return checks.map(nameOf).join(" and ");
}
