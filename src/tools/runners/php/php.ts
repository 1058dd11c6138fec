import { implied } from "../proofs.ts";
import { progress } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { PHPUNIT_VALUE_OPTIONS, phpunitRun } from "./phpunit.ts";

export const php: Tool = {
  name: "php -l",
  ecosystem: "php",
  programs: "php artisan",
  valueOptions: PHPUNIT_VALUE_OPTIONS,
  idleOptions: "-v",
  checks(call) {
    if (call.program === "artisan") return call.is("test") ? [phpunitRun(call, 1)] : undefined;
    if (call.leadsWith("-l")) return implied(call.words, ["build", "lint"]);
    if (call.is("artisan") && call.is("test", 1)) return [phpunitRun(call, 2)];
    return /\b(?:phpunit|pest)(?:\.phar)?$/.test(call.words[0] ?? "") ? [phpunitRun(call, 1)] : undefined;
  },
  readers: [
    {
      kind: "build",
      rules: [
        progress("No syntax errors detected", /^No syntax errors detected in /, () => ({
          outcome: "passed",
          alsoFrom: ["php -l"],
        })),
        progress("Errors parsing ", /^Errors parsing \S+\.php$/, "failed"),
      ],
    },
  ],
};
