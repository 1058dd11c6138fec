import type { RunnerCall } from "../call.ts";
import { labelled, tally } from "../counts.ts";
import { tests } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Proof, Tool } from "../tool.ts";

export const PHPUNIT_VALUE_OPTIONS =
  "--filter --group --exclude-group --testsuite -c --configuration --bootstrap -d --log-junit --coverage-html --coverage-clover --processes";

export function phpunitRun(call: RunnerCall, position: number): Proof {
  return {
    ...tests([...call.targets(position), ...call.values("--testsuite")], call.has("--filter --group")),
    runner: "phpunit",
  };
}

export const phpunit: Tool = {
  name: "phpunit",
  ecosystem: "php",
  programs: "phpunit phpunit.phar simple-phpunit paratest pest",
  valueOptions: PHPUNIT_VALUE_OPTIONS,
  idleOptions: "--list-tests --list-suites --list-groups --init",
  checks: (call) => [phpunitRun(call, 0)],
  readers: [
    {
      kind: "tests",
      rules: [
        total("OK (", /^OK \((\d+ tests?), \d+ assertions?\)$/, ([, text]) => tally(text)),
        total(", Assertions: ", /^Tests: \d+, Assertions: \d+.*\.$/, ([text], { previous }) =>
          previous() === "WARNINGS!" && text?.includes("Assertions: 0") ? "empty" : labelled(text),
        ),
        total("No tests executed!", /^No tests executed!$/, "empty"),
        // Pest and Laravel's `artisan test`.
        total(" assertion", /^Tests: +(\d+ [a-z].*) \(\d+ assertions?\)$/, ([, text]) => tally(text)),
      ],
    },
  ],
};
