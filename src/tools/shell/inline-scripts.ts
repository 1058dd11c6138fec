import type { Write } from "../../model/invocation.ts";
import { readOptions } from "../../util/options.ts";
import { isListed } from "../../util/tables.ts";
import { isPython } from "./unwrap.ts";

const MAX_WRITES = 50;

/** What a Python, Node or Ruby script given on the line visibly writes. Paths are as written. */
export function inlineScriptWrites(program: string, args: readonly string[], input: string | undefined): Write[] {
  const code = inlineCode(program, args, input);
  if (code === undefined || !/write|open|append|unlink|remove/.test(code)) return [];
  const names = new Map<string, string | undefined>();
  const writes = new Map<string, Write>();
  for (const match of code.matchAll(statements())) {
    const { name, value, loop, opened, receiver, argument, removed } = match.groups ?? {};
    if (name !== undefined) names.set(name, literalPath(value ?? "", names));
    else if (loop !== undefined) names.set(loop, undefined);
    else if (writes.size < MAX_WRITES) {
      const path = literalPath(opened ?? receiver ?? argument ?? removed ?? "", names);
      const how = removed === undefined ? "text" : "delete";
      writes.set(path ?? ".", path === undefined ? { path: ".", how: "tree", uncertain: true } : { path, how });
    }
  }
  return [...writes.values()];
}

export function inlineCode(program: string, args: readonly string[], input: string | undefined): string | undefined {
  const flags = isPython(program) ? "-c" : isListed("node bun tsx ruby", program) ? "-e --eval -p --print" : undefined;
  if (flags === undefined) return undefined;
  const { values, operands } = readOptions(args, flags, 0);
  return values(flags)[0] ?? ((operands[0] ?? "-") === "-" ? input : undefined);
}

/** Assignments and writing calls, in one pass so that a name holds its latest value. Every repeat is bounded. */
function statements(): RegExp {
  const operand = String.raw`(?:[^,()\n]|\([^()\n]{0,200}\)){1,200}`;
  return new RegExp(
    [
      String.raw`\b(?<name>\w{1,60}) ?= ?(?=(?<value>[^\n;]{1,240}))`,
      String.raw`\bfor \(?(?:const |let )?(?<loop>\w{1,60})`,
      String.raw`\bopen\((?<opened>${operand}), ?(?:mode ?= ?)?["'](?:[wax]|r\+)[bt+]{0,2}["']`,
      String.raw`(?<receiver>\bPath\([^()\n]{1,200}\)|\b\w{1,60}|\))\.(?:write_(?:text|bytes)\(|open\(["'][wa])`,
      String.raw`\b(?:(?:write|append)File(?:Sync)?|(?:File|Bun|IO)\.write)\((?<argument>${operand})`,
      String.raw`\b(?:os\.(?:remove|unlink)|unlinkSync|File\.delete)\((?<removed>${operand})`,
    ].join("|"),
    "g",
  );
}

function literalPath(expression: string, names: Map<string, string | undefined>): string | undefined {
  const trimmed = expression.trim();
  const inner = /^(?:pathlib\.)?Path\((.*)\)$/.exec(trimmed)?.[1] ?? trimmed;
  return /^r?(["'`])([^"'`{]+)\1$/.exec(inner)?.[2] ?? names.get(inner);
}
