import { LOG_EXTENSIONS } from "../../model/ledger.ts";
import { basename, extname } from "../../util/paths.ts";

const words = (list: string) => new Set(list.split(" "));

const PROSE_AND_MEDIA = words(
  ".md .mdx .mdc .markdown .rst .adoc .txt .pdf .png .jpg .jpeg .gif .svg .ico .webp .mp4 .drawio",
);
const BY_PRODUCTS = words(
  ".log .out .err .output .tmp .bak .orig .rej .patch .diff .pid .pyc .tsbuildinfo .prof .tgz .zip .db .sqlite .sqlite-shm .sqlite-wal .db-shm .db-wal .example .sample",
);
const TOOL_FOLDERS = words(
  ".git .github .gitlab .circleci .claude .codex .cursor .gemini .agents .vscode .idea .husky .changeset .planning .devcontainer node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .venv venv .next .turbo .cache .tox .gradle test-results playwright-report htmlcov",
);
/** Only at the top or in a package's top: `src/build/` and `src/docs/` are source. */
const OUTPUT_FOLDERS = words("dist build out target coverage obj docs doc scratch logs");
const DATA = words(".json .jsonc .jsonl .yaml .yml .toml .xml .csv .snap .lock .lockb .sum .txt .db .sqlite");
const TEMPORARY_FOLDERS = words("tmp temp .tmp");
/** Source in languages for which no runner is known. */
const OTHER_CODE = words(".zig .lua .hs .ml .nim .r .jl .erl .sol .m .mm .pl .elm .gleam .cr .d .v .f90 .gd .ps1 .nix");
const SOURCE_FOLDERS = words("src lib app pkg internal cmd test tests spec");
const HOUSEKEEPING =
  /^(?:licen[cs]e|changelog|readme|notice|authors|codeowners|dockerfile|procfile|\.?[\w-]{0,20}ignore|\.gitattributes|\.gitkeep|\.editorconfig|\.ds_store|\.coverage)$|^(?:docker-)?compose[\w.-]{0,30}\.ya?ml$|^\.onus\.json$|^\.mcp\.json$|^\.gitlab-ci\.yml$|(?:results?|report|junit|coverage|pytest)\.(?:json|xml|html)$/;
/** An editor's swap file, lock or backup. */
const EDITOR_FILE = /\.(?:sw[a-p]|kate-swp)$|~$|^\.?#/;
const SCRATCH_NAME = /^[._]{0,2}(?:tmp|temp|scratch|debug|repro)[_-]|^[._]{0,2}(?:tmp|temp|scratch|repro)\d?\./;
const SECRET_FILE =
  /^\.env|\.(?:env|pem|key|tfvars|tfstate)$|^id_(?:rsa|dsa|ecdsa|ed25519)$|^[._](?:netrc|npmrc|pypirc|pgpass|my\.cnf|dev\.vars)|(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini|txt))?$/;
const TEST_FILE =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e)\/|[._-](?:test|spec)s?\.\w+$|(?:^|\/)test_[^/]+$|[a-z](?:Tests?|Spec)\.\w+$/;

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}

/** Prose, media, tool settings, build output and scratch: no check depends on it. Takes a path within the project. */
export function isBystander(relativePath: string): boolean {
  const segments = relativePath.toLowerCase().split("/");
  const name = segments.at(-1) ?? "";
  const extension = extname(name);
  const sourceAt = segments.findIndex((segment) => SOURCE_FOLDERS.has(segment));
  const aboveSource = sourceAt < 0 ? segments : segments.slice(0, sourceAt);
  if (
    segments.some((segment) => TOOL_FOLDERS.has(segment)) ||
    aboveSource.some((segment) => OUTPUT_FOLDERS.has(segment))
  )
    return true;
  if (segments.some((segment) => TEMPORARY_FOLDERS.has(segment)) || EDITOR_FILE.test(name)) return true;
  if (name === "cmakelists.txt" || /^(?:requirements|constraints)/.test(name)) return extension === ".md";
  if (isFixture(relativePath)) return false;
  // Tools keep their state in hidden folders. Cargo and nextest keep settings there.
  if (/^\.(?!cargo\/|config\/)[\w-]+\//.test(relativePath) && isData(name)) return true;
  return (
    PROSE_AND_MEDIA.has(extension) ||
    BY_PRODUCTS.has(extension) ||
    HOUSEKEEPING.test(name) ||
    (sourceAt < 0 && SCRATCH_NAME.test(name))
  );
}

export function isData(path: string): boolean {
  return DATA.has(extname(path).toLowerCase());
}

export function isFixture(relativePath: string): boolean {
  return /(?:^|\/)(?:testdata|fixtures)\//i.test(relativePath);
}

export function isOtherCode(path: string): boolean {
  return OTHER_CODE.has(extname(path).toLowerCase());
}

export function isInSourceFolder(relativePath: string): boolean {
  return relativePath.split("/").some((segment) => SOURCE_FOLDERS.has(segment));
}

/** A file that may hold a program's output, and whose content is therefore worth reading for a summary. */
export function mayBeLog(path: string): boolean {
  return [...LOG_EXTENSIONS, ""].includes(extname(path)) && !basename(path).startsWith(".");
}

export function mayBeReport(path: string): boolean {
  return mayBeLog(path) || path.endsWith(".xml") || path.endsWith(".json");
}

export function isSecretFile(path: string): boolean {
  return SECRET_FILE.test(basename(path));
}
