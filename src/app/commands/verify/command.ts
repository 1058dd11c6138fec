import { type Command, Option } from "commander";
import { findRoot } from "../../../host/files/root.ts";
import { loadSettings } from "../../../host/settings/load.ts";
import { UsageError } from "../../../util/errors.ts";
import { printable } from "../../../util/text.ts";
import { say } from "../say.ts";
import { describeVerification } from "./text.ts";
import { verifyChecks } from "./verify-checks.ts";

interface VerifyFlags {
  push?: boolean;
  baseline?: boolean;
  json?: boolean;
}

const EXIT_CODES = `
Exits 0 when every check has passed, 1 when one has not, and 2 when the checks are not approved.
With --push only a new failure exits 1, and with --baseline none does.`;

export function register(program: Command): void {
  program
    .command("verify")
    .description("Run the approved checks that have not passed on this tree")
    .option("--push", "do as the push gate does, for a pre-push hook")
    .addOption(new Option("--baseline", "run every check, and remember what fails now as old").conflicts("push"))
    .option("--json", "print JSON")
    .addHelpText("after", EXIT_CODES)
    .action(verify);
}

async function verify({ push, baseline, json }: VerifyFlags): Promise<void> {
  const { env } = process;
  const root = findRoot(process.cwd(), env);
  const { settings, origins, checksApproved, notices } = await loadSettings({ root, env });
  for (const notice of notices) process.stderr.write(`onus: ${printable(notice)}\n`);
  if (!checksApproved) throw new UsageError(`the checks in ${origins.checks} are not approved. Run \`onus trust\`.`);
  const purpose = baseline ? "baseline" : push ? "push" : "all";
  const verification = await verifyChecks(purpose, root, settings, env);
  say(json ? JSON.stringify(verification, null, 2) : describeVerification(verification, purpose));
  if (!verification.ok) process.exitCode = 1;
}
