const MAX_COMMANDS = 40;
const MAX_LINE_LENGTH = 2000;
const ESCAPE = "\u001b";

/** After `+ `, only these are taken for a `set -x` trace: diffs and installers start lines that way too. */
const TRACED =
  "npm npx pnpm yarn bun bunx deno node tsc eslint jest vitest biome python python3 pytest uv poetry ruff mypy tox go " +
  "golangci-lint cargo make just mvn gradle dotnet bundle rspec composer php mix swift cmake ctest";

/** Each has a cheap test first, so that most outputs compile no pattern at all. */
const ECHOES: [hint: string, pattern: RegExp][] = [
  ["$ ", /^(?:\[[^\]]{1,80}\] |\S{1,120} [\w:.-]{1,80})?\$ (.+)/],
  ["task: [", /^task: \[[^\]]{1,120}\] (.+)/],
  [": commands", /^[\w.-]{1,80}: commands(?:_pre|_post)?\[\d+\][^>]{0,200}> (.+)/],
  // nox also reports in sentences, which a full stop gives away.
  ["nox > ", /^nox > (.+)(?<![a-z]\.)$/],
  ["Poe => ", /^Poe => (.+)/],
  ["Task ", /^Task [\w:-]{1,80} (deno .+)/],
];

/** The commands that task runners print before running them, each once. */
export function echoedCommands(output: string): string[] {
  const hints = ["> ", "+ ", ESCAPE, ...ECHOES.map(([hint]) => hint)];
  if (!hints.some((hint) => output.includes(hint))) return [];
  const commands = new Set<string>();
  const isDiff = output.includes("\n@@ ") || output.includes("- Expected");
  const recent = new Map<string, [string, string]>();
  let fenced = false;
  for (const raw of output.split("\n")) {
    if (commands.size >= MAX_COMMANDS) break;
    if (raw.length > MAX_LINE_LENGTH) continue;
    const line = withoutColour(raw).trimEnd();
    if (line.startsWith("```")) fenced = !fenced;
    if (fenced) continue;
    // Parallel runners interleave their tasks' lines, each behind a label.
    const label = labelOf(line);
    const text = line.slice(label.length).replace(" ", label ? "" : " ");
    const [earlier, previous] = recent.get(label) ?? ["", ""];
    const command =
      afterHeader(text, previous, earlier) ?? prompted(text) ?? prompted(line) ?? (isDiff ? undefined : traced(text));
    if (command && looksLikeCommand(command)) commands.add(command.trim());
    recent.set(label, [previous, text]);
  }
  return [...commands];
}

function withoutColour(line: string): string {
  if (!line.includes(ESCAPE)) return line;
  return line
    .split(ESCAPE)
    .map((part, at) => (at === 0 ? part : part.replace(/^\[[\d;?]*[A-Za-z]/, "")))
    .join("");
}

/** `web:test:` from turbo, `packages/web test:` from pnpm, `[0]` from concurrently. */
function labelOf(line: string): string {
  if (!line.includes(":") && !line.startsWith("[")) return "";
  return /^(?:\[[^\]]{1,80}\]|[\w@/.-]{1,80}(?:[: ][\w:.-]{1,80})?:)(?= |$)/.exec(line)?.[0] ?? "";
}

/** npm and pnpm print `> name@1.0.0 script` and then `> command`. nx leaves a blank line between the two. */
function afterHeader(line: string, previous: string, earlier: string): string | undefined {
  if (!line.startsWith("> ")) return undefined;
  const isHeader = (text: string) => /^> (?:@?[^\s@]*@\S* \S+(?: (?:\/|[A-Z]:\\).*)?|nx run \S+.*)$/.test(text);
  if (isHeader(line)) return undefined;
  const nameless = earlier === "" && /^> [a-z][\w:.-]*$/.test(previous);
  const underNx = previous === "" && earlier.startsWith("> nx run ");
  return nameless || underNx || isHeader(previous) ? line.slice(2) : undefined;
}

function prompted(line: string): string | undefined {
  for (const [hint, pattern] of ECHOES) {
    const command = line.includes(hint) ? pattern.exec(line)?.[1] : undefined;
    if (command) return command;
  }
  return undefined;
}

function traced(line: string): string | undefined {
  if (!line.startsWith("+")) return undefined;
  const [, command, program = "", operand = ""] = /^\+{1,3} ((\S+) ?(\S*).*)/.exec(line) ?? [];
  const known = program.startsWith("./") || TRACED.split(" ").includes(program);
  // `+ vitest 3.0.0` is an installer's report.
  return known && !/^(?:[v^~(]?\d|=)/.test(operand) ? command : undefined;
}

function looksLikeCommand(command: string): boolean {
  return /^(?:[a-z_./("[]|[A-Z_][A-Z\d_]*=)/.test(command);
}
