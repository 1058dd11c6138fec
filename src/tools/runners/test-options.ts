import type { Check } from "../../model/check.ts";
import { isListed } from "../../util/tables.ts";

const EXCLUDING =
  "--ignore --ignore-glob --deselect --exclude --testPathIgnorePatterns --path-ignore-patterns --grep-invert " +
  "--test-skip-pattern -skip --skip --exclude-tag --exclude-tags --exclude-group --exclude-pattern --exclude-regex " +
  "--label-exclude -skip-testing";
const STOPPING = "--exitfirst --maxfail --bail --fail-fast --failfast -failfast --stop-on-failure --max-failures";

/** What the options that test runners have in common say about a run. */
export function testOptions(args: string[]): Pick<Check, "filtered" | "failsFast"> {
  const names = args.map((arg) => arg.split(/[=:]/, 1)[0]);
  const valueAt = (at: number) => (args[at] === names[at] ? args[at + 1] : args[at]) ?? "";
  // Leaving out installed packages or other checkouts leaves out none of the project's tests.
  const leavesOutTests = (at: number) => !/node_modules|venv\b|worktrees\b|\bdist\b/.test(valueAt(at));
  return {
    ...(names.some((name, at) => isListed(EXCLUDING, name) && leavesOutTests(at)) && { filtered: true }),
    ...(names.some((name) => isListed(STOPPING, name)) && { failsFast: true }),
  };
}
