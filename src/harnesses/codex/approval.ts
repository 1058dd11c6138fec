import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { readObject, readText } from "../../host/files/files.ts";
import type { Env } from "../../model/env.ts";
import { messageOf, UsageError } from "../../util/errors.ts";
import { asArray, asObject, type JsonObject } from "../../util/json.ts";
import { isSamePath } from "../../util/paths.ts";
import { codexHome } from "./rollout-files.ts";

export interface HookApproval {
  event: string;
  /** Codex runs a hook only when it is `trusted`. `modified`: what was trusted in its place was something else. */
  status: "trusted" | "untrusted" | "modified" | "disabled";
}

const DEFAULT_TIMEOUT_SECONDS = 600;

/** Whether the user has approved, in Codex, each hook of `hookFile` whose command is wanted. Changes nothing. */
export function hookApprovals(hookFile: string, isWanted: (command: unknown) => boolean, env: Env): HookApproval[] {
  const approvals = asObject(asObject(userConfig(env).hooks).state);
  return Object.entries(asObject(readObject(hookFile)?.hooks)).flatMap(([event, groups]) =>
    asArray(groups).flatMap((group, groupIndex) =>
      asArray(asObject(group).hooks).flatMap((handler, handlerIndex): HookApproval[] => {
        if (!isWanted(asObject(handler).command)) return [];
        const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
        const place = `${name}:${groupIndex}:${handlerIndex}`;
        const approvalOf = (file: string) =>
          Object.entries(approvals).find(([key]) => isSamePath(key, `${file}:${place}`))?.[1];
        const approval = approvalOf(hookFile) ?? approvalOf(realpathSync(hookFile));
        return [{ event, status: statusOf(asObject(approval), hashOf(name, asObject(group), asObject(handler))) }];
      }),
    ),
  );
}

export function userConfig(env: Env): JsonObject {
  const path = join(codexHome(env), "config.toml");
  try {
    return parse(readText(path) ?? "", { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw new UsageError(`${path} is not valid TOML: ${messageOf(error).split("\n")[0]}`);
  }
}

function statusOf(approval: JsonObject, hash: string): HookApproval["status"] {
  if (approval.enabled === false) return "disabled";
  if (approval.trusted_hash === undefined) return "untrusted";
  return approval.trusted_hash === hash ? "trusted" : "modified";
}

/** Codex hashes compact JSON with its defaults filled in and its keys sorted, so their order here matters. */
function hashOf(name: string, { matcher }: JsonObject, handler: JsonObject): string {
  const { async = false, command, statusMessage, timeout = DEFAULT_TIMEOUT_SECONDS, type } = handler;
  const identity = { event_name: name, hooks: [{ async, command, statusMessage, timeout, type }], matcher };
  return `sha256:${createHash("sha256").update(JSON.stringify(identity)).digest("hex")}`;
}
