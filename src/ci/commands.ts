import { parseShell, quoteWords, splitWords } from "../tools/shell/index.ts";
import { resolvePath } from "../util/paths.ts";
import type { Step } from "./job.ts";

/** One command of a step, in the folder and with the variables that the lines before it left. */
export interface StepCommand extends Step {
  /** As `sh -c` must be given it to behave as it does in CI. */
  run: string;
}

const MAX_LINES = 300;
const MAX_CHARACTERS = 20_000;
const PLAIN_WORD = /(?:[\w@%+=:,./-]|'[^']*'|"[^"$`\\]*")+/.source;
const CHANGE_OF_FOLDER = new RegExp(`^cd (${PLAIN_WORD})$`);
const EXPORT = new RegExp(`^export (\\w+)=(${PLAIN_WORD})$`);
const STRICTNESS = /^set(?: -[euxv]*o (?:pipefail|errexit|nounset|xtrace)| -[euxv]+)+$/;
const ACTIVATION = /^(?:source|\.) \S*activate$/;
/** It changes the shell in a way that a check's settings cannot hold, so what follows must stay with it. */
const BINDS_THE_REST =
  /(?:^|[;&|{\n]|\b(?:then|else|do) )\s*(?:(?:cd|pushd|export|unset|set|shopt|source|\.|trap|alias|function|declare|eval|exit 0)(?:\s|;|$)|[\w-]+ ?\(\))/;
/** With it, uv would replace the person's virtual environment by one for CI's version of Python. */
const PYTHON_OF_UV =
  /\b(uv run(?: --[\w-]+(?:=\S+)?| --(?:group|extra|package) \S+)*) (?:--python|-p)[ =]["']?[\w.]+["']?(?= )/g;
const BASH_ONLY =
  /\n|\[\[|[<>]\(|<<<|&>|\|&|\$'|\{[^{}\s]*,|(?:^|[\s(])(?:source|pushd|pipefail|shopt|function)\s| == /;

/** Splits a step, so that an install on one line does not cost the check on the next. */
export function commandsOf(step: Step): StepCommand[] {
  if (step.script.length > MAX_CHARACTERS)
    return [commandOf(step.script.slice(0, MAX_CHARACTERS), { ...step, obstacle: "unseen" })];
  const statements = statementsOf(step.script);
  const commands: StepCommand[] = [];
  let now = step;
  for (const [index, statement] of statements.entries()) {
    const [, folder] = CHANGE_OF_FOLDER.exec(statement) ?? [];
    const [, name, value = ""] = EXPORT.exec(statement) ?? [];
    if (folder) now = { ...now, cwd: resolvePath(now.cwd, splitWords(folder).join("")) };
    else if (name) now = { ...now, env: { ...now.env, [name]: splitWords(value).join("") } };
    else if (STRICTNESS.test(statement)) now = { ...now, pipefail: now.pipefail || statement.includes("pipefail") };
    else if (ACTIVATION.test(statement)) now = { ...now, obstacle: now.obstacle ?? "ci-files" };
    else if (bindsTheRest(statement, statements[index + 1]))
      return [...commands, commandOf(statements.slice(index).join("\n"), now)];
    else commands.push(commandOf(statement, now));
  }
  return commands;
}

function bindsTheRest(statement: string, next = ""): boolean {
  if (BINDS_THE_REST.test(statement) || /\$\?|PIPESTATUS/.test(next)) return true;
  // A variable for one program ends with it.
  const isForOneProgram = new RegExp(`^(?:\\w+=(?:${PLAIN_WORD})? +)+[\\w./-]+(?: |$)`).test(statement);
  return /(?:^|[;\n])\s*\w+\+?=/.test(statement) && !isForOneProgram;
}

function commandOf(written: string, step: Step): StepCommand {
  const script = written.replace(PYTHON_OF_UV, "$1");
  const pipefail = step.pipefail && /[^|]\|[^|]/.test(script);
  const needsBash = pipefail || BASH_ONLY.test(script) || script.includes(";");
  const run = needsBash ? quoteWords(["bash", ...(pipefail ? ["-eo", "pipefail", "-c"] : ["-ec"]), script]) : script;
  return { ...step, script, run };
}

/** The shortest runs of lines that are whole commands. */
function statementsOf(script: string): string[] {
  const lines = script
    .replace(/( ?)\\\r?\n([ \t]*)/g, (_, before, after) => (before || after ? " " : ""))
    .split(/\r?\n/);
  if (lines.length > MAX_LINES || script.includes("<<")) return [script.trim()];
  const statements: string[] = [];
  let pending: string[] = [];
  for (const line of lines.filter((text) => !/^\s*(?:#|$)/.test(text))) {
    pending.push(line);
    const text = pending.join("\n").trim();
    if (/(?:&&|\|)$/.test(text) || !isWhole(text)) continue;
    statements.push(...linksOf(text));
    pending = [];
  }
  return pending.length > 0 ? [...statements, pending.join("\n")] : statements;
}

function linksOf(statement: string): string[] {
  const isChain = !/[|;'"`(){}#]|\btest |\[ /.test(statement);
  return isChain ? statement.split("&&").map((link) => link.trim()) : [statement];
}

function isWhole(text: string): boolean {
  return parseShell(text, "").parsed;
}
