javascript() {
  tool "$@" || return 1
  put package.json '{ "name": "demo", "type": "module" }'
  [[ -z ${NODE_MODULES:-} ]] || ln -s "$NODE_MODULES" node_modules
}

# Arguments: the test file, its first line, the command, and the functions for a test and for a skipped one.
# Every suite here has two tests that pass and one that is skipped. A failing suite has one more, which fails.
suite() {
  local file=$1 header=$2 command=$3 test=${4:-test} skip=${5:-${4:-test}.skip} body=${6:-'() => {}'}
  local skipped="$skip('later', $body);"
  local passing="$test('reports an error', $body); $test('retries when 1 failed', $body);"
  piped empty "$command"
  put "$file" "$header" "$passing" "$skipped"
  both pass "$command"
  put "$file" "$header" "$passing" "$skipped" "$test('breaks', () => { throw new Error('no'); });"
  both fail "$command"
  put "$file" "$header" "$skipped"
  piped skipped "$command"
  put "$file" "$header" "$passing"
  put "${file/a./b.}" "throw new Error('cannot load');"
  piped fail-load "$command"
  rm "${file/a./b.}"
}

if javascript vitest; then
  suite a.test.js "import { test } from 'vitest';" "vitest run"
  put a.test.js "import { test } from 'vitest';" "test('leaks', () => { Promise.reject(new Error('no')); });"
  piped fail-unhandled "vitest run"
  put a.test.js "import { test } from 'vitest'; let n = 0;" "test('wobbles', () => { if (!n++) throw new Error('no'); });"
  piped pass-flaky "vitest run --retry 1"
fi
javascript jest && suite a.test.cjs "" "jest --testMatch '**/*.test.cjs'"
javascript mocha && suite test/a.js "" mocha it
javascript node-tap node && suite a.test.js "import { test } from 'node:test';" "node --test --test-reporter=tap"
javascript node-spec node && suite a.test.js "import { test } from 'node:test';" "node --test --test-reporter=spec"
javascript ava && suite a.test.js "import test from 'ava';" ava test test.skip "(t) => t.pass()"
javascript tap && suite a.test.js "import t from 'tap';" "tap --disable-coverage --allow-empty-coverage" t.test t.skip "async (t) => t.pass()"
javascript jasmine && suite a.spec.js "" "jasmine '*.spec.js'" it xit "() => expect(1).toBe(1)"
javascript bun && suite a.test.js "import { test } from 'bun:test';" "bun test"
if javascript playwright; then
  suite a.spec.js "import { test } from '@playwright/test';" "playwright test"
  put a.spec.js "import { test } from '@playwright/test';" "test('wobbles', ({}, { retry }) => { if (!retry) throw new Error('no'); });"
  piped pass-flaky "playwright test --retries 1"
fi
tool deno && suite a.test.js "" "deno test" Deno.test Deno.test.ignore
tool deno-check deno && good_and_bad a.ts "export const a: number = 1;" "export const a: number = '';" "deno check a.ts"
tool deno-lint deno && good_and_bad a.ts "export const a = 1;" "debugger;" "deno lint"

if javascript tsc; then
  put tsconfig.json '{ "compilerOptions": { "types": [] }, "files": ["a.ts"] }'
  good_and_bad a.ts "const a: number = 1;" "const a: number = '';" "tsc --noEmit"
fi
if javascript vue-tsc; then
  put tsconfig.json '{ "compilerOptions": { "types": [], "skipLibCheck": true, "target": "esnext", "moduleResolution": "bundler" }, "files": ["a.vue"] }'
  good_and_bad a.vue '<script setup lang="ts">const a: number = 1;</script>' '<script setup lang="ts">const a: number = "";</script>' "vue-tsc --noEmit"
fi
javascript svelte-check &&
  good_and_bad a.svelte '<script lang="ts">const a: number = 1;</script>{a}' '<script lang="ts">const a: number = "";</script>{a}' svelte-check
if javascript eslint; then
  put eslint.config.js "export default [{ rules: { 'no-debugger': 'error', 'no-var': 'warn' } }];"
  good_and_bad a.js "let a;" "debugger;" "eslint ."
  put a.js "var a;"
  piped warn "eslint ."
  piped fail-warnings "eslint . --max-warnings 0"
fi
if javascript biome; then
  good_and_bad a.js "export const a = 1;" "debugger;" "biome lint a.js"
  put a.js "const a = 1;"
  piped warn "biome lint a.js"
fi
if javascript oxlint; then
  good_and_bad a.js "export const a = 1;" "debugger;" "oxlint -D no-debugger a.js"
  piped warn "oxlint a.js"
fi
javascript prettier && good_and_bad a.js "let a;" "let   a" "prettier --check a.js"
if javascript stylelint; then
  put .stylelintrc.json '{ "rules": { "block-no-empty": true } }'
  good_and_bad a.css "a { top: 0 }" "a {}" "stylelint a.css"
fi
javascript markdownlint markdownlint-cli2 && good_and_bad a.md "# Title" "#Title" "markdownlint-cli2 a.md"

bundler() {
  javascript "$1" "${2%% *}" || return
  put index.html '<script type="module" src="./a.js"></script>'
  good_and_bad a.js "console.log(1);" "import './missing.js';" "$2"
}
bundler vite "vite build"
bundler webpack "webpack ./a.js --mode production"
bundler esbuild "esbuild a.js --bundle --outfile=out.js"
bundler tsup "tsup a.js"
bundler rollup "rollup a.js -o out.js"
bundler bun-build "bun build a.js --outdir out"
if javascript next; then
  put pages/index.js "export default function Page() { return null; }"
  piped pass "next build"
  put pages/index.js "export default function Page() { throw new Error('no'); }"
  piped fail-render "next build"
  put pages/index.js "import './missing.js';"
  piped fail "next build"
fi
