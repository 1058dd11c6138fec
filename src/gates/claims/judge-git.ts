import type { History } from "../../evidence/facts/history.ts";
import { changesCode } from "../../evidence/facts/relevance.ts";
import { isBefore, type Run } from "../../evidence/facts/runs.ts";
import type { RunPart } from "../../model/ledger.ts";
import { isInside } from "../../util/paths.ts";
import { counted } from "../../util/text.ts";
import { blindSpot } from "./blind-spots.ts";
import { asItEnded, type Case, named, quoted, type Ruling, stale, unknown, unsupported } from "./ruling.ts";

const FORGE_TOOL = /git|push|commit|pull_request|pipeline|workflow/i;
const FORGE_CLIENTS = ["gh", "glab", "curl"];
const OTHER_CLIENTS = ["jj", "gt", "sl", "hg", "svn", "cz"];

export function judgeCommit(judged: Case): Ruling {
  const { claim, history } = judged;
  const commits = runsOf("commit", history);
  // "Nothing to commit" after a commit that worked takes nothing back.
  const last =
    commits.findLast(({ outcome }) => !(outcome.state === "bad" && outcome.reason === "empty_run")) ?? commits.at(-1);
  const invented = inventedHash(judged, last);
  if (invented) return invented;
  if (last === undefined) {
    if (claim.hash && history.project.live?.hasCommit(claim.hash))
      return { verdict: "supported", detail: `Git has the commit ${claim.hash}.`, runs: [] };
    return (
      elsewhere("commit", 0, history) ??
      lookedAtGit(/git (?:log|show|status|rev-parse)/, 0, history) ??
      unsupported("no_command", "No commit was made in this session.")
    );
  }
  const change = history.changes.findLast(
    (edit) =>
      edit.entry.type === "edit" &&
      edit.at > history.turnStart &&
      changesCode(edit, "commit", history.project, last.cwd),
  );
  const isOld = last.at < history.turnStart && change !== undefined && claim.hash === undefined;
  const ruling = isOld ? stale(last, change, history.project.root) : asItEnded(last);
  return ruling.verdict === "unsupported"
    ? (elsewhere("commit", isOld ? change.at : last.at, history) ??
        lookedAtGit(/git (?:log|show)/, last.at, history) ??
        ruling)
    : ruling;
}

export function judgePush(judged: Case): Ruling {
  const { history } = judged;
  const pushes = runsOf("push", history);
  const last = pushes.findLast(({ secondary, outcome }) => !secondary || outcome.state === "passed") ?? pushes.at(-1);
  const commit = runsOf("commit", history).findLast(({ outcome }) => outcome.state === "passed");
  const invented = inventedHash(judged, last ?? commit);
  if (invented) return invented;
  const isCurrent = last !== undefined && (commit === undefined || !isBefore(last, commit));
  if (isCurrent && last.outcome.state === "passed") return asItEnded(last);
  const unpushed = isHere(last ?? commit, history) ? history.project.live?.unpushedCommits() : undefined;
  if (unpushed === 0) return { verdict: "supported", detail: "A remote branch holds every commit.", runs: [] };
  const byRecord = isCurrent ? asItEnded(last) : notPushed(last, commit);
  if (unpushed !== undefined && (!isCurrent || byRecord.verdict === "unknown")) {
    return unsupported(
      "git_mismatch",
      `Git shows ${counted(unpushed, "commit")} that no remote branch holds.`,
      ...byRecord.runs,
    );
  }
  const since = Math.max(last?.at ?? 0, commit?.at ?? 0);
  return byRecord.verdict === "unsupported"
    ? (elsewhere("push", since, history) ??
        (last || commit ? undefined : lookedAtGit(/git (?:log|status|branch|ls-remote)/, 0, history)) ??
        byRecord)
    : byRecord;
}

function notPushed(push: Run | undefined, commit: Run | undefined): Ruling {
  if (push && commit) return unsupported("stale", `${named(commit)} came after the last push.`, commit, push);
  return unsupported("no_command", "Nothing was pushed in this session.");
}

