import type { Hazard } from "../../../model/hazard.ts";
import type { Invocation } from "../../../model/invocation.ts";
import { isListed } from "../../../util/tables.ts";
import { gitCommand } from "../../shell/git.ts";
import { isProjectPath } from "../../shell/programs.ts";
import { checksOf, recognise, rewritesOf } from "../commands.ts";
import { INSTALLED } from "./command.ts";
import { FORMATTERS, GENERATORS, INSTALLERS, REQUESTS } from "./programs.ts";

/** What they write shows in the invocation's `writes`. */
const UTILITIES =
  "cd pushd popd export unset set shopt local readonly shift read exit return break continue true false : test [ echo " +
  "printf cat head tail ls pwd find grep egrep fgrep rg cut tr sort wc tee diff cmp jq which type command printenv " +
  "date uname basename dirname realpath readlink seq expr mktemp nproc mkdir rm rimraf cp sed awk xargs";
const COMPARERS = "test [ grep egrep diff cmp exit false";
const GIT_READS = "diff status ls-files rev-parse rev-list describe log show grep";

/** Checks that no runner reads: they compare generated files or formatting, and write nothing. */
const READ_ONLY_CHECKS = [
  /^go mod (?:tidy\b.* --?diff\b|verify$)/,
  /^go fix\b.* -diff\b/,
  /^golangci-lint fmt\b.* (?:-d|--diff)\b/,
  /^(?:uv|pdm) lock\b.* --(?:check|locked)\b/,
  /^poetry check\b/,
  /^cargo doc\b(?!.* --open)/,
  /^sqlc diff\b/,
  /^buf lint\b/,
  /^dprint check\b/,
  /^(?:black|isort)\b.* --diff\b/,
];
const READ_ONLY = /^go (?:list|version|env(?!.* -[wu]\b))\b|^(?:gofmt|gofumpt|goimports)\b|^coverage report\b/;

const BY_PROGRAM: [Hazard, string][] = [
  [
    "service",
    `docker podman docker-compose kind minikube k3d service systemctl redis-server pg_ctl mongod ${REQUESTS}`,
  ],
  ["service", "playwright cypress"],
  ["installs", `${INSTALLERS} brew rustup tox nox`],
  ["rewrites", `${GENERATORS} pre-commit pre_commit prek phpcbf`],
  ["deploys", "codecov coveralls goveralls goreleaser semantic-release"],
];
const DOWNLOADERS = "curl wget";
/** One call of these may hold several goals, and a runner knows it as a check if it knows one of them. */
const SEVERAL_GOALS = "mvn mvnw mvnd gradle gradlew sbt sbtn";
const NAMES_A_TARGET = "ninja meson cmake";
const PROJECT_LAUNCHERS = "gradlew mvnw manage.py artisan";

const BY_WORD: [Hazard, string][] = [
  ["deploys", "deploy publish upload push sonar sonarqube record scan"],
  ["installs", "install uninstall download sync"],
  ["rewrites", "fix write update apply autocorrect correct bless accept overwrite inplace place tidy generate regen"],
  ["service", "connected"],
  ["waits", "watch serve ui looponfail fuzz"],
];
/** Options whose names do not say that they change the project's files. pytest empties its base folder. */
const REWRITING_OPTION = /(?:^| )(?:-mod[= ]mod\b|--basetemp\b|--inline-snapshot[= ](?!disable|report|short-report))/;
const BY_SHORT_OPTION: [Hazard, option: string, programs: string][] = [
  ["rewrites", "-u", "jest vitest ava bun"],
  ["rewrites", "-w", "codespell typos shfmt"],
  ["rewrites", "-i", "yapf autopep8 autoflake docformatter clang-format"],
  ["waits", "-w", "tsc tsgo vue-tsc vitest mocha ava rollup webpack ruff"],
];

