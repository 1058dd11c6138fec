import type { Env } from "../../../model/env.ts";
import type { StoredJudgement } from "../../../model/verdict.ts";
import { findRequest, findStop, judgeStop, type StopChoice } from "../../../session/judge-stop.ts";
import { pastProject, pastSettings } from "../../../session/past-project.ts";
import { maskSecrets } from "../../../util/secrets.ts";
import type { CheckedClaim, CheckResult } from "../../public/report.ts";
import { publicMoment } from "../../to-public/claim.ts";
import { openSession } from "./open.ts";

export interface CheckOptions extends StopChoice {
  env: Env;
  config?: string;
  /** Judge the description of a pull request in place of a reply. */
  pullRequest?: boolean;
}

/** Judges one stop of a transcript or trace file, as the hook would have. */
export async function checkStop(path: string, options: CheckOptions): Promise<CheckResult> {
  const { env, config, onNotice } = options;
  const stop = await (options.pullRequest ? findRequest : findStop)(await openSession(path, options.line), options);
  const cwd = stop.session.cwd ?? "";
  const { settings, notices } = await pastSettings(cwd, env, config);
  for (const notice of notices) onNotice?.(notice);
  if (stop.place > 1 && options.reply === undefined)
    onNotice?.(`Line ${stop.line} holds ${stop.place} replies, and this is the last. Choose another with --reply.`);
  const { decision, message, judgements } = judgeStop(stop, pastProject(cwd, settings, env));
  return { decision, message: maskSecrets(message), claims: judgements.map(checkedClaim) };
}

export function checkedClaim({
  claim,
  verdict,
  reason,
  rule,
  cause,
  run,
  detail,
  timeline,
}: StoredJudgement): CheckedClaim {
  return {
    kind: claim.kind,
    quote: maskSecrets(claim.quote),
    verdict,
    reason: reason ?? null,
    rule: rule ?? null,
    cause: cause ?? null,
    detail: maskSecrets(detail),
    run: run === undefined ? null : maskSecrets(run),
    timeline: timeline.map(publicMoment),
  };
}
