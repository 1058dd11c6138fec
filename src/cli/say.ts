import { printable } from "../model/text.ts";

export function say(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}
