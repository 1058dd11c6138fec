import type { Ecosystem, ProvableKind } from "../../model/check.ts";
import { isListed } from "../../util/tables.ts";

/** `names` are whole, in lower case. `stems` are what comes before the first dot, a leading dot aside. */
interface Family {
  extensions?: string;
  names?: string;
  stems?: string;
}

const ECOSYSTEMS: [Ecosystem, Family][] = [
  [
    "javascript",
    {
      extensions: "js jsx mjs cjs ts tsx mts cts vue svelte astro",
      names:
        "package.json package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml pnpm-workspace.yaml bun.lock bun.lockb bunfig.toml deno.json deno.jsonc deno.lock .npmrc .nvmrc biome.json biome.jsonc jest.config.json",
      stems: "tsconfig jsconfig .eslintrc .eslintignore .babelrc .swcrc .mocharc .oxlintrc .stylelintrc .taprc .yarnrc",
    },
  ],
  [
    "python",
    {
      extensions: "py pyi pyx ipynb",
      names:
        "pyproject.toml setup.cfg tox.ini pytest.ini pytest.toml mypy.ini .mypy.ini ruff.toml .ruff.toml ty.toml .flake8 .pylintrc pylintrc pyrightconfig.json pipfile pipfile.lock poetry.lock uv.lock pdm.lock .python-version .coveragerc",
    },
  ],
  ["go", { extensions: "go", names: "go.mod go.sum go.work go.work.sum staticcheck.conf", stems: ".golangci" }],
  [
    "rust",
    {
      extensions: "rs",
      names: "cargo.toml cargo.lock clippy.toml .clippy.toml rustfmt.toml .rustfmt.toml nextest.toml",
      stems: "rust-toolchain",
    },
  ],
  [
    "jvm",
    {
      extensions: "java kt kts scala sbt groovy gradle clj",
      names: "pom.xml gradle.properties gradle.lockfile libs.versions.toml checkstyle.xml detekt.yml testng.xml",
    },
  ],
  [
    "dotnet",
    {
      extensions: "cs fs fsx vb csproj fsproj vbproj sln slnx razor cshtml xaml runsettings",
      names: "directory.build.props directory.build.targets directory.packages.props nuget.config packages.lock.json",
    },
  ],
  ["ruby", { extensions: "rb rake gemspec erb", names: "gemfile gemfile.lock rakefile .rspec", stems: ".rubocop" }],
  ["php", { extensions: "php", names: "composer.json composer.lock", stems: "phpunit phpstan psalm phpcs .phpcs" }],
  [
    "c",
    { extensions: "c h cc cpp cxx hh hpp hxx cmake", names: "cmakelists.txt meson.build .clang-tidy .clang-format" },
  ],
  ["swift", { extensions: "swift pbxproj", names: "package.resolved podfile podfile.lock", stems: ".swiftlint" }],
  ["elixir", { extensions: "ex exs heex eex", names: "mix.lock" }],
  ["dart", { extensions: "dart", names: "pubspec.yaml pubspec.lock analysis_options.yaml dart_test.yaml" }],
];

const CONFIGS: [ProvableKind, Family][] = [
  [
    "lint",
    {
      names:
        "biome.json biome.jsonc ruff.toml .ruff.toml .flake8 .pylintrc pylintrc .isort.cfg staticcheck.conf clippy.toml .clippy.toml rustfmt.toml .rustfmt.toml checkstyle.xml detekt.yml phpcs.xml phpcs.xml.dist .clang-tidy .clang-format .shellcheckrc .editorconfig .pre-commit-config.yaml .formatter.exs",
      stems:
        ".eslintrc .eslintignore eslint.config .prettierrc .prettierignore prettier.config .stylelintrc .stylelintignore stylelint.config .oxlintrc .golangci .rubocop .rubocop_todo .swiftlint .credo .markdownlint .markdownlintignore .markdownlint-cli2 .yamllint .php-cs-fixer .scalafmt",
    },
  ],
  [
    "tests",
    {
      names: "pytest.ini pytest.toml .coveragerc nextest.toml testng.xml .rspec .taprc dart_test.yaml",
      stems:
        "jest.config vitest.config vitest.workspace playwright.config cypress.config ava.config karma.conf .mocharc .nycrc .c8rc phpunit",
    },
  ],
  ["typecheck", { names: "mypy.ini .mypy.ini pyrightconfig.json ty.toml .flowconfig" }],
];

/** The one ecosystem that a file belongs to. Data, scripts and files that several may read have none. */
export function ecosystemOfFile(path: string): Ecosystem | undefined {
  const name = baseName(path);
  if (name.startsWith("requirements") && name.endsWith(".txt")) return "python";
  return ECOSYSTEMS.find(([, family]) => belongs(name, family))?.[0];
}

/** The one kind of check that a config file bears on. */
export function configKindOf(path: string): ProvableKind | undefined {
  const name = baseName(path);
  return CONFIGS.find(([, family]) => belongs(name, family))?.[0];
}

function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).toLowerCase();
}

function belongs(name: string, { extensions = "", names = "", stems }: Family): boolean {
  return (
    isListed(names, name) ||
    (name.includes(".") && isListed(extensions, name.slice(name.lastIndexOf(".") + 1))) ||
    (stems?.split(" ").some((stem) => name === stem || name.startsWith(`${stem}.`)) ?? false)
  );
}
