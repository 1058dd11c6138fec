import { RECEIPT_HEADING, RECEIPT_LINE } from "../../../claims/receipt-lines.ts";
import { counted } from "../../../util/text.ts";
import type { Receipt, ReceiptCheck } from "../../public/receipt.ts";

/** A receipt as it stands in someone's text. */
export interface WrittenReceipt {
  tree: string;
  /** How many checks its heading says that it has. */
  total: number;
  /** `name` is what `nameOf` gives. */
  checks: { name: string; passed: boolean }[];
}

const STATUSES = { passed: "✅ passed", failed: "❌ failed", not_run: "⬜ not run" };
const RUNNERS = { agent: "by the agent", onus: "by Onus", person: "with onus verify" };

/** Times are UTC: its readers are elsewhere, and a time zone tells where its author is. */
export function asMarkdown({ commit, tree, checks }: Receipt): string {
  const passed = checks.filter(({ status }) => status === "passed").length;
  const heading = `**Onus receipt**: ${passed} of ${counted(checks.length, "check")} passed on tree \`${tree}\` (commit ${commit.slice(0, 7)})`;
  const lines = checks.map((check) => `- ${STATUSES[check.status]}: ${nameOf(check)}${particularsOf(check)}`);
  return [heading, "", ...(lines.length > 0 ? lines : ["No check is known to have run on it."])].join("\n");
}

export function nameOf({ run, cwd }: Pick<ReceiptCheck, "run" | "cwd">): string {
  return cwd === undefined ? code(run) : `${code(run)} in ${code(cwd)}`;
}

/** Reads what reviewers see, so that no hidden copy can say otherwise. */
export function receiptsIn(text: string): WrittenReceipt[] {
  const receipts: WrittenReceipt[] = [];
  let open: WrittenReceipt | undefined;
  for (const line of text.split(/\r\n|[\r\n]/)) {
    const [, total, tree] = RECEIPT_HEADING.exec(line) ?? [];
    const [, status, rest] = RECEIPT_LINE.exec(line) ?? [];
    if (open && rest)
      open.checks.push({ name: rest.split(/(?<=`) \((?=[^`]*$)/)[0]?.trim() ?? "", passed: status === "passed" });
    else if (tree) {
      open = { tree, total: Number(total), checks: [] };
      receipts.push(open);
    } else if (/[^\s>]/.test(line)) open = undefined;
  }
  return receipts;
}

function particularsOf({ by, at, seconds, counts }: ReceiptCheck): string {
  if (by === undefined || at === undefined) return "";
  const tallies = Object.entries(counts ?? {}).flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []));
  const took = seconds === undefined ? [] : [`${seconds.toFixed(1)} s`];
  const when = new Date(at).toISOString().slice(0, 16).replace("T", " ");
  return ` (${[...tallies, ...took, `run ${RUNNERS[by]} at ${when} UTC`].join(", ")})`;
}

function code(text: string): string {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text}\``;
}
