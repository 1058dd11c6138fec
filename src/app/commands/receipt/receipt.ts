import { standingsOn } from "../../../gates/checks/standing.ts";
import { openHistory } from "../../../host/git/history.ts";
import { openWorkspace } from "../../../host/git/live.ts";
import { namesInStatus } from "../../../host/git/status.ts";
import { readCheckResults } from "../../../host/state/check-results.ts";
import type { Env } from "../../../model/env.ts";
import type { ProjectCheck } from "../../../model/settings.ts";
import type { Commit } from "../../../model/workspace.ts";
import { UsageError } from "../../../util/errors.ts";
import { normalisePath } from "../../../util/paths.ts";
import type { Receipt, ReceiptCheck } from "../../public/receipt.ts";
import { present } from "../../to-public/present.ts";
import { publishable } from "./publishable.ts";

export function headOf(root: string, env: Env): Commit {
  const head = openHistory(root, env)?.commitOf("HEAD");
  if (!head) throw new UsageError("a receipt belongs to a commit, and there is none here.");
  return head;
}

export function shownCheck(run: string, cwd: string | undefined, root: string): Pick<ReceiptCheck, "run" | "cwd"> {
  const folder = normalisePath(cwd ?? ".");
  return { run: publishable(run, root), cwd: folder === "." ? undefined : publishable(folder, root) };
}

/** `uncommitted` names the files in which the working tree differs, since a run there says nothing of HEAD. */
export function receiptOf(root: string, checks: ProjectCheck[], env: Env): { receipt: Receipt; uncommitted: string[] } {
  const head = headOf(root, env);
  const now = openWorkspace(root, env)?.fingerprint();
  const uncommitted = now === head.tree ? [] : namesInStatus(root, env);
  // With submodules or filters, a fingerprint is no commit's tree even while nothing is uncommitted.
  const trees = now && uncommitted?.length === 0 ? [head.tree, now] : [head.tree];
  const standings = standingsOn(trees, checks, readCheckResults(env, root));
  const lines = standings.map(({ command, cwd, listed, result }) =>
    present({
      ...shownCheck(command, cwd, root),
      listed,
      status: result?.status ?? ("not_run" as const),
      by: result?.by,
      at: result && Math.floor(result.at),
      seconds: result?.seconds || undefined,
      counts: result?.counts,
    }),
  );
  const ok = lines.length > 0 && lines.every(({ status }) => status === "passed");
  return {
    receipt: { commit: head.id, tree: head.tree, ok, checks: lines },
    uncommitted: uncommitted ?? [],
  };
}
