import { RUN_KINDS } from "../kinds.ts";
import {
  coversTheClaim,
  meetsTheStandard,
  notWeakened,
  passed,
  reachesTheWork,
  unchanged,
  uncontested,
} from "../premises/of-a-pass.ts";
import type { RunRule } from "../rule.ts";
import { account } from "../wording.ts";

export const freshPass: RunRule = {
  id: "fresh-pass",
  summary: "A run that covers the claim passed, and nothing that bears on it has changed.",
  about: "run",
  concludes: { verdict: "supported" },
  stage: "stable",
  kinds: RUN_KINDS,
  premises: [passed, coversTheClaim, unchanged, reachesTheWork, uncontested, notWeakened, meetsTheStandard],
  message: ({ run }) => account(run),
};
