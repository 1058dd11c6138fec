const QUIET_MS = 1500;
const TERMINAL_MS = 100;
const LOG_MS = 10_000;

/** Says how far a long run has come, on stderr: on one line in a terminal, and now and then in a log. */
export function progressLine(): { show(stage: string, done: number, total: number): void; clear(): void } {
  const { stderr } = process;
  let due = Date.now() + QUIET_MS;
  let width = 0;
  return {
    show(stage, done, total) {
      if (Date.now() < due) return;
      due = Date.now() + (stderr.isTTY ? TERMINAL_MS : LOG_MS);
      const text = `${stage} sessions: file ${done + 1} of ${total}`;
      stderr.write(stderr.isTTY ? `\r${text.padEnd(width)}` : `${text}\n`);
      width = Math.max(width, text.length);
    },
    clear() {
      if (stderr.isTTY && width > 0) stderr.write(`\r${" ".repeat(width)}\r`);
    },
  };
}
