import { lookUp } from "../../../util/tables.ts";

/** An action's input, or `usual` when the step does not give it. */
type Input = (name: string, usual?: string) => string;

const cargo = (input: Input, command: string) => {
  const toolchain = input("toolchain", "stable");
  const program = input("use-cross") === "true" ? "cross" : "cargo";
  return `${program} ${toolchain === "stable" ? "" : `+${toolchain} `}${command} ${input("args")}`;
};
const ruff = (input: Input) => `ruff ${input("args", "check")} ${input("src")}`;

/** GitHub actions that only fetch a tool and run it. */
const COMMANDS: Record<string, (input: Input) => string> = {
  "actions-rs/cargo": (input) => cargo(input, input("command")),
  "actions-rs/clippy-check": (input) => cargo(input, "clippy"),
  "astral-sh/ruff-action": ruff,
  "chartboost/ruff-action": ruff,
  "crate-ci/typos": (input) => `typos ${input("config") && `--config ${input("config")}`} ${input("files")}`,
  "dominikh/staticcheck-action": (input) => `staticcheck ${input("checks") && `-checks ${input("checks")}`} ./...`,
  "golangci/golangci-lint-action": (input) =>
    `golangci-lint run ${input("only-new-issues") === "true" ? "--new-from-rev=$GITHUB_BASE_REF " : ""}${input("args")}`,
  "isort/isort-action": (input) => `isort ${input("configuration", "--check-only --diff")} ${input("sort-paths", ".")}`,
  "pre-commit/action": (input) => `pre-commit run ${input("extra_args", "--all-files")}`,
  "psf/black": (input) => `black ${input("options", "--check --diff")} ${input("src", ".")}`,
};

/** The command line that an action comes to, where we know it. `action` is without its version. */
export function commandOfAction(action: string, input: Input): string | undefined {
  return lookUp(COMMANDS, action.toLowerCase())?.(input).replace(/\s+/g, " ").trim();
}

export function actionStartsService(action: string): boolean {
  return /postgres|mysql|mariadb|redis|mongo|elasticsearch|rabbitmq|kafka|localstack|minio|compose|\bkind\b|minikube|k3[sd]/i.test(
    action,
  );
}

export function actionSignsIn(action: string): boolean {
  return /credentials|\bauth\b|login|ssh-agent|vault|secrets/i.test(action);
}

/** It selects a compiler that a person is unlikely to have as their default. */
export function actionSetsUpUnusualToolchain(uses: string, input: Input): boolean {
  return (
    /rust|toolchain/i.test(uses) &&
    /nightly|beta|miri|@clippy/.test(`${uses} ${input("toolchain")} ${input("rust-version")}`)
  );
}
