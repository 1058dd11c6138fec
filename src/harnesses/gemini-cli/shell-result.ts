import type { Result, StepBody } from "../../model/step.ts";
import { asArray, asLabel, asObject, asString } from "../../util/json.ts";

/** In the order in which they are found from the end. Older versions print every one, with `(none)` or 0. */
const FOOTER = ["Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: "];
const CUT = "Output too large. ";

/** The exit code is a line of text after the output, left out on success. `display` is the output alone. */
export function shellResult(text: string, display: unknown): Result {
  const head = text.slice(0, 600);
  const pid = /^Command (?:moved to background \(|is running in background\. )PID: (\d+)/.exec(head)?.[1];
  if (pid) return { status: "background", task: processTask(pid) };
  if (head.startsWith("Command was automatically cancelled")) return { status: "timeout", output: text };
  if (head.startsWith("Command was cancelled by user")) return { status: "interrupted", output: text };

  const { body, footer } = splitFooter(text, lastLineOf(display));
  const label = /(?:^|\n)Output: /.exec(body);
  // A model's summary of the output, or a placeholder for it, says nothing reliable.
  if (!label && footer.size === 0) return { status: "unknown" };
  const printed = body.slice(label ? label.index + label[0].length : 0).replace(/\nError: \(none\)$/, "");
  const shown: Partial<Result> = { output: printed === "(empty)" ? "" : printed };
  if (head.startsWith(CUT)) shown.lost = "middle";

  const [signal = "0", stated = "0"] = [footer.get("Signal: "), footer.get("Exit Code: ")];
  if (signal !== "0" && signal !== "(none)") return { status: "interrupted", ...shown };
  const exitCode = Number(stated);
  // Without any footer, the end may have been cut off with the exit code in it.
  if (footer.size === 0 || !Number.isInteger(exitCode)) return { status: "unknown", ...shown };
  return { status: exitCode === 0 ? "ok" : "failed", exitCode, ...shown };
}

export function processTask(pid: unknown): string {
  return `process ${asLabel(pid)}`;
}

/** The ends that `list_background_processes` shows. A command in it may span lines. */
export function listedEnds(text: string): StepBody[] {
  return `\n${text}`.split("\n- [PID ").flatMap((item): StepBody[] => {
    const pid = /^(\d+)\] EXITED: /.exec(item)?.[1];
    const [, code, signal] = /`(?: \(Exit Code: (-?\d+|null)\))?( \(Signal: \w+\))?$/.exec(item.slice(-60)) ?? [];
    if (pid === undefined) return [];
    const exitCode = code === undefined || code === "null" ? undefined : Number(code);
    const status = signal ? "interrupted" : exitCode === undefined ? "unknown" : exitCode === 0 ? "ok" : "failed";
    return [{ type: "result", id: processTask(pid), result: { status, exitCode } }];
  });
}

function splitFooter(text: string, lastPrinted: string | undefined): { body: string; footer: Map<string, string> } {
  const footer = new Map<string, string>();
  let body = text;
  for (const label of FOOTER) {
    const start = body.lastIndexOf("\n");
    const line = body.slice(start + 1);
    const rest = body.slice(0, Math.max(start, 0));
    if (start < 0 || !line.startsWith(label)) continue;
    // The command's own last line can look like the footer.
    const isOutput = footer.size > 0 && line === lastPrinted && !rest.includes(line, rest.length - line.length - 40);
    if (isOutput) break;
    footer.set(label, line.slice(label.length).trim());
    body = rest;
  }
  return { body, footer };
}

/** In a terminal, the display is a list of lines, each a list of styled pieces. */
function lastLineOf(display: unknown): string | undefined {
  const lines = asArray(display).map((line) => asArray(line).map((piece) => asString(asObject(piece).text) ?? ""));
  const text = (asString(display) ?? lines.map((pieces) => pieces.join("")).join("\n")).trimEnd();
  return text === "" ? undefined : text.slice(text.lastIndexOf("\n") + 1);
}
