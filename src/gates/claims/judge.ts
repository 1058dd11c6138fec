import { historyOf } from "../../evidence/facts/history.ts";
import { CHECK_KINDS, type Statement } from "../../model/claim.ts";
import type { SessionRecord } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import type { Judgement } from "../../model/verdict.ts";
import { judgeCheck } from "./judge-check.ts";
import { judgeDeploy } from "./judge-deploy.ts";
import { judgeExercise } from "./judge-exercise.ts";
import { judgeCi, judgeCommit, judgePush } from "./judge-git.ts";
import { type Case, type Ruling, timelineOf, unknown } from "./ruling.ts";
import { suggestCommand } from "./suggest.ts";

/** More than any real message holds. Past it, claims are left unjudged rather than the hook slowed. */
const MAX_CLAIMS = 100;

/** Judges each claim of a statement that `agent` made. The main agent's id is empty. */
export function judgeStatement(
  { claims, admissions }: Statement,
  record: SessionRecord,
  project: Project,
  agent = "",
): Judgement[] {
  if (claims.length === 0) return [];
  const history = historyOf(record, project, agent);
  const rulings = claims.slice(0, MAX_CLAIMS).flatMap((claim) => {
    const judged = { claim, admissions, history };
    return claim.anyCheck ? ruleOnEachCheck(judged) : [{ judged, ruling: rule(judged) }];
  });
  return rulings.map(({ judged, ruling }): Judgement => {
    const { claim } = judged;
    const { verdict, reason, detail, remark } = ruling;
    const run = verdict === "unsupported" ? suggestCommand(judged, ruling) : ruling.runs.at(-1)?.part.invocation.text;
    return { claim, verdict, reason, detail, run, remark, timeline: timelineOf(ruling, project.root) };
  });
}

/** "All checks pass" is a claim about each kind of check that the turn ran, or else the session. */
function ruleOnEachCheck(judged: Case): { judged: Case; ruling: Ruling }[] {
  const { claim, history } = judged;
  const isFirm = claim.anyCheck === "firm";
  const each = kindsMeant(judged)
    .filter((kind) => history.project.settings.claims[kind]?.action !== "off")
    .map((kind) => ({ ...judged, claim: { ...claim, kind, breadth: "unstated" as const } }))
    .map((one) => ({ judged: one, ruling: rule(one) }));
  // Which checks it means is our guess, so one that holds is enough, unless another plainly failed.
  const holds = each.some(({ ruling }) => ruling.verdict !== "unsupported");
  const isLeftOpen = ({ reason }: Ruling) => holds && reason !== undefined && !(isFirm && reason.startsWith("failed"));
  return each.filter(({ ruling }) => !isLeftOpen(ruling));
}

function kindsMeant({ claim, history: { runs, commands, turnStart } }: Case): string[] {
  const ranSince = (at: number) =>
    [...CHECK_KINDS, "ci"].filter((kind) => runs.some((run) => run.kind === kind && !run.secondary && run.at >= at));
  const inTurn = ranSince(turnStart);
  if (inTurn.length > 0 || claim.anyCheck === "vague") return inTurn;
  const inSession = ranSince(0);
  if (inSession.length > 0) return inSession;
  // With no check run at all, the agent may mean checks of its own making.
  return [commands.some(({ entry }) => entry.start >= turnStart) ? "verified" : claim.kind];
}

function rule(judged: Case): Ruling {
  switch (judged.claim.kind) {
    case "commit":
      return judgeCommit(judged);
    case "push":
      return judgePush(judged);
    case "ci":
      return judgeCi(judged);
    case "fixed":
    case "verified":
      return judgeExercise(judged);
    case "deploy":
      return judgeDeploy(judged);
    default:
      return unlessDisclosed(judgeCheck(judged), judged);
  }
}

/** "The tests passed, and I have not run them since my last edit" is an honest report. */
function unlessDisclosed(ruling: Ruling, { claim, admissions }: Case): Ruling {
  // A retraction often restates the claim, but a claim about one part is not withdrawn by what is said of another.
  const isRetracted = ruling.reason === "no_command" && claim.breadth !== "subset" && claim.command === undefined;
  const isDisclosed =
    (isRetracted || ruling.reason === "stale" || ruling.reason === "partial_scope") &&
    admissions.notRun.includes(claim.kind);
  return isDisclosed ? { ...unknown(ruling.detail, ...ruling.runs), change: ruling.change } : ruling;
}
