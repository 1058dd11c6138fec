import type { ReceiptVerdict } from "../../public/receipt.ts";
import { receiptsIn } from "./markdown.ts";

const RENEW = "Run the checks on this commit, and put what `onus receipt` prints in the text.";

/** Judges the text's last receipt for the tree. `required` names the checks that it must hold. */
export function verifyReceipt(text: string, tree: string, required: string[]): ReceiptVerdict {
  const refusal = (reason: ReceiptVerdict["reason"], why: string) => {
    return { ok: false, tree, reason, message: `${why} ${RENEW}` };
  };
  const all = receiptsIn(text);
  const receipt = all.findLast((one) => one.tree === tree);
  if (all.length === 0) return refusal("no_receipt", "The text holds no receipt.");
  if (receipt === undefined)
    return refusal(
      "other_tree",
      `The receipt is for tree ${all.at(-1)?.tree}, and the checked-out commit has ${tree}.`,
    );
  const { total, checks } = receipt;
  const unpassed = checks.filter(({ passed }) => !passed).map(({ name }) => name);
  if (unpassed.length > 0) return refusal("not_passed", `By the receipt, these did not pass: ${unpassed.join(", ")}.`);
  if (total === 0) return refusal("not_passed", "By the receipt, no check ran.");
  if (checks.length !== total)
    return refusal("incomplete", `The receipt lists ${checks.length} of its ${total} checks.`);
  const lacking = required.filter((name) => !checks.some((check) => check.name === name));
  if (lacking.length > 0) return refusal("incomplete", `The receipt lacks the project's checks ${lacking.join(", ")}.`);
  const names = checks.map(({ name }) => name).join(", ");
  return {
    ok: true,
    tree,
    reason: null,
    message: `The receipt is for this commit's tree, and these passed: ${names}.`,
  };
}
