import type { CiOnly, Learned } from "../../../ci/learn.ts";
import { describeProblem, placeOf, REASONS } from "../../../ci/wording.ts";
import type { ProjectCheck } from "../../../model/settings.ts";
import { oneLine } from "../../../util/text.ts";
import type { InitReport } from "../../public/init.ts";
import { present } from "../../to-public/present.ts";
import { spelled } from "./proposals.ts";

export function checkLines(checks: ProjectCheck[]): string[] {
  if (checks.length === 0)
    return [`No checks are set. Add them as "checks": [{ "run": "make test" }], then run \`onus trust\`.`];
  const [atPush, atStop] = [checks.filter(({ at }) => at === "push"), checks.filter(({ at }) => at !== "push")];
  return [
    ...section("Approved these checks from CI. Onus runs them, as you, before a push:", atPush.map(spelled)),
    ...section("Approved these checks. Onus runs them, as you, when an agent has changed files:", atStop.map(spelled)),
  ];
}

export function ciLines({ ciOnly, problems }: Learned): string[] {
  return [
    ...section(
      "CI only. If you know one to be safe here, add it to the checks and run `onus trust`:",
      ciOnly.flatMap(ciOnlyLines),
    ),
    ...section("Could not be read, and was passed over:", problems.map(describeProblem).map(oneLine)),
  ];
}

export function ciJson(ci: Learned | undefined): Pick<InitReport, "ciOnly" | "ciProblems"> {
  return {
    ciOnly: (ci?.ciOnly ?? []).map(({ run, cwd, file, line, obstacle, cause }) =>
      present({ run, cwd, file, line, reason: obstacle, cause }),
    ),
    ciProblems: (ci?.problems ?? []).map(({ file, line, message }) => ({ file, line, message })),
  };
}

function ciOnlyLines(one: CiOnly): string[] {
  return [spelled(one), `    ${REASONS[one.obstacle]}${one.cause ? `: ${one.cause}` : ""} (${oneLine(placeOf(one))})`];
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
}
