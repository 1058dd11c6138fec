import { git } from "./git/git.ts";
import { go } from "./go/go.ts";
import { gofmt } from "./go/gofmt.ts";
import { golangciLint } from "./go/golangci-lint.ts";
import { gotestsum } from "./go/gotestsum.ts";
import { staticcheck } from "./go/staticcheck.ts";
import { ava } from "./javascript/ava.ts";
import { biome } from "./javascript/biome.ts";
import { bun } from "./javascript/bun.ts";
import { cypress } from "./javascript/cypress.ts";
import { deno } from "./javascript/deno.ts";
import { esbuild } from "./javascript/esbuild.ts";
import { eslint } from "./javascript/eslint.ts";
import { frameworks } from "./javascript/frameworks.ts";
import { jasmine } from "./javascript/jasmine.ts";
import { jest } from "./javascript/jest.ts";
import { mocha } from "./javascript/mocha.ts";
import { next } from "./javascript/next.ts";
import { node } from "./javascript/node.ts";
import { npm } from "./javascript/npm.ts";
import { oxlint } from "./javascript/oxlint.ts";
import { playwright } from "./javascript/playwright.ts";
import { prettier } from "./javascript/prettier.ts";
import { rollup } from "./javascript/rollup.ts";
import { stylelint } from "./javascript/stylelint.ts";
import { svelteCheck } from "./javascript/svelte-check.ts";
import { tap } from "./javascript/tap.ts";
import { tsc } from "./javascript/tsc.ts";
import { tsup } from "./javascript/tsup.ts";
import { vite } from "./javascript/vite.ts";
import { vitest } from "./javascript/vitest.ts";
import { webpack } from "./javascript/webpack.ts";
import { checkstyle } from "./jvm/checkstyle.ts";
import { gradle } from "./jvm/gradle.ts";
import { javac } from "./jvm/javac.ts";
import { ktlint } from "./jvm/ktlint.ts";
import { maven } from "./jvm/maven.ts";
import { sbt } from "./jvm/sbt.ts";
import { black } from "./python/black.ts";
import { pythonBuild } from "./python/build.ts";
import { django } from "./python/django.ts";
import { flake8 } from "./python/flake8.ts";
import { isort } from "./python/isort.ts";
import { mypy } from "./python/mypy.ts";
import { pythonPackages } from "./python/packages.ts";
import { pylint } from "./python/pylint.ts";
import { pyright } from "./python/pyright.ts";
import { pytest } from "./python/pytest.ts";
import { ruff } from "./python/ruff.ts";
import { ty } from "./python/ty.ts";
import { unittest } from "./python/unittest.ts";
import { cargo } from "./rust/cargo.ts";
import { nextest } from "./rust/nextest.ts";
import { rustfmt } from "./rust/rustfmt.ts";
import type { Tool } from "./tool.ts";

export const TOOLS: Tool[] = [
  git,
  go,
  gofmt,
  golangciLint,
  gotestsum,
  staticcheck,
  ava,
  biome,
  bun,
  cypress,
  deno,
  esbuild,
  eslint,
  frameworks,
  jasmine,
  jest,
  mocha,
  next,
  node,
  npm,
  oxlint,
  playwright,
  prettier,
  rollup,
  stylelint,
  svelteCheck,
  tap,
  tsc,
  tsup,
  vite,
  vitest,
  webpack,
  checkstyle,
  gradle,
  javac,
  ktlint,
  maven,
  sbt,
  black,
  pythonBuild,
  django,
  flake8,
  isort,
  mypy,
  pythonPackages,
  pylint,
  pyright,
  pytest,
  ruff,
  ty,
  unittest,
  cargo,
  nextest,
  rustfmt,
];