/** Launchers are taken off an invocation, so these are looked for in the text of the line. */
const BY_LAUNCHER: [Hazard, RegExp][] = [
  ["privileged", /\b(?:sudo|doas) /],
  ["secret", /\b(?:dotenvx?|env-cmd|doppler|infisical|aws-vault|op run) /],
  ["installs", /\b(?:uvx|pnpx|dlx|pipx|nix|nix-shell|hatch|pixi|uv tool|mise (?:x|exec)|rustup run|volta run) /],
  [
    "installs",
    /\buv run .{0,200}--(?:with|upgrade|exact|python[ =])|\buv run -[pU] |\b(?:npx|bunx|npm exec) (?:-p|--package|-c|--call)\b|\bnpm c?it\b/,
  ],
  ["installs", /\b(?:cargo|cross|rustfmt) \+|\bgo run \S+@|\b(?:npm ci|yarn(?: --[\w-]+)*)\s*(?:$|[;&])/m],
  ["service", /(?:^|[\s;&|(])cross /],
  ["unseen", /\b(?:pwsh|powershell|wsl)\b/],
];

/** Why a program must not run unattended. Only checks and utilities that we know to be harmless have no hazard. */
export function hazardOf(invocation: Invocation): Hazard | undefined {
  const { program, path, args } = invocation;
  if (invocation.remote || invocation.background) return "service";
  const isTool = INSTALLED.test(path) || path.startsWith("@") || isListed(PROJECT_LAUNCHERS, program);
  if (isProjectPath(path) && !isTool) return "unseen";
  if (program === "" || isListed(UTILITIES, program)) return runsCode(invocation) ? "unseen" : undefined;
  if (program === "git") return gitHazard(args);
  const checks = checksOf(invocation);
  if (checks?.some(({ kind }) => kind === "deploy" || kind === "push")) return "deploys";
  if (rewritesOf(invocation)) return "rewrites";
  // It first installs what the build needs, into an environment of its own.
  if (checks?.some(({ runner }) => runner === "python build")) return "installs";
  if (recognise(invocation)?.idle && args.length === 1) return undefined;
  if (isReadOnlyCheck(invocation)) return shortOptionHazard(invocation);
  const byWord = hazardInArguments(args);
  if (isListed(DOWNLOADERS, program) || (byWord === "installs" && !checks?.length)) return "installs";
  const named = hazardOfProgram(program) ?? byWord ?? shortOptionHazard(invocation);
  if (named) return named;
  if (READ_ONLY.test(spelled(invocation))) return undefined;
  return checks?.length && !checks.some(({ kind }) => kind === "ci") && knowsEveryGoal(invocation)
    ? undefined
    : "unseen";
}

export function hazardOfProgram(program: string): Hazard | undefined {
  return BY_PROGRAM.find(([, programs]) => isListed(programs, program))?.[0];
}

/** What options, goals and the names of tasks say that they do. Paths and options that switch off say nothing. */
export function hazardInArguments(args: readonly string[]): Hazard | undefined {
  const words = args
    .map((arg) => (arg.startsWith("-") ? (/=false$/.test(arg) ? "" : (arg.split("=", 1)[0] ?? "")) : arg))
    .filter((arg) => !/\/|\.\w{1,4}$|^--(?:no|skip)-/.test(arg))
    .flatMap((arg) => arg.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/));
  const byWord = BY_WORD.find(([, list]) => words.some((word) => isListed(list, word.toLowerCase())))?.[0];
  return byWord ?? (REWRITING_OPTION.test(args.join(" ")) ? "rewrites" : undefined);
}

export function hazardsOfLaunchers(command: string): Hazard[] {
  return BY_LAUNCHER.flatMap(([hazard, pattern]) => (pattern.test(command) ? [hazard] : []));
}

/** It is started by a launcher that downloads the program when the project lacks it. */
export function fetchesWhenMissing({ text }: Invocation): boolean {
  return /\b(?:npx|bunx|bun x|npm (?:exec|x)) (?!--no(?:-install)? )/.test(text);
}

export function isReadOnlyCheck(invocation: Invocation): boolean {
  const isAskedToCheck = invocation.args.some((arg) => isListed("--check --diff -d", arg));
  if (isListed(FORMATTERS, invocation.program)) return isAskedToCheck && !hazardInArguments(invocation.args);
  return READ_ONLY_CHECKS.some((pattern) => pattern.test(spelled(invocation)));
}

export function neverFails({ args }: Invocation): boolean {
  return args.some((arg) => isListed("--exit-zero --issues-exit-code=0", arg));
}

/** A script may use it to fail on what another program printed. */
export function compares({ program }: Invocation): boolean {
  return isListed(COMPARERS, program);
}

/** It asks whether the steps before it changed files that are committed. */
export function looksForDrift({ program, args }: Invocation): boolean {
  return (
    program === "git" &&
    isListed("diff diff-index diff-files status", gitCommand(args).name) &&
    !args.includes("--check")
  );
}

function spelled({ program, args }: Invocation): string {
  return [program, ...args].join(" ");
}

function runsCode({ program, args }: Invocation): boolean {
  const script = args.join(" ");
  if (program === "awk") return /system|getline|print[^}]*[>|]|(?:^| )-f/.test(script);
  if (program === "sed") return /(?:^|[ ;/])g?[we](?: |$)|(?:^| )-f/.test(script);
  return program === "find" && /-ok|-fprint|-fls/.test(script);
}

function gitHazard(args: string[]): Hazard | undefined {
  const { name } = gitCommand(args);
  if (isListed(GIT_READS, name)) return undefined;
  return name === "push" ? "deploys" : isListed("clone fetch submodule", name) ? "installs" : "rewrites";
}

function shortOptionHazard({ program, args }: Invocation): Hazard | undefined {
  const isGiven = (option: string) => args.some((arg) => /^-[a-z]{1,3}$/.test(arg) && arg.includes(option.slice(1)));
  return BY_SHORT_OPTION.find(([, option, programs]) => isListed(programs, program) && isGiven(option))?.[0];
}

function knowsEveryGoal(invocation: Invocation): boolean {
  const call = recognise(invocation)?.call;
  if (call === undefined) return false;
  if (isListed(NAMES_A_TARGET, call.program)) {
    const targets = call.program === "cmake" ? call.values("-t --target") : call.words;
    return targets.every((target) => isListed("all test check compile", target));
  }
  const goals = isListed(SEVERAL_GOALS, call.program) ? call.words : [];
  return goals.every((goal) => checksOf({ ...invocation, args: [goal] }) !== undefined);
}
