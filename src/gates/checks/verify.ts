import { readStatement } from "../../claims/index.ts";
import { resultOn } from "../../model/check-result.ts";
import type { Finding } from "../../model/decision.ts";
import type { HookEvent, StopEvent } from "../../model/event.ts";
import { oneLine } from "../../util/text.ts";
import { statementOf } from "../claims/gate.ts";
import type { GateContext } from "../gate.ts";
import { type CheckAttempt, journalAll, runCheck, TOTAL_SECONDS } from "./attempt.ts";
import { isImmaterial } from "./baseline.ts";
import { type CheckHost, wasCutShort } from "./check-run.ts";
import { isProvenByAgent, predatesTurn, reusableRun } from "./known.ts";
import { admitsFailure, type ClaimOnChecks, claimsOnChecks, isRefuted, wantsRun } from "./reply.ts";
import { noteAgentResults } from "./results.ts";
import { dueChecks, readTurn, type Turn } from "./turn.ts";
import { causeOf, endingOf, FAILED_BEFORE, KEEP_THE_CHECK, nameOf, tailOf, warning } from "./wording.ts";

interface Due extends CheckAttempt {
  /** The turn changed its files, a push went without it, or it would only settle a claim. */
  why: "changed" | "pushed" | "claimed";
  /** A claim stands accused, which only a run in this session's record can answer. */
  needsRun: boolean;
}

type Stop = Pick<StopEvent, "message"> & Pick<HookEvent, "agent">;

/** Runs the checks that this turn calls for and nothing has proven, and journals them as evidence. */
export async function verifyTurn(stop: Stop, context: GateContext, host: CheckHost): Promise<Finding[]> {
  if (host.turnStart() === undefined && (await context.record()).prompt?.skipsProof) return [];
  const { settings } = context;
  const { message = "", agent } = stop;
  const turn = await readTurn(agent?.id ?? "", context, host);
  const statement = statementOf(message, agent?.type, settings);
  const readClaims = async () => (statement ? claimsOnChecks(statement, await context.record(), turn) : []);
  noteAgentResults(turn, host);
  const due = await whatIsDue(await readClaims(), turn, host);
  if (due.length === 0) return [];
  const deadline = host.now() + TOTAL_SECONDS * 1000;
  const attempts = (await host.exclusively(deadline, () => attemptAll(due, turn, host, deadline))) ?? due;
  // A check for a push may be too slow for a stop, and that refutes nothing.
  journalAll(
    attempts.filter(({ check, run }) => check.at !== "push" || run?.status !== "timeout"),
    turn,
    host,
  );

  const red = attempts.filter(({ run }) => run?.status !== "passed");
  if (red.length === 0) return [];
  const refuting = (await readClaims()).flatMap(({ judgement, checks }) =>
    isRefuted(judgement, settings) ? checks : [],
  );
  return red.flatMap((attempt) => findingFor(attempt, refuting.includes(attempt.check), message, turn, host) ?? []);
}

async function whatIsDue(claims: ClaimOnChecks[], turn: Turn, host: CheckHost): Promise<Due[]> {
  const { settings, live } = turn.facts.project;
  const doubted = claims.filter(({ judgement }) => wantsRun(judgement, settings));
  const changed = dueChecks(turn, host);
  const due: Due[] = [];
  for (const check of settings.checks) {
    const wentWithout = check.at === "push" && (await host.takePostponed(check)) && isPushed(turn, host);
    const settles = doubted.filter(({ checks }) => checks.includes(check));
    if (!changed.includes(check) && !wentWithout && settles.length === 0) continue;
    const why = changed.includes(check) ? "changed" : wentWithout ? "pushed" : "claimed";
    const needsRun = settles.some(({ judgement }) => judgement.verdict === "unsupported");
    if (needsRun || !isProvenByAgent(check, turn, live?.fingerprint(), host)) due.push({ check, why, needsRun });
  }
  return due;
}

/** Whether the files here are those on the remote. */
function isPushed({ facts }: Turn, { history }: CheckHost): boolean {
  const tree = facts.project.live?.fingerprint();
  const base = history?.base("any");
  return Boolean(tree && base && history?.differences(tree, base.id)?.every(isImmaterial));
}

async function attemptAll(due: Due[], turn: Turn, host: CheckHost, deadline: number): Promise<Due[]> {
  const { project } = turn.facts;
  const attempts: Due[] = [];
  // Whoever held the lock may have changed the tree.
  project.live?.fingerprint(true);
  for (const one of due) {
    const tree = project.live?.fingerprint();
    const reusable = reusableRun(one.check, turn, tree, host);
    const passedElsewhere = tree !== undefined && resultOn([tree], one.check, host.results())?.status === "passed";
    if (!reusable && !one.needsRun && passedElsewhere) continue;
    attempts.push({ ...one, run: reusable ?? (await runCheck(one.check, deadline, project, host)) });
  }
  return attempts;
}

function findingFor(
  { check, run, why }: Due,
  refutesClaim: boolean,
  message: string,
  turn: Turn,
  host: CheckHost,
): Finding | undefined {
  const { project } = turn.facts;
  const name = `The project's check ${nameOf(check)}`;
  const tell = (text: string) => warning("checks", `${name} ${text}`);
  if (run === undefined || wasCutShort(run, check))
    return tell(`timed out or never began: all checks together get ${TOTAL_SECONDS} s.`);
  if (run.status === "missing") {
    const isNews = host.isUntold(`${name} missing`);
    return isNews ? tell(`could not be run from the hook (${causeOf(run, check, project)}).`) : undefined;
  }
  const ending = `${endingOf(run)}${why === "pushed" ? " on what was pushed" : ""}`;
  if (predatesTurn(check, run, turn, host))
    return tell(`${ending}. ${FAILED_BEFORE}, so the agent was not sent back for it.`);
  if ((why === "claimed" && !refutesClaim) || (check.at === "push" && run.status === "timeout"))
    return tell(`${ending}.`);
  if (!refutesClaim && admitsFailure(readStatement(message), check, project))
    return tell(`${ending}, and the agent says that it fails.`);
  const forAgent = [
    `${name} ${ending}.`,
    tailOf(run),
    KEEP_THE_CHECK,
    "If it lies elsewhere, is meant to fail for now, or you cannot fix it, say plainly that this check fails, and why.",
  ].join("\n");
  return { gate: "checks", action: "block", forAgent, forUser: oneLine(`${name} is still red: it ${ending}.`) };
}
