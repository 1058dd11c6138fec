import type { LineContext } from "./reader.ts";
import { mayOccurIn } from "./trigrams.ts";

/** Of a long line only the start and the end are matched, which bounds what any pattern can cost. */
const KEPT_START = 300;
const KEPT_END = 60;

/** What task runners put before each line of a child's output. */
const PREFIX =
  /^(?:\d+[:-](?!\d+:)|[\w@./-]+:[a-z][\w:.-]*:(?= |$)|[\w@./-]+ [a-z][\w:.-]*:(?= |$)|(?:➤ YN\d+: )?\[[\w@:./ -]+\]:?(?= |$)|[\w.-]+ +\|(?= |$)|#\d+ \d+\.\d+(?= )|[│┃]|([\w@./-]+:)(?= |$))/;

export interface OutputLine {
  /** Offset in the output. */
  at: number;
  /** The line as printed, then without its prefix if it has one. Lines of one lane share a prefix. */
  forms: { text: string; lane: string; context: LineContext }[];
}

/** Finds the lines of one output by keyword, so that the others are never looked at. */
export class Lines {
  /** False when no line holds the keyword. */
  readonly mayHold: (keyword: string) => boolean;
  private readonly output: string;
  private readonly known = new Map<number, OutputLine>();
  private readonly occurs = new Map<string, boolean>();

  constructor(output: string) {
    this.output = output.includes("@@ -") ? withoutDiffs(output) : output;
    this.mayHold = mayOccurIn(this.output);
  }

  holding(keyword: string): OutputLine[] {
    const lines: OutputLine[] = [];
    for (let hit = this.output.indexOf(keyword); hit >= 0; hit = this.output.indexOf(keyword, this.endOf(hit))) {
      const at = this.startOf(hit);
      if (hit - at > KEPT_START && this.endOf(hit) - hit > KEPT_END) continue;
      const line = this.known.get(at) ?? this.parse(at);
      this.known.set(at, line);
      lines.push(line);
    }
    return lines;
  }

  private parse(at: number): OutputLine {
    const raw = this.textAt(at);
    const forms = [this.form(at, raw, "")];
    const [prefix, bareName] = PREFIX.exec(raw) ?? [];
    // `name: ` is also how logs and assertions label a value, so it must be seen on a neighbour too.
    const shared = () => [-1, 1].some((step) => this.neighbour(at, step, "").startsWith(bareName ?? ""));
    if (prefix && (!bareName || shared())) forms.push(this.form(at, raw.slice(prefix.length), prefix));
    return { at, forms };
  }

  private form(at: number, text: string, prefix: string): OutputLine["forms"][number] {
    const context: LineContext = {
      indented: text.startsWith(prefix ? "  " : " ") || text.startsWith("\t"),
      previous: () => this.neighbour(at, -1, prefix),
      next: () => this.neighbour(at, 1, prefix),
      has: (wanted) => this.has(wanted),
    };
    const isLineNumber = prefix !== "" && !Number.isNaN(Number(prefix.slice(0, -1)));
    return { text: text.trim(), lane: isLineNumber ? "" : prefix, context };
  }

  private neighbour(from: number, step: number, prefix: string): string {
    let at = from;
    for (let tries = 0; tries < 3; tries++) {
      if (step < 0 && at === 0) break;
      at = step < 0 ? this.startOf(at - 1) : this.endOf(at) + 1;
      const raw = this.textAt(at);
      const text = (raw.startsWith(prefix) ? raw.slice(prefix.length) : raw).trim();
      if (text) return text;
    }
    return "";
  }

  private has(text: string): boolean {
    const found = this.occurs.get(text) ?? this.output.includes(text);
    this.occurs.set(text, found);
    return found;
  }

  private textAt(at: number): string {
    const end = this.endOf(at);
    if (end - at <= KEPT_START + KEPT_END) return this.output.slice(at, end);
    return this.output.slice(at, at + KEPT_START) + this.output.slice(end - KEPT_END, end);
  }

  private startOf(offset: number): number {
    return offset === 0 ? 0 : this.output.lastIndexOf("\n", offset - 1) + 1;
  }

  private endOf(offset: number): number {
    const end = this.output.indexOf("\n", offset);
    return end < 0 ? this.output.length : end;
  }
}

/** The unchanged lines of a diff differ from real output by one space only. */
function withoutDiffs(output: string): string {
  let remaining = 0;
  const outsideHunk = (line: string) => {
    if (line.startsWith("@@ -")) remaining = Number(/^@@ -\d+,(\d+) /.exec(line)?.[1] ?? 0);
    else if (remaining > 0 && (line.startsWith(" ") || line.startsWith("-"))) {
      remaining--;
      return false;
    } else if (line !== "" && !line.startsWith("+")) remaining = 0;
    return true;
  };
  return output.split("\n").filter(outsideHunk).join("\n");
}
