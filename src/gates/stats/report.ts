import { type Fence, type Line, scanMarkdown } from "../../claims/markdown.ts";
import type { Finding } from "../../model/decision.ts";
import { clip, printable } from "../../util/text.ts";

type Fields = Map<string, string>;

const FENCE_NAMES = ["wiki-stats", "onus-stats"];
const PLAIN_FENCES = ["", "text", "txt", "yaml", "yml"];
const FENCE_AFTER_PROSE = /([a-z][:.]) ?(```(?:wiki|onus)-stats[ \r]{0,8}\n)(?! {0,8}>)/gi;
const COUNTS = ["found", "processed", "dropped"];
const MAX_ERRORS = 40;
const CONTRACT =
  "A stats block gives agent, found, processed and dropped, with found = processed + dropped, and dropped_reason when anything was dropped. Count again and report what you left out; do not adjust a number to fit.";

export function statsFindings(written: string, isRequired: boolean): Finding[] {
  const message = written.replace(FENCE_AFTER_PROSE, "$1\n$2");
  const { lines, fences } = scanMarkdown(message);
  const blocks = fences.filter(({ info, quoted }) => !quoted && FENCE_NAMES.includes(info.toLowerCase()));
  const errors = blocks.flatMap(({ body }, index) => {
    const fields = blockFields(body);
    const found = [...(fields.has("agent") ? [] : ["agent is missing"]), ...funnelErrors(fields)];
    return found.map((error) => (blocks.length > 1 ? `block ${index + 1}: ${error}` : error));
  });
  if (isRequired && blocks.length === 0) errors.push("this agent must end its report with a fenced onus-stats block");
  const warnings = sectionsOf(message, lines, fences)
    .filter((fields) => COUNTS.filter((key) => fields.has(key)).length >= 2)
    .flatMap(funnelErrors);
  const findings: Finding[] = [];
  if (errors.length > 0) {
    const listed = capped(errors).map((error) => `- ${error}`);
    const forAgent = ["Onus: the stats in your report are not valid.", ...listed, CONTRACT].join("\n");
    findings.push({ gate: "stats", action: "block", forAgent, forUser: `Invalid stats: ${inOneLine(errors)}` });
  }
  if (warnings.length > 0) {
    const forUser = `The Stats section is not valid: ${inOneLine(warnings)}`;
    findings.push({ gate: "stats", action: "warn", forAgent: "", forUser });
  }
  return findings;
}

function funnelErrors(fields: Fields): string[] {
  const errors: string[] = [];
  const [found, processed, dropped] = COUNTS.map((key) => {
    const value = fields.get(key);
    if (value !== undefined && /^\+?\d{1,100}$/.test(value)) return BigInt(value);
    if (value === undefined) errors.push(`${key} is missing`);
    else if (/^-\d+$/.test(value)) errors.push(`${key} must not be negative, but is ${clip(value, 40)}`);
    else errors.push(`${key} must be a whole number, not "${printable(clip(value, 40))}"`);
    return undefined;
  });
  if (found !== undefined && processed !== undefined && dropped !== undefined && found !== processed + dropped) {
    errors.push(
      `found (${found}) must equal processed (${processed}) + dropped (${dropped}), which is ${processed + dropped}`,
    );
  }
  const isUnexplained = /^(?:<[^<>]*>|\{\{[^{}]*\}\})?$/.test(fields.get("dropped_reason") ?? "");
  if (dropped && isUnexplained) errors.push(`dropped_reason is missing, though dropped is ${dropped}`);
  return errors;
}

/** A repeated key keeps its last value, and an empty value is none. */
function blockFields(body: string): Fields {
  const fields: Fields = new Map();
  for (const line of body.split("\n")) {
    const colon = line.indexOf(":");
    const value = line.slice(colon + 1).trim();
    if (colon > 0 && !["", '""', "''"].includes(value)) fields.set(line.slice(0, colon).trim().toLowerCase(), value);
  }
  return fields;
}

function sectionsOf(message: string, lines: Line[], fences: Fence[]): Fields[] {
  const sections: Fields[] = [];
  let current: Fields | undefined;
  const fenced = fences
    .filter(({ info, quoted }) => !quoted && PLAIN_FENCES.includes(info.toLowerCase()))
    .map(({ span: [start, end] }) => ({ role: "code", start, end }));
  for (const { role, start, end } of [...lines, ...fenced].sort((a, b) => a.start - b.start)) {
    const text = message.slice(start, end).replace(/[*`]/g, "");
    if (role === "heading") {
      current = /^stats:?$/i.test(text) ? new Map() : undefined;
      if (current) sections.push(current);
    } else if (current && role !== "quote") for (const line of text.split("\n")) addProseFields(line, current);
  }
  return sections;
}

/** Prose is looser than a block: `- Found: 1,200 files`, a table row, or several fields on one line. */
function addProseFields(text: string, fields: Fields): void {
  const pieces = text.split(/(?:^|[,;|·(]) {0,8}(found|processed|dropped[_ ]reason|dropped|reason) {0,40}[:|=]/i);
  for (let index = 1; index < pieces.length; index += 2) {
    const name = (pieces[index] ?? "").toLowerCase();
    const value = (pieces[index + 1] ?? "").replaceAll("|", " ").trim();
    const count = /^-?\d{1,30}(?:,\d{3}){0,9}(?:\.\d{1,9})?/.exec(value)?.[0].replaceAll(",", "");
    if (value === "") continue;
    if (name.endsWith("reason")) fields.set("dropped_reason", value);
    else fields.set(name, count ?? value);
  }
}

function capped(errors: string[]): string[] {
  return errors.length > MAX_ERRORS
    ? [...errors.slice(0, MAX_ERRORS), `and ${errors.length - MAX_ERRORS} more`]
    : errors;
}

function inOneLine(errors: string[]): string {
  return `${clip(capped(errors).join("; "), 400)}.`;
}
