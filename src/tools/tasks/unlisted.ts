import type { Invocation } from "../../model/invocation.ts";
import type { ProjectFiles } from "../../model/workspace.ts";
import { isListed } from "../../util/tables.ts";
import { expandTask } from "./expand-task.ts";
import { expand, indexOutside, UNKNOWN } from "./tools/make-variables.ts";
import { readMakefile } from "./tools/makefile.ts";

/** Places where other runners' files start commands that a task's plan does not hold. */
const HIDDEN_COMMANDS: [programs: string, pattern: RegExp][] = [
  ["just", /^(?:export +)?[\w-]+ *:=.*(?:`|shell\()/m],
  ["task go-task", /(?:^|[{\s-])(?:sh|status|preconditions|defer):/m],
  ["mise", /^\[(?:tools|hooks)\]|exec\(/m],
];

/** What a task runner may run besides the task's own commands: while it reads its file, or in a branch that we passed over. */
export function unlistedCommands(invocation: Invocation, cwd: string, files: ProjectFiles): string[] {
  const { program } = invocation;
  const texts: string[] = [];
  const read = (path: string) => {
    const text = files.read(path);
    if (text !== undefined) texts.push(text);
    return text;
  };
  expandTask(invocation, { ...files, read });
  if (isListed("make gmake", program)) {
    const makefile = readMakefile(texts[0] ?? "", cwd, new Map(), files);
    return texts.flatMap(unlistedInMakefile).map((command) => expand(command, makefile));
  }
  const pattern = HIDDEN_COMMANDS.find(([programs]) => isListed(programs, program))?.[1];
  return texts.some((text) => pattern?.test(text)) ? [UNKNOWN] : [];
}

function unlistedInMakefile(text: string): string[] {
  const commands: string[] = [];
  let conditionals = 0;
  for (const line of text.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    const code = line.trim();
    if (/^if(?:n?eq|n?def)\b/.test(code)) conditionals++;
    else if (code.startsWith("endif")) conditionals--;
    if (code.startsWith("#")) continue;
    if (line.startsWith("\t") && !/^(?:if|[\w.]+ *[:?+!]?=\s)/.test(code)) {
      if (conditionals > 0) commands.push(code.replace(/^[@+-]+/, ""));
      continue;
    }
    commands.push(...(/^[\w.]+ *!=(.*)/.exec(code)?.slice(1) ?? []));
    for (const call of code.matchAll(/\$[({]shell\s/g)) {
      const start = call.index + call[0].length;
      commands.push(code.slice(start, indexOutside(code, ")}", start)));
    }
  }
  return commands;
}
