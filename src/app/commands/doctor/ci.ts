import { learnFromCi } from "../../../ci/learn.ts";
import { describeProblem, placeOf } from "../../../ci/wording.ts";
import { diskFiles } from "../../../host/files/project-files.ts";
import { checkKey, type Settings } from "../../../model/settings.ts";
import { oneLine } from "../../../util/text.ts";
import { pushCheck, spelled } from "../init/proposals.ts";
import { type Diagnosis, warning } from "./report.ts";

/** A project without checks has not asked to follow its CI. */
export function ciProblems(root: string, settings: Settings): Diagnosis[] {
  if (settings.checks.length === 0) return [];
  const { checks, problems } = learnFromCi(root, diskFiles());
  // A person may have changed a check's variables to suit their machine.
  const known = new Set(settings.checks.map(({ run, cwd }) => checkKey({ run, cwd })));
  const gained = checks.filter(
    ({ run, cwd }) => !known.has(checkKey({ run, cwd })) && !settings.ci?.ignore.includes(run),
  );
  return [
    ...gained.map((check) =>
      warning(
        `CI has a check that Onus does not run: ${spelled(check)} (${oneLine(placeOf(check))})`,
        `Add ${JSON.stringify(pushCheck(check))} to "checks" and run: onus trust. Or list its command in "ci.ignore".`,
      ),
    ),
    ...problems.map((problem) =>
      warning(oneLine(describeProblem(problem)), "Mend that file. Until then, checks that it holds may be missed."),
    ),
  ];
}
