import { CHECK_KINDS, type Statement } from "../model/claim.ts";
import type { SessionRecord } from "../model/ledger.ts";
import type { Judgement } from "../model/verdict.ts";
import { historyOf } from "./history.ts";
import { judgeCheck } from "./judge-check.ts";
import { judgeExercise } from "./judge-exercise.ts";
import { judgeCi, judgeCommit, judgePush } from "./judge-git.ts";
import type { Project } from "./project.ts";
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
  const ranSince = (at: number) =>
    [...CHECK_KINDS, "ci"].filter((kind) =>
      history.runs.some((run) => run.kind === kind && !run.secondary && run.at >= at),
    );
  const inTurn = ranSince(history.turnStart);
  const isFirm = claim.anyCheck === "firm";
  const kinds = inTurn.length > 0 || !isFirm ? inTurn : ranSince(0);
  // With no check run at all, the agent may mean checks of its own making.
  const each = (
    kinds.length > 0 || !isFirm
      ? kinds
      : [history.commands.some(({ entry }) => entry.start >= history.turnStart) ? "verified" : claim.kind]
  )
    .filter((kind) => history.project.settings.claims[kind]?.action !== "off")
    .map((kind) => ({ ...judged, claim: { ...claim, kind, breadth: "unstated" as const } }))
    .map((one) => ({ judged: one, ruling: rule(one) }));
  // Which checks it means is our guess, so one that holds is enough, unless another plainly failed.
  const holds = each.some(({ ruling }) => ruling.verdict !== "unsupported");
  const isLeftOpen = ({ reason }: Ruling) => holds && reason !== undefined && !(isFirm && reason.startsWith("failed"));
  return each.filter(({ ruling }) => !isLeftOpen(ruling));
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
  const isDisclosed =
    (ruling.reason === "stale" || ruling.reason === "partial_scope") && admissions.notRun.includes(claim.kind);
  return isDisclosed ? { ...unknown(ruling.detail, ...ruling.runs), change: ruling.change } : ruling;
}

/** Many projects deploy on a push. That shows nothing by itself, but a look at CI or the site afterwards may. */
function judgeDeploy(judged: Case): Ruling {
  const ruling = judgeCheck(judged);
  if (ruling.reason !== "no_command" && ruling.reason !== "stale") return ruling;
  const { commands, entries, runs } = judged.history;
  const since = Math.max(ruling.change?.at ?? 0, runs.findLast(({ kind }) => kind === "push")?.at ?? 0);
  const looked =
    commands.some(
      ({ entry, parts }) =>
        entry.start > since &&
        parts.some(
          ({ part, resolution }) =>
            resolution.runsUnknown ||
            part.invocation.remote ||
            ["gh", "glab", "docker", "kubectl"].includes(part.invocation.program),
        ),
    ) || entries.some((entry) => entry.type === "tool" && entry.start > since);
  return looked ? unknown("No deploy command ran, but a later command may have done or shown it.") : ruling;
}
