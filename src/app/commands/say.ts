import { printable } from "../../util/text.ts";

export function say(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}
