/** The first line of what `onus receipt` prints: how many checks it has, and its tree. */
export const RECEIPT_HEADING = /\*\*Onus receipt\*\*: \d+ of (\d+) checks? passed on tree `([0-9a-f]{40,64})`/;
/** One check: how it stands, and the rest of the line. */
export const RECEIPT_LINE = /^[\s>]*[-*+] \S{1,20} (passed|failed|not run): (.+)/;

/**
 * Blanks what a receipt says has passed, keeping every offset. Those are Onus's words, and the runs may be a person's
 * or another session's. `onus receipt verify` judges them.
 */
export function withoutReceipts(message: string): string {
  if (!message.includes("**Onus receipt**")) return message;
  let isInside = false;
  return message.replace(/[^\r\n]+/g, (line) => {
    const status = RECEIPT_LINE.exec(line)?.[1];
    const isHeading = RECEIPT_HEADING.test(line);
    isInside = isHeading || (isInside && (status !== undefined || !/[^\s>]/.test(line)));
    return isHeading || (isInside && status === "passed") ? " ".repeat(line.length) : line;
  });
}
