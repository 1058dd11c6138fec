import type { Invocation } from "../../../model/invocation.ts";
import type { ProjectFiles } from "../../../model/workspace.ts";
import { basename, dirname, extname, isAbsolute, isInside, resolvePath } from "../../../util/paths.ts";
import { quoteWords } from "../../../util/words.ts";
import { only, type Task, taskOf, UNSEEN } from "../task.ts";

const EXTENSIONS = [".sh", ".bash", ".zsh"];
/** Shell scripts that only start a tool, which is better known by its name. */
const LAUNCHERS = ["gradlew", "mvnw", "sbt", "mill", "bazelw", "pants", "configure", "sail", "flutterw"];
const INSTALLED = ["/node_modules/", "/vendor/", "venv/", "/shims/"];
const MAX_LENGTH = 100_000;

export function shellScript({ path, args, cwd }: Invocation, files: ProjectFiles): Task | undefined {
  const file = resolvePath(cwd, path);
  const named = EXTENSIONS.includes(extname(file));
  if (!named && !mayBeProjectScript(path, file, cwd)) return undefined;
  const text = isAbsolute(file) ? files.read(file) : undefined;
  if (!named && (!text?.startsWith("#!") || isForeignScript(text))) return undefined;
  const readable = text !== undefined && text.length <= MAX_LENGTH && !isForeignScript(text);
  const plan = readable ? only(withParameters(text.replaceAll("\r\n", "\n"), file, args), cwd) : UNSEEN;
  return taskOf([basename(file, named ? extname(file) : "")], cwd, plan, args);
}

/** Whether a `#!` line names an interpreter that is not a shell. */
export function isForeignScript(text: string): boolean {
  const firstLine = text.trimStart().slice(0, 200).split("\n", 1)[0] ?? "";
  return firstLine.startsWith("#!") && !/[/ ](?:ba|z|da|k)?sh\b/.test(firstLine);
}

function mayBeProjectScript(path: string, file: string, cwd: string): boolean {
  if (!path.includes("/") || LAUNCHERS.includes(basename(file))) return false;
  if (INSTALLED.some((part) => file.includes(part))) return false;
  return !isAbsolute(path) || (cwd !== "" && isInside(cwd, file)) || !dirname(file).endsWith("bin");
}

function withParameters(script: string, file: string, args: string[]): string {
  const ownFolder = /\$\(dirname (?:-- )?"?\$(?:0|\{0\}|\{?BASH_SOURCE(?:\[0\])?\}?)"?\)/g;
  const text = script.replace(ownFolder, () => dirname(file));
  // In a function, or after `shift` or `set --`, the parameters are no longer the script's own.
  if (/\(\)|\bfunction |\bshift\b|\bset -- /.test(text)) return text;
  return text.replace(/"\$(?:[@*1-9]|\{[@*1-9]\})"|\$[@*]/g, (parameter) => {
    const position = Number(parameter.replace(/\D/g, ""));
    return quoteWords(position === 0 ? args : [args[position - 1] ?? ""]);
  });
}
