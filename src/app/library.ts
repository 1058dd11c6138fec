import { readStatement } from "../claims/index.ts";
import { runAudit } from "./commands/audit/audit.ts";
import { checkStop } from "./commands/audit/check.ts";
import { openSession } from "./commands/audit/open.ts";
import { redactor } from "./commands/audit/redact.ts";
import type * as Public from "./public/library.ts";
import { publicClaim } from "./to-public/claim.ts";
import { publicStep } from "./to-public/step.ts";

export { UsageError } from "../util/errors.ts";

export const readSession: typeof Public.readSession = async (path, line) => {
  const { harness, own } = await openSession(path, line);
  const steps: Public.Session["steps"] = [];
  await own.scan({ onStep: (step, at) => void steps.push({ ...publicStep(step), line: own.line ?? at }) });
  return { harness, steps };
};

export const findClaims: typeof Public.findClaims = (message) => readStatement(message, {}).claims.map(publicClaim);

export const judge: typeof Public.judge = (path, { line, reply, message, config, env } = {}) =>
  checkStop(path, { line, reply, message, config, env: env ?? process.env });

export const audit: typeof Public.audit = (paths = [], options = {}) => {
  const { env = process.env, config, since, project, agents, redact, onClaim, onHandOver } = options;
  const hide = redact ? redactor(redact === true ? undefined : redact.salt) : undefined;
  return runAudit({ paths, env, config, since: since?.getTime(), project, agents, hide, onClaim, onHandOver, jobs: 1 });
};
