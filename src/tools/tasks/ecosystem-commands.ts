import type { ProjectFiles } from "../../model/workspace.ts";

export type Commands = Partial<Record<"tests" | "build" | "lint" | "typecheck", string>>;

interface ProjectFolder {
  has(...names: string[]): boolean;
  /** Whether a file's name starts or ends with this. */
  hasLike(part: string): boolean;
  text(...names: string[]): string;
}

/** The first that offers a command of some kind wins. */
const ECOSYSTEMS: ((project: ProjectFolder) => Commands | false)[] = [
  ({ has }) =>
    has("Cargo.toml") && { tests: "cargo test", build: "cargo build", lint: "cargo clippy", typecheck: "cargo check" },
  ({ has, hasLike }) =>
    has("go.mod") && {
      tests: "go test ./...",
      build: "go build ./...",
      lint: hasLike(".golangci.") ? "golangci-lint run" : "go vet ./...",
    },
  python,
  ({ has }) => has("pom.xml") && testAndBuild(has("mvnw") ? "./mvnw" : "mvn", "compile"),
  ({ has }) =>
    has("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts") &&
    testAndBuild(has("gradlew") ? "./gradlew" : "gradle", "assemble"),
  ({ has }) => has("build.sbt") && testAndBuild("sbt", "compile"),
  ({ hasLike }) => [".sln", ".slnx", ".csproj", ".fsproj"].some(hasLike) && testAndBuild("dotnet", "build"),
  ({ has }) => has("mix.exs") && testAndBuild("mix", "compile"),
  ({ has }) => has("Package.swift") && testAndBuild("swift", "build"),
  ({ has }) => has("build.zig") && { tests: "zig build test", build: "zig build" },
  ({ has, text }) => {
    const tool = text("pubspec.yaml").includes("sdk: flutter") ? "flutter" : "dart";
    return has("pubspec.yaml") && { tests: `${tool} test`, lint: `${tool} analyze` };
  },
  ({ has }) => has(".rspec", "spec") && has("Gemfile") && { tests: "bundle exec rspec" },
  ({ has }) => has("bin/rails") && { tests: "bin/rails test" },
  ({ has }) => has("Rakefile") && has("test") && { tests: "bundle exec rake test" },
  ({ has }) => has(".rubocop.yml") && { lint: "bundle exec rubocop" },
  ({ hasLike }) => hasLike("phpunit.") && { tests: "vendor/bin/phpunit" },
  ({ hasLike }) => hasLike("phpstan.") && { lint: "vendor/bin/phpstan analyse" },
  ({ has }) => has("deno.json", "deno.jsonc") && { tests: "deno test", lint: "deno lint", typecheck: "deno check ." },
  ({ has }) => has("CMakeLists.txt") && { tests: "ctest --test-dir build", build: "cmake --build build" },
  ({ has, text }) =>
    has("tsconfig.json") && text("package.json").includes('"typescript"') && { typecheck: "npx tsc --noEmit" },
];

/** The usual commands of the ecosystems whose files lie in `folder`. */
export function ecosystemCommands(folder: string, files: ProjectFiles): Commands {
  const project: ProjectFolder = {
    has: (...names) => names.some((name) => files.exists(`${folder}/${name}`)),
    hasLike: (part) => files.list(folder).some((name) => name.startsWith(part) || name.endsWith(part)),
    text: (...names) => names.map((name) => files.read(`${folder}/${name}`) ?? "").join("\n"),
  };
  return Object.assign({}, ...ECOSYSTEMS.map((commandsOf) => commandsOf(project)).reverse());
}

function testAndBuild(tool: string, build: string): Commands {
  return { tests: `${tool} test`, build: `${tool} ${build}` };
}

function python({ has, text }: ProjectFolder): Commands {
  const settings = text(
    "pyproject.toml",
    "setup.cfg",
    "tox.ini",
    "requirements.txt",
    "requirements-dev.txt",
    "Pipfile",
  );
  const locks = { "uv.lock": "uv run ", "poetry.lock": "poetry run ", "pdm.lock": "pdm run ", Pipfile: "pipenv run " };
  const launcher =
    Object.entries(locks).find(([name]) => has(name))?.[1] ?? (settings.includes("[tool.poetry") ? "poetry run " : "");
  const uses = (tool: string, ...names: string[]) => settings.includes(tool) || has(...names);
  const choices: [keyof Commands, string, boolean][] = [
    ["tests", "pytest", uses("pytest", "pytest.ini", "conftest.py", "tests/conftest.py")],
    ["tests", "python manage.py test", has("manage.py")],
    ["lint", "ruff check .", uses("ruff", "ruff.toml", ".ruff.toml")],
    ["lint", "flake8", uses("flake8", ".flake8")],
    ["typecheck", "mypy .", uses("mypy", "mypy.ini", ".mypy.ini")],
    ["typecheck", "pyright", uses("pyright", "pyrightconfig.json")],
  ];
  const commands: Commands = {};
  for (const [kind, command, applies] of choices) if (applies) commands[kind] ??= launcher + command;
  return commands;
}
