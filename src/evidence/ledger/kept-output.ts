import type { Invocation } from "../../model/invocation.ts";
import { plainText, purposeOf, readSummaries } from "../../tools/runners/index.ts";
import { gitCommand } from "../../tools/shell/index.ts";
import { MASK } from "../../util/secrets.ts";
import { isListed } from "../../util/tables.ts";
import { mayBeLog } from "./file-roles.ts";
import { hashesIn, tailOf } from "./output-facts.ts";
import { printsSecrets } from "./prints-secrets.ts";

/** Of what these print, only the commit hashes are evidence. */
const GIT_SHOWING_CONTENT = "diff show log blame grep cat-file config";

/** As much of a command line's output as any rule reads. No more may go into a journal or a trace. */
export function keptOutput(output: string, invocations: Invocation[]): string | undefined {
  const programs = invocations.filter(({ role }) => role === "executes");
  if (invocations.some(printsSecrets))
    return programs.length === 0 || programs.some(printsSecrets) ? undefined : withoutVariables(output);
  if (invocations.some(({ reads }) => reads.some(mayBeLog))) return output;
  const git = invocations.filter(({ program }) => program === "git");
  if (git.some(({ args }) => !isListed(GIT_SHOWING_CONTENT, gitCommand(args).name))) return output;
  if (programs.length === 0) return git.length > 0 ? hashesIn(plainText(output)).join("\n") : undefined;
  // An echo may mark a status anywhere in the output, and these others print hashes.
  const isReadThroughout = invocations.some(({ program }) => isListed("echo printf git gh glab jj", program));
  if (isReadThroughout || !programs.every(isErrand)) return output;
  const text = plainText(output);
  return readSummaries(text).length > 0 ? output : tailOf(text);
}

/** A short number stays, since it may be an echoed status. */
function withoutVariables(output: string): string {
  return plainText(output).replace(
    /^((?:\S{1,200}:|export |declare -x )?[A-Za-z_]\w{0,200}=)(?!\d{0,3}$).*/gm,
    `$1${MASK}`,
  );
}

/** Only its last lines are ever read: an excuse's investigator is told how it ended. */
function isErrand(invocation: Invocation): boolean {
  return isListed("chore request", purposeOf(invocation));
}
