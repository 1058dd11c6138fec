import { tally } from "../counts.ts";
import { tests } from "../proofs.ts";
import { failure, type LineReport, note, progress, start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

const notStarted = (): LineReport => ({ outcome: "failed", neverStarted: true });

export const pytest: Tool = {
  name: "pytest",
  ecosystem: "python",
  programs: "pytest py.test",
  valueOptions:
    "-k -m -n -p -c -o -W -r --tb --maxfail --rootdir --ignore --ignore-glob --deselect --cov --cov-report --cov-config --junitxml --junit-xml --durations --timeout --basetemp --log-level --log-file --dist --ds --reruns --color --confcutdir --override-ini --html",
  idleOptions: "--collect-only --collectonly --co --fixtures --markers --setup-plan --setup-only --cache-show",
  checks(call) {
    const named = call.targets();
    // `-m "not slow"` is how many projects define their ordinary suite.
    const selects = call.values("-m").some((marker) => !marker.startsWith("not "));
    const filtered = selects || call.has("-k --lf --last-failed --splits") || named.some((name) => name.includes("::"));
    const run = tests([...new Set(named.map((name) => name.split("::")[0] ?? name))], filtered);
    return [call.hasLetter("x") ? { ...run, failsFast: true } : run];
  },
  readers: [
    {
      kind: "tests",
      rules: [
        start("test session starts", /^=+ test session starts =+$/),
        total(
          " in ",
          /^(?:=+ )?((?:\d+ (?:subtests )?(?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?|rerun)(?:, )?)+|no tests ran) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/,
          ([, text]) => (text?.includes("xfailed") && !/ (?:passed|failed|error)/.test(text) ? "passed" : tally(text)),
        ),
        total("KeyboardInterrupt", /^!+ KeyboardInterrupt !+$/, () => ({ outcome: "failed", stoppedEarly: true })),
        total("during collection", /^!+ Interrupted: \d+ errors? during collection !+$/, notStarted),
        total("error: unrecognized arguments", /^(?:pytest|__main__\.py): error: unrecognized arguments: /, notStarted),
        total("ERROR: file or directory", /^ERROR: file or directory not found: /, notStarted),
        total("Required test coverage", /^FAIL Required test coverage of /, "failed"),
        total("while loading conftest", /^ImportError while loading conftest /, notStarted),
        start("collected ", /^(?:collecting \.\.\. )?collected \d+ items?\b/),
        note("stopping after ", /^!+ stopping after \d+ failures? !+$/, { stoppedEarly: true }),
        failure("FAILED ", /^FAILED (\S+\.py::\S+)/),
        failure("ERROR ", /^ERROR (\S+\.py(?:::\S+)?)(?: - |$)/),
        progress("FAILED ", /^(?:FAILED \S+\.py::|\S+\.py::\S+ FAILED )/, "failed"),
        progress("ERROR ", /^ERROR \S+\.py(?:::\S+)?(?: - |$)/, "failed"),
        progress(" PASSED", /^[^\s"']+\.py::\S+ PASSED\b/, "passed"),
        // With `-qq`, the row of dots is all there is.
        progress("[100%]", /^(?:\S+\.py )?([.sxXFE]+) +\[100%\]$/, ([, row = ""]) =>
          row.includes("F") || row.includes("E") ? "failed" : row.includes(".") ? "passed" : undefined,
        ),
      ],
    },
  ],
};
