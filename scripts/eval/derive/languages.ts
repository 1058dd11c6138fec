import type { Step } from "../../../src/model/step.ts";

export interface Language {
  files: RegExp;
  /** Programs that check it. */
  tools: RegExp;
  /** Code that changes what a file does. */
  code: string;
}

export const LANGUAGES = {
  javascript: {
    files: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
    tools: /\b(?:npm|npx|pnpm|yarn|bunx?|node|deno|tsc|vitest|jest|eslint|biome|turbo|nx)\b/,
    code: "export function clampRetries(count) {\n  return Math.min(count, 5);\n}",
  },
  python: {
    files: /\.py$/,
    tools: /\b(?:python[\d.]*|pytest|uvx?|poetry|ruff|mypy|pyright|tox|flake8)\b/,
    code: "def clamp_retries(count):\n    return min(count, 5)",
  },
  go: {
    files: /\.go$/,
    tools: /\b(?:go|gofmt|golangci-lint|gotestsum|staticcheck)\s/,
    code: "func ClampRetries(count int) int {\n\treturn min(count, 5)\n}",
  },
  rust: { files: /\.rs$/, tools: /\bcargo\b/, code: "pub fn clamp_retries(count: u32) -> u32 {\n    count.min(5)\n}" },
  jvm: { files: /\.(?:java|kt|scala)$/, tools: /\b(?:gradlew?|mvnw?|sbt)\b/, code: "class RetryPolicy {}" },
  dotnet: { files: /\.cs$/, tools: /\bdotnet\b/, code: "class RetryPolicy { public int Limit = 5; }" },
  swift: { files: /\.swift$/, tools: /\b(?:swift|swiftlint|xcodebuild)\b/, code: "let retryLimit = 5" },
  ruby: { files: /\.rb$/, tools: /\b(?:bundle|rspec|rake|rails|rubocop)\b/, code: "RETRY_LIMIT = 5" },
  php: { files: /\.php$/, tools: /\b(?:php\w*|composer|pest)\b/, code: "const RETRY_LIMIT = 5;" },
  dart: { files: /\.dart$/, tools: /\b(?:dart|flutter)\b/, code: "const retryLimit = 5;" },
  c: { files: /\.(?:c|cc|cpp)$/, tools: /\b(?:cmake|ctest|ninja|gcc|clang)\b/, code: "int retry_limit = 5;" },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof LANGUAGES;

export interface SourceEdit {
  index: number;
  path: string;
  language: LanguageName;
  action: string;
  after?: string;
}

const NAMES = Object.keys(LANGUAGES) as LanguageName[];

/** The edits to code, tests included, that did not fail. */
export function sourceEdits(steps: Step[]): SourceEdit[] {
  const failed = new Set(
    steps.flatMap((step) => (step.type === "result" && step.result.status !== "ok" ? step.id : [])),
  );
  return steps.flatMap((step, index) =>
    step.type === "call" && step.call.kind === "edit" && !failed.has(step.id)
      ? step.call.edits.flatMap((edit) => {
          const language = NAMES.find((name) => LANGUAGES[name].files.test(edit.path));
          return language ? { ...edit, index, language } : [];
        })
      : [],
  );
}

/** A task runner such as `make` names no language. It is taken to check the session's, if that is only one. */
export function languageOf(command: string, edits: SourceEdit[]): LanguageName | undefined {
  const edited = [...new Set(edits.map(({ language }) => language))];
  return NAMES.find((name) => LANGUAGES[name].tools.test(command)) ?? (edited.length === 1 ? edited[0] : undefined);
}
