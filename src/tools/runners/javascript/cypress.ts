import { tests } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const cypress: Tool = {
  name: "cypress",
  ecosystem: "javascript",
  valueOptions: "-s --spec -b --browser -c --config -C --config-file -e --env -r --reporter -P --project",
  checks: (call) =>
    call.is("run")
      ? [tests(call.values("-s --spec").flatMap((list) => list.split(",")))]
      : call.is("open")
        ? undefined
        : [],
  readers: [
    {
      kind: "tests",
      // The counts are left to the Mocha lines that Cypress prints for each spec.
      rules: [
        total("All specs passed!", /^[✔√] +All specs passed!/, "passed"),
        total(" failed (", /^[✖×] +\d+ of \d+ failed \(\d+%\)/, "failed"),
        total("no spec files were found", /^Can't run because no spec files were found/, "empty"),
      ],
    },
  ],
};
