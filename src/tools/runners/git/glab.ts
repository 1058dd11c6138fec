import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const glab: Tool = {
  name: "glab",
  ecosystem: "any",
  valueOptions: "-R --repo -b --branch",
  checks(call) {
    if (call.is("ci pipeline") && call.is("status view get list", 1)) return [{ kind: "ci" }];
    if (call.is("mr") && call.is("create merge", 1)) return [{ kind: "push", implied: true }];
    return call.is("mr issue repo api auth release label") ? [] : undefined;
  },
  readers: [
    {
      kind: "ci",
      rules: [
        total("Pipeline ", /^Pipeline [sS]tate: (success|failed|running|pending|created)$/, ([, state]) =>
          state === "success" ? "passed" : state === "failed" ? "failed" : "pending",
        ),
      ],
    },
  ],
};
