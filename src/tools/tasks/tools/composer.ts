import { movedTo, parseArguments, withArguments } from "../arguments.ts";
import { findIn, jsonOf, stringsOf, valueAt } from "../lookup.ts";
import { planOf, type TaskRunner, type TaskStep, taskOf } from "../task.ts";

const BUILT_IN =
  "audit bump check-platform-reqs clear-cache config create-project depends diagnose dump-autoload dumpautoload exec " +
  "global help i info init install licenses list outdated r reinstall remove require search self-update show status u update validate why";

export const composer: TaskRunner = (args, from, files) => {
  const parsed = parseArguments(args, "-d --working-dir --timeout");
  const explicit = parsed.words[0] === "run" || parsed.words[0] === "run-script";
  const [name, ...forwarded] = [...parsed.words.slice(explicit ? 1 : 0), ...parsed.rest];
  if (name === undefined || (!explicit && BUILT_IN.split(" ").includes(name))) return undefined;
  const cwd = movedTo(from, parsed.values("-d --working-dir"));
  const scripts = jsonOf(findIn(cwd, ["composer.json"], files)?.text).scripts;
  const stepOf = (line: string, extra: string[]): TaskStep => {
    if (line.startsWith("@putenv ") || line.endsWith("::disableProcessTimeout")) return { command: "", cwd };
    if (/^[\w\\]+::\w+$/.test(line)) return "unknown";
    const text = line.replace(/^@(?=php |composer )/, "").replace(/^@/, "composer run-script ");
    const separator = line.startsWith("@") && text.startsWith("composer run-script ") && extra.length > 0 ? ["--"] : [];
    return { command: withArguments(text, [...separator, ...extra]), cwd };
  };
  const lines = stringsOf(valueAt(scripts, name));
  const plan = planOf([name], () => (lines.length > 0 ? lines.map((line) => stepOf(line, forwarded)) : undefined));
  return taskOf([name], cwd, plan, forwarded);
};
