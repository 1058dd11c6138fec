import type { Run } from "../../evidence/facts/runs.ts";
import { isNarrow } from "../../evidence/facts/scope.ts";
import type { Reason } from "../../model/verdict.ts";
import { quoteWords } from "../../tools/shell/index.ts";
import { projectCommands } from "../../tools/tasks/index.ts";
import { isAbsolute, relativeTo } from "../../util/paths.ts";
import { MASK, maskSecrets } from "../../util/secrets.ts";
import { shortLine } from "../../util/text.ts";
import type { Docket } from "./docket.ts";

export const MAX_SUGGESTED = 300;
const GIT_COMMANDS: Record<string, string> = {
  commit: "git status && git log -1",
  push: "git status -sb",
  ci: "gh pr checks",
};

/** The command that would settle a claim: the agent's own, else the project's. */
export function suggestCommand(docket: Docket, reason: Reason, cited: Run[]): string | undefined {
  return candidates(docket, reason, cited).find((command) => command !== undefined && isVerbatim(command));
}

/** A command that was masked or cut, or would be when shown, does something else than the one that it stands for. */
function isVerbatim(command: string): boolean {
  const shown = shortLine(maskSecrets(command), MAX_SUGGESTED);
  return shown === command && !command.includes(MASK) && !command.endsWith("…");
}

function candidates({ claim, facts }: Docket, reason: Reason, cited: Run[]): (string | undefined)[] {
  const { root, settings, files } = facts.project;
  const lookAtCi = facts.runs.findLast(({ kind }) => kind === "ci")?.part.invocation.text;
  if (claim.kind === "ci" && lookAtCi && reason !== "stale") return [lookAtCi, GIT_COMMANDS.ci];
  // Pushing or deploying is the person's decision, so we only ever suggest a look.
  if (claim.kind in GIT_COMMANDS || claim.kind === "deploy") return [GIT_COMMANDS[claim.kind]];
  const kind = claim.kind === "fixed" || claim.kind === "verified" ? (cited[0]?.kind ?? "tests") : claim.kind;
  const needsMore = ["partial_scope", "count_mismatch", "superseded_by_failure", "empty_run"].includes(reason);
  const isUseful = (run: Run) =>
    run.kind === kind &&
    !run.secondary &&
    run.part.invocation.program !== "git" &&
    run.part.invocation.program !== "" &&
    run.outcome.state !== "prints-only" &&
    !(needsMore && isNarrow(run));
  const own = cited.findLast(isUseful) ?? facts.runs.findLast(isUseful);
  const again = own && fromRoot(own, root).replace(/^timeout \S+ (?=\w)/, "");
  if (again && isVerbatim(again)) return [again];
  const projects: Record<string, string | undefined> =
    reason === "not_a_check" && !cited[0]?.part.invocation.shadowed ? {} : projectCommands(root, files);
  return [settings.claims[kind]?.offered, projects[kind], reason === "no_command" ? claim.command : undefined];
}

function fromRoot({ part: { invocation }, entry }: Run, root: string): string {
  const hasMoved =
    invocation.cwd !== entry.cwd && invocation.cwd !== root && isAbsolute(invocation.cwd) && !invocation.remote;
  return hasMoved && invocation.text.search(/ (?:-C|--prefix|--dir|--cwd|--directory)[ =]/) < 0
    ? `cd ${quoteWords([relativeTo(root, invocation.cwd)])} && ${invocation.text}`
    : invocation.text;
}