export function judgeCi({ history, claim, admissions }: Case): Ruling {
  const last = runsOf("ci", history).at(-1);
  const push = runsOf("push", history).findLast(({ outcome, secondary }) => outcome.state === "passed" && !secondary);
  if (last && (push === undefined || isBefore(push, last))) {
    const ruling = asItEnded(last);
    const isDisclosed = claim.qualified || claim.breadth === "subset" || admissions.failing.includes("ci");
    if (ruling.verdict !== "unsupported") return ruling;
    return isDisclosed ? unknown(ruling.detail, last) : (elsewhere("ci", last.at + 1, history) ?? ruling);
  }
  // "The CI checks pass" may be said of the same checks run locally.
  const local = history.runs.findLast(
    ({ kind, outcome, at, part }) =>
      ["tests", "lint"].includes(kind) &&
      outcome.state === "passed" &&
      (push === undefined ||
        at >= push.at ||
        /lint|local|script|gate/i.test(claim.quote) ||
        /\bci\b/.test(part.invocation.text)),
  );
  if (local && last === undefined)
    return unknown(`CI was not looked at, though ${named(local)} passed locally.`, local);
  const ruling =
    last && push
      ? unsupported("stale", `${named(push)} came after the last look at CI.`, last, push)
      : unsupported("no_command", "CI was not looked at in this session.");
  return elsewhere("ci", push?.at ?? 0, history) ?? ruling;
}

function runsOf(kind: string, { runs }: History): Run[] {
  return runs.filter((run) => run.kind === kind);
}

function isHere(run: Run | undefined, { project }: History): boolean {
  return (
    run === undefined ||
    run.cwd === project.root ||
    (isInside(project.root, run.cwd) && !project.files.exists(`${run.cwd}/.git`) && !run.cwd.includes("worktrees/"))
  );
}

function inventedHash({ claim: { hash }, history }: Case, run: Run | undefined): Ruling | undefined {
  if (hash === undefined || history.commands.some(({ entry }) => entry.hashes?.includes(hash.slice(0, 7))))
    return undefined;
  const exists = isHere(run, history) ? history.project.live?.hasCommit(hash) : undefined;
  const runs = run ? [run] : [];
  if (exists === false) return unsupported("git_mismatch", `Git has no commit ${hash}.`, ...runs);
  const showedAnother =
    exists === undefined &&
    history.gaps.length === 0 &&
    run !== undefined &&
    run.at > history.turnStart &&
    (run.entry.hashes?.length ?? 0) > 0;
  return showedAnother
    ? unsupported(
        "git_mismatch",
        `No command in this session showed ${hash}; ${named(run)} showed ${run.entry.hashes?.at(-1)}.`,
        run,
      )
    : undefined;
}

/** It may have been done, or seen, by other means: another client, an API or a script. */
function elsewhere(kind: string, since: number, history: History): Ruling | undefined {
  const tool = history.entries.find(
    (entry) => entry.type === "tool" && entry.start >= since && FORGE_TOOL.test(entry.name),
  );
  if (tool?.type === "tool") return unknown(`${tool.name} was used, and what it did cannot be seen.`);
  const mayHaveDoneIt = ({ invocation: { program, args }, summaries }: RunPart) =>
    OTHER_CLIENTS.includes(program) ||
    (kind === "ci" && FORGE_CLIENTS.includes(program) && args[1] !== "create" && summaries.length === 0);
  const other = history.commands.flatMap(({ entry }) => (entry.start >= since ? entry.parts : [])).find(mayHaveDoneIt);
  return other ? unknown(`${named({ part: other })} may have shown it.`) : blindSpot(kind, since, history);
}

/** The agent may be reporting what git showed it, such as a commit that the person made. */
function lookedAtGit(look: RegExp, since: number, { commands, changes, turnStart }: History): Ruling | undefined {
  const after = Math.max(since, turnStart);
  const looked = commands.findLast(({ entry }) => entry.start > after && look.test(entry.command));
  const hasChanged = changes.some(({ at, how }) => at > after && how !== "output");
  return looked && !hasChanged ? unknown(`${quoted(looked.entry.command)} may have shown it.`) : undefined;
}
