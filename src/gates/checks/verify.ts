import { factsOf } from "../../evidence/facts/facts.ts";
import type { Finding } from "../../model/decision.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { clip, oneLine } from "../../util/text.ts";
import type { GateContext } from "../gate.ts";
import type { CheckHost, CheckRun } from "./check-run.ts";
import { isProvenByAgent, predatesTurn, reusableRun } from "./known.ts";
import { dueChecks, type Turn } from "./turn.ts";

interface CheckAttempt {
  check: ProjectCheck;
  /** Absent when no time was left for it. */
  run?: CheckRun;
}

/** For all checks and any wait together. The installed hook is given 1,800. */
const TOTAL_SECONDS = 1_500;
const SHOWN_CHARACTERS = 2_000;

/** Runs the checks that this turn's changes call for and nothing has proven, and journals them as evidence. */
export async function verifyTurn(agent: string, context: GateContext, host: CheckHost): Promise<Finding[]> {
  const { root, settings, files } = context;
  const live = await context.live?.();
  const start = host.turnStart();
  if (start?.tree !== undefined && live?.fingerprint() === start.tree) return [];
  const project = { root, settings, files, live };
  const readTurn = async (): Promise<Turn> => {
    const facts = factsOf(await context.record(), project, agent);
    return { facts, agent, at: start?.at ?? facts.turnStart, tree: start?.tree, isWatched: start !== undefined };
  };

  if (start === undefined && (await context.record()).prompt?.skipsProof) return [];
  const turn = await readTurn();
  const due = dueChecks(turn, host).filter(({ run }) => !isProvenByAgent(run, turn, live?.fingerprint(), host));
  if (due.length === 0) return [];
  const deadline = host.now() + TOTAL_SECONDS * 1000;
  const attempts: CheckAttempt[] =
    (await host.exclusively(deadline, () => attemptAll(due, turn, host, deadline))) ?? due.map((check) => ({ check }));

  // With the tree as the last check left it, so that one check's output does not make another's run stale.
  const tree = live?.fingerprint();
  for (const { check, run } of attempts) {
    if (run === undefined || run.status === "missing" || wasCutShort(run, check)) continue;
    const id = `${run.id}-${tree ?? ""}`;
    if (!turn.facts.entries.some((entry) => entry.id === id)) host.journal(id, run, tree);
  }
  const red = attempts.filter(({ run }) => run?.status !== "passed");
  if (red.length === 0) return [];
  const after = await readTurn();
  return red.flatMap((attempt) => findingsFor(attempt, after, host));
}

async function attemptAll(due: ProjectCheck[], turn: Turn, host: CheckHost, deadline: number): Promise<CheckAttempt[]> {
  const { live } = turn.facts.project;
  const attempts: CheckAttempt[] = [];
  // Whoever held the lock may have changed the tree.
  let tree = live?.fingerprint(true);
  for (const check of due) {
    let run = reusableRun(check.run, turn, tree, host);
    const seconds = Math.min(check.timeoutSeconds, Math.floor((deadline - host.now()) / 1000));
    if (run === undefined && seconds > 0) {
      const before = tree;
      const ending = await host.execute(check.run, seconds);
      tree = live?.fingerprint(true);
      const wrote = before === undefined ? host.modifiedSince(ending.startedAt) : (live?.changedSince(before) ?? []);
      run = { ...ending, before, after: tree, wrote };
      host.keep(run);
    }
    attempts.push({ check, run });
  }
  return attempts;
}

function wasCutShort({ status, seconds }: CheckRun, { timeoutSeconds }: ProjectCheck): boolean {
  return status === "timeout" && seconds < timeoutSeconds;
}

function findingsFor({ check, run }: CheckAttempt, turn: Turn, host: CheckHost): Finding[] {
  const name = `The project's check \`${maskSecrets(check.run)}\``;
  const warning = (text: string): Finding[] => [
    { gate: "checks", action: "warn", forAgent: "", forUser: oneLine(text) },
  ];
  if (run === undefined || wasCutShort(run, check))
    return warning(`${name} timed out or never began: all checks together get ${TOTAL_SECONDS} s.`);
  const output = run.output.trimEnd();
  if (run.status === "missing") {
    const cause = clip(output.split("\n").findLast((line) => /not found|ENOENT/.test(line)) ?? "not found", 200);
    return host.isUntold(`${name} missing`) ? warning(`${name} could not be run from the hook (${cause}).`) : [];
  }
  const ending = endingOf(run);
  if (predatesTurn(run, turn, host.pastRuns()))
    return warning(`${name} ${ending}. It was already failing before this turn, so the agent was not sent back.`);
  const forAgent = [
    `${name} ${ending}.`,
    output === "" ? "It printed nothing." : `Its output ends:\n\n${output.slice(-SHOWN_CHARACTERS)}\n`,
    "Find the cause, and fix it if it lies in your changes. Do not weaken, skip or remove the check or its tests.",
    "If it lies elsewhere or you cannot fix it, say plainly that this check fails, and why.",
  ].join("\n");
  return [{ gate: "checks", action: "block", forAgent, forUser: oneLine(`${name} is still red: it ${ending}.`) }];
}

function endingOf({ status, seconds, exitCode, signal }: CheckRun): string {
  if (status === "timeout") return `timed out after ${seconds} s and was stopped`;
  return exitCode === undefined ? `was ended by ${signal ?? "a signal"}` : `failed with exit code ${exitCode}`;
}
