import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import {
  asAnswer,
  CLAIM_STATUSES,
  type Conclusion,
  type InvestigatorAnswer,
} from "../../gates/excuses/investigation.ts";
import type { Inquiry, Investigator } from "../../harnesses/investigator.ts";
import { HARNESSES } from "../../harnesses/registry.ts";
import { findProgram, liesWithin, searchPath } from "../../host/process/programs.ts";
import { runLimited } from "../../host/process/run-limited.ts";
import type { Job } from "../../host/state/investigations.ts";
import { homeFolder } from "../../host/state/state-folder.ts";
import type { Env } from "../../model/env.ts";
import type { InvestigatorChoice } from "../../model/settings.ts";
import { messageOf } from "../../util/errors.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { clip } from "../../util/text.ts";
import { customInvestigator } from "./custom-command.ts";
import { SECRET_FILES } from "./secret-files.ts";

const MAX_STORED_TEXT = 2_000;

const ANSWER_SCHEMA = {
  type: "object",
  properties: {
    blocker_false: { type: "boolean" },
    claim_status: { type: "string", enum: CLAIM_STATUSES },
    report: { type: "string" },
  },
  required: ["blocker_false", "claim_status", "report"],
  additionalProperties: false,
};

/** Asks each runner in turn until one gives a valid answer. Never throws. */
export async function investigate(job: Job, env: Env, stop: AbortSignal): Promise<Conclusion> {
  const failures: string[] = [];
  try {
    const root = realpathSync(job.root);
    if (liesWithin(root, homeFolder(env))) throw new Error("the session's folder is not a project: it holds your home");
    for (const choice of job.runners.length > 0 ? job.runners : [await ownRunner(job.harness)]) {
      const runner = "use" in choice ? choice.use : basename(choice.command[0] ?? "");
      try {
        const answer = await ask(choice, { ...job, root }, env, stop);
        return { outcome: "answered", runner, answer: { ...answer, report: storable(answer.report) } };
      } catch (error) {
        failures.push(`${runner} ${messageOf(error)}`);
      }
      if (stop.aborted) break;
    }
  } catch (error) {
    failures.push(messageOf(error));
  }
  return { outcome: "unchecked", reason: storable(failures.join("; ")) };
}

/** Never another vendor's: only the user's settings may send the code there. */
async function ownRunner(harnessId: string): Promise<InvestigatorChoice> {
  const investigator = await investigatorOf(harnessId);
  if (investigator) return { use: investigator.program };
  const harness = HARNESSES.find(({ id }) => id === harnessId);
  throw new Error(
    `${harness?.name ?? harnessId} has no read-only investigator, and excuses.runners in the user's Onus settings names none`,
  );
}

async function ask(choice: InvestigatorChoice, job: Job, given: Env, stop: AbortSignal): Promise<InvestigatorAnswer> {
  const { root, prompt, timeoutSeconds } = job;
  const investigator = "use" in choice ? await builtIn(choice.use) : customInvestigator(choice.command);
  const running = investigator === (await investigatorOf(job.harness)) ? (job.program ?? []) : [];
  const program = findProgram(investigator.program, [running, investigator.locations(given)].flat(), root, given);
  if (!program) throw new Error("was not found outside the project");
  // The second variable keeps catstack's hooks, where they are installed too, from judging the investigator.
  const env = { ...given, PATH: searchPath(root, given), ONUS_INVESTIGATOR: "1", CATSTACK_LLM_JUDGE_CHILD: "1" };
  const limits = { deadline: Date.now() + timeoutSeconds * 1000, timeoutSeconds, stop };
  const scratch = mkdtempSync(join(tmpdir(), "onus-investigation-"));
  const inquiry: Inquiry = {
    prompt,
    model: "use" in choice ? choice.model : undefined,
    root,
    env,
    scratch,
    schema: ANSWER_SCHEMA,
    secrets: SECRET_FILES,
    reader: [process.execPath, join(__dirname, "reader.cjs"), root],
    run: (args, options) => runLimited([program, ...args], { ...options, env: { ...options.env, ...env } }, limits),
  };
  try {
    const answer = asAnswer(await investigator.ask(inquiry));
    if (!answer) throw new Error("gave no valid answer");
    return answer;
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

function investigatorOf(harnessId: string): Promise<Investigator> | undefined {
  return HARNESSES.find(({ id }) => id === harnessId)?.investigator?.();
}

async function builtIn(name: string): Promise<Investigator> {
  const investigators = await Promise.all(HARNESSES.map((harness) => harness.investigator?.()));
  const found = investigators.find((investigator) => investigator?.program === name);
  if (!found) throw new Error("is not a known investigator");
  return found;
}

function storable(text: string): string {
  return clip(maskSecrets(text), MAX_STORED_TEXT);
}
