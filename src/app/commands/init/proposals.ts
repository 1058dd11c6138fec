import { type CiCheck, type CiOnly, type Learned, learnFromCi } from "../../../ci/learn.ts";
import { placeOf } from "../../../ci/wording.ts";
import { diskFiles } from "../../../host/files/project-files.ts";
import { DEFAULT_CHECK_SECONDS, type ProjectCheck } from "../../../model/settings.ts";
import { quoteWords } from "../../../tools/shell/index.ts";
import { type Vetting, vet } from "../../../tools/vetting/vet.ts";
import { normalisePath } from "../../../util/paths.ts";
import { detectCommands } from "./plan.ts";
import type { ProjectCommand } from "./texts.ts";

export interface Proposal {
  check: ProjectCheck;
  /** Its kind, or its place in a CI file. */
  origin: string;
  /** Taken when nobody is asked. */
  isDefault: boolean;
}

export interface Survey {
  commands: ProjectCommand[];
  proposals: Proposal[];
  ci: Learned;
}

/** CI's checks, for a push. The project's usual commands, for a stop, are the default only where CI gives none. */
export function survey(root: string): Survey {
  const commands = detectCommands(root);
  const files = diskFiles();
  const folder = normalisePath(root);
  const ci = learnFromCi(folder, files);
  const usual = commands
    .filter(({ run }, index) => commands.findIndex((other) => other.run === run) === index)
    .filter(({ run }) => !isRuledOut(run, vet(run, folder, folder, files), ci))
    .map(({ label, run }) => ({
      check: { run, when: ["**", "!*.md"], timeoutSeconds: DEFAULT_CHECK_SECONDS },
      origin: label,
      isDefault: ci.checks.length === 0,
    }));
  const learned = ci.checks.map((check) => ({ check: pushCheck(check), origin: placeOf(check), isDefault: true }));
  return { commands, proposals: [...learned, ...usual], ci };
}

/** What was left out of CI's checks must not come back under another name. */
function isRuledOut(run: string, { hazards, kinds }: Vetting, { checks, ciOnly }: Learned): boolean {
  const isSame = (one: CiCheck | CiOnly) => one.run === run && one.cwd === ".";
  if (checks.length + ciOnly.length === 0 || checks.some(isSame)) return false;
  const needsMore = ciOnly.some(({ obstacle }) => obstacle === "service" || obstacle === "secret");
  return (
    ciOnly.some(isSame) ||
    hazards.some(({ hazard }) => hazard !== "unseen") ||
    (needsMore && (kinds.includes("tests") || hazards.length > 0))
  );
}

export function pushCheck({ run, when, cwd, env }: CiCheck): ProjectCheck {
  return {
    run,
    when,
    timeoutSeconds: DEFAULT_CHECK_SECONDS,
    at: "push",
    ...(cwd !== "." && { cwd }),
    ...(Object.keys(env).length > 0 && { env }),
  };
}

/** As a person would type it at the project's root, on one line. */
export function spelled({ run, cwd, env = {} }: Pick<ProjectCheck, "run" | "cwd" | "env">): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${quoteWords([value])} `);
  const folder = cwd === undefined || cwd === "." ? "" : `cd ${quoteWords([cwd])} && `;
  return `${folder}${variables.join("")}${run}`.replace(/\r?\n|\r/g, "\\n");
}
