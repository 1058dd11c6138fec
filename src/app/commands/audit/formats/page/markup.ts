import { printable } from "../../../../../util/text.ts";

/** Text that `html` has built, and that is therefore not escaped again. */
export class Markup {
  readonly text: string;
  constructor(text: string) {
    this.text = text;
  }
}

export type Interpolated = Markup | string | number | false | null | undefined | Interpolated[];

/** The only way by which a session's text reaches the page. */
export function html(parts: TemplateStringsArray, ...values: Interpolated[]): Markup {
  return new Markup(parts.map((part, index) => part + escaped(values[index])).join(""));
}

/** A sentence in which backticks mark code. */
export function withCode(sentence: string): Interpolated {
  return sentence.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}

function escaped(value: Interpolated): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(escaped).join("");
  if (value === false || value === null || value === undefined) return "";
  return printable(String(value)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
