import type { ProjectFiles } from "../model/workspace.ts";
import { quoteWords } from "../tools/shell/index.ts";
import { type Vetting, vet } from "../tools/vetting/vet.ts";
import { isInside, normalisePath, relativeTo, resolvePath } from "../util/paths.ts";
import { maskSecrets } from "../util/secrets.ts";
import { shortLine } from "../util/text.ts";
import { commandsOf, type StepCommand } from "./commands.ts";
import { obstacleInValues, plainEnvironment } from "./environment.ts";
import { githubJobs } from "./github/workflows.ts";
import { gitlabJobs } from "./gitlab/jobs.ts";
import { CI_SECRET, type Job, type Obstacle, type Problem, type Source } from "./job.ts";
import { CiReader } from "./reader.ts";

export interface CiCheck extends Source {
  run: string;
  cwd: string;
  env: Record<string, string>;
  when: string[];
  kinds: string[];
}

export interface CiOnly extends Source {
  /** Cut to one line: it is there to be recognised, not run. */
  run: string;
  cwd: string;
  obstacle: Obstacle;
  /** The command within it that is the obstacle. */
  cause?: string;
}

export interface Learned {
  /** In CI's order, so that a build comes before the tests that need it. */
  checks: CiCheck[];
  ciOnly: CiOnly[];
  problems: Problem[];
}

interface Vetted extends StepCommand, Vetting {}

const SHOWN_CHARACTERS = 100;
const PASSES_VALUES_ON = /GITHUB_ENV|\.env\b/;

/** The checks that guard a push or a pull request: those that may run on a person's machine, and those that may not. */
export function learnFromCi(folder: string, files: ProjectFiles): Learned {
  const reader = new CiReader(normalisePath(folder), files);
  const found = [...githubJobs(reader), ...gitlabJobs(reader)].flatMap((job) => checksOf(job, reader));
  const checks = new Map<string, CiCheck>();
  const ciOnly = new Map<string, CiOnly>();
  for (const one of found) {
    const key = `${one.cwd}\0${one.run}`;
    if (!("obstacle" in one)) checks.set(key, joined(checks.get(key), one));
    else if (!ciOnly.has(key)) ciOnly.set(key, one);
  }
  const leftOut = [...ciOnly].filter(([key]) => !checks.has(key)).map(([, one]) => one);
  return { checks: [...checks.values()], ciOnly: leftOut, problems: reader.problems };
}

/** A command that several jobs run is one check: the plainest of them, for the files of all. */
function joined(known: CiCheck | undefined, other: CiCheck): CiCheck {
  if (known === undefined) return other;
  const plainest = Object.keys(other.env).length < Object.keys(known.env).length ? other : known;
  if (known.when.join() === other.when.join()) return plainest;
  const canJoin = [known, other].every(({ when }) => when.length > 0 && !when.some((glob) => glob.startsWith("!")));
  return { ...plainest, when: canJoin ? [...new Set([...known.when, ...other.when])] : [] };
}

function checksOf({ steps, when }: Job, reader: CiReader): (CiCheck | CiOnly)[] {
  const commands = steps.flatMap(commandsOf).map((command) => vetted(command, reader));
  return commands.flatMap((command, index): (CiCheck | CiOnly)[] => {
    const { source, run, script, cwd, env, kinds, hazards } = command;
    const isCheck = command.seemsCheck || command.obstacle === "action" || failsOnDrift(command);
    if (!isCheck) return [];
    const obstacle = obstacleOf(command, reader) ?? obstacleInJob(commands, index);
    if (obstacle === undefined) return kinds.length > 0 ? [{ ...source, run, cwd, env, when, kinds }] : [];
    const cause = hazards.find(({ hazard }) => hazard === obstacle)?.command;
    const isInner = cause !== undefined && !cause.includes(run) && shown(cause) !== shown(script);
    return [{ ...source, run: shown(script), cwd, obstacle, ...(isInner && { cause: shown(cause) }) }];
  });
}

function vetted(command: StepCommand, { root, files }: CiReader): Vetted {
  const env = plainEnvironment(command.env, command.script);
  const exports = Object.entries(env).map(([name, value]) => `export ${name}=${quoteWords([value])}\n`);
  const folder = resolvePath(root, command.cwd);
  const vetting = vet(`${exports.join("")}${command.run}`, folder, root, files);
  return { ...command, ...vetting, env, cwd: relativeTo(root, folder) };
}

function obstacleOf(command: Vetted, { root, files }: CiReader): Obstacle | undefined {
  const { obstacle, env, script, hazards, cwd } = command;
  const folder = resolvePath(root, cwd);
  if (obstacle === "action" || obstacle === "shell") return obstacle;
  const hazard = hazards[0]?.hazard;
  const inValues = obstacleInValues(env, script);
  if (hazard && hazard !== "unseen" && inValues === undefined) return hazard;
  const isMissing = !isInside(root, folder) || !files.exists(folder);
  return obstacle ?? inValues ?? (isMissing ? "ci-files" : hazard);
}

function obstacleInJob(commands: Vetted[], index: number): Obstacle | undefined {
  const command = commands[index];
  // A comparison with the commit proves something only after a rewrite, and a build that it follows is that rewrite.
  const isCompared = command?.kinds.includes("build") && commands.slice(index + 1).some(failsOnDrift);
  if (isCompared || (command && failsOnDrift(command))) return "rewrites";
  if (!command?.kinds.includes("tests")) return undefined;
  const earlier = commands.slice(0, index);
  if (earlier.some(({ script }) => script.includes(CI_SECRET) && PASSES_VALUES_ON.test(script))) return "secret";
  const hasService = earlier.some(({ hazards }) => hazards.some(({ hazard }) => hazard === "service"));
  return hasService || Object.entries(command.env).some(namesServer) ? "service" : undefined;
}

function namesServer([name, value]: [string, string]): boolean {
  return /^https?:\/\//.test(value) && !/INDEX|REGISTRY|PROXY|MIRROR/i.test(name);
}

function failsOnDrift({ looksForDrift, script }: Vetted): boolean {
  return looksForDrift && !/^git (?:status|diff)$/.test(script);
}

function shown(command: string): string {
  return shortLine(maskSecrets(command), SHOWN_CHARACTERS);
}
