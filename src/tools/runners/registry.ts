// Written by `npm run generate`, from each `export const <name>: Tool` in the folders here.
import { clangTools } from "./c/clang-tools.ts";
import { cmake } from "./c/cmake.ts";
import { cCompiler } from "./c/compiler.ts";
import { ctest } from "./c/ctest.ts";
import { googletest } from "./c/googletest.ts";
import { ninja } from "./c/ninja.ts";
import { dart } from "./dart/dart.ts";
import { aws } from "./deploy/aws.ts";
import { cdk } from "./deploy/cdk.ts";
import { firebase } from "./deploy/firebase.ts";
import { fly } from "./deploy/fly.ts";
import { gcloud } from "./deploy/gcloud.ts";
import { helm } from "./deploy/helm.ts";
import { heroku } from "./deploy/heroku.ts";
import { kubectl } from "./deploy/kubectl.ts";
import { netlify } from "./deploy/netlify.ts";
import { pulumi } from "./deploy/pulumi.ts";
import { railway } from "./deploy/railway.ts";
import { serverless } from "./deploy/serverless.ts";
import { terraform } from "./deploy/terraform.ts";
import { vercel } from "./deploy/vercel.ts";
import { wrangler } from "./deploy/wrangler.ts";
import { dotnet } from "./dotnet/dotnet.ts";
import { mix } from "./elixir/mix.ts";
import { bats } from "./general/bats.ts";
import { docker } from "./general/docker.ts";
import { markdownlint } from "./general/markdownlint.ts";
import { quietLinters } from "./general/quiet-linters.ts";
import { shellcheck } from "./general/shellcheck.ts";
import { tallyLine } from "./general/tally-line.ts";
import { gh } from "./git/gh.ts";
import { git } from "./git/git.ts";
import { glab } from "./git/glab.ts";
import { preCommit } from "./git/pre-commit.ts";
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
import { turbo } from "./javascript/turbo.ts";
import { vite } from "./javascript/vite.ts";
import { vitest } from "./javascript/vitest.ts";
import { webpack } from "./javascript/webpack.ts";
import { checkstyle } from "./jvm/checkstyle.ts";
import { gradle } from "./jvm/gradle.ts";
import { javac } from "./jvm/javac.ts";
import { ktlint } from "./jvm/ktlint.ts";
import { maven } from "./jvm/maven.ts";
import { sbt } from "./jvm/sbt.ts";
import { composer } from "./php/composer.ts";
import { php } from "./php/php.ts";
import { phpcs } from "./php/phpcs.ts";
import { phpstan } from "./php/phpstan.ts";
import { phpunit } from "./php/phpunit.ts";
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
import { bundler } from "./ruby/bundler.ts";
import { minitest } from "./ruby/minitest.ts";
import { rspec } from "./ruby/rspec.ts";
import { rubocop } from "./ruby/rubocop.ts";
import { cargo } from "./rust/cargo.ts";
import { nextest } from "./rust/nextest.ts";
import { rustfmt } from "./rust/rustfmt.ts";
import { swift } from "./swift/swift.ts";
import { swiftlint } from "./swift/swiftlint.ts";
import { xcodebuild } from "./swift/xcodebuild.ts";
import type { Tool } from "./tool.ts";

export const TOOLS: Tool[] = [
  clangTools,
  cmake,
  cCompiler,
  ctest,
  googletest,
  ninja,
  dart,
  aws,
  cdk,
  firebase,
  fly,
  gcloud,
  helm,
  heroku,
  kubectl,
  netlify,
  pulumi,
  railway,
  serverless,
  terraform,
  vercel,
  wrangler,
  dotnet,
  mix,
  bats,
  docker,
  markdownlint,
  quietLinters,
  shellcheck,
  tallyLine,
  gh,
  git,
  glab,
  preCommit,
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
  turbo,
  vite,
  vitest,
  webpack,
  checkstyle,
  gradle,
  javac,
  ktlint,
  maven,
  sbt,
  composer,
  php,
  phpcs,
  phpstan,
  phpunit,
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
  bundler,
  minitest,
  rspec,
  rubocop,
  cargo,
  nextest,
  rustfmt,
  swift,
  swiftlint,
  xcodebuild,
];
