import type { Commit, Difference, History } from "../../model/workspace.ts";
import type { HandOver } from "../../tools/hand-overs.ts";
import type { Prelude, UncommittedFile } from "./prelude.ts";

/** What a hand-over of HEAD will send, beside the working tree in which checks run. */
export interface Cargo {
  /** What the other side has already. Absent before a first push. */
  base?: Commit;
  /** Names of the files that it changes. Absent: any may be new. */
  changed?: string[];
  /** The tree that it sends, unless that has yet to be committed. */
  tree?: string;
  /** Files that are not sent as they are on disk. */
  leftOut: Difference[];
}

/** `undefined` when git cannot tell. */
export function cargoOf(
  kind: HandOver["kind"],
  prelude: Prelude,
  fingerprint: string,
  history: History,
): Cargo | undefined {
  const head = history.commitOf("HEAD");
  const uncommitted = head && history.differences(fingerprint, head.id);
  const unstaged = prelude.commits.length > 0 ? history.differences(fingerprint) : [];
  if (!head || !uncommitted || !unstaged) return undefined;
  const states = new Map<string, UncommittedFile["state"]>(
    unstaged.map(({ name, isNew }) => [name, isNew ? "untracked" : "unstaged"]),
  );
  const isSent = ({ name }: Difference) =>
    prelude.commits.some((takes) => takes({ name, state: states.get(name) ?? "staged" }));
  const base = (kind === "request" ? history.base("default") : undefined) ?? history.base("any");
  const committed = base && history.changedBetween(base.id, head.id);
  return {
    base,
    changed: committed && [...committed, ...uncommitted.filter(isSent).map(({ name }) => name)],
    tree: prelude.commits.length === 0 ? head.tree : undefined,
    leftOut: uncommitted.filter((difference) => !isSent(difference)),
  };
}
