import { basename, dirname, join } from "node:path";
import { namesIn, readObject } from "../../host/files/files.ts";
import { asString } from "../../util/json.ts";
import type { RelatedFile } from "../harness.ts";

const SUBAGENT_FOLDER = /[\\/]subagents(?:[\\/]workflows[\\/][^\\/]+)?$/;

export function related(path: string): RelatedFile[] {
  const ownId = subagentId(basename(path));
  if (ownId !== undefined && SUBAGENT_FOLDER.test(dirname(path))) {
    const parent = dirname(path).replace(SUBAGENT_FOLDER, "") + path.slice(path.lastIndexOf(".jsonl"));
    return [{ relation: "parent", path: parent, agent: ownId }];
  }
  const folder = join(path.replace(/\.jsonl(?:\.gz)?$/, ""), "subagents");
  const workflows = join(folder, "workflows");
  return [...subagentsIn(folder), ...namesIn(workflows).flatMap((run) => subagentsIn(join(workflows, run), run))];
}

/** A workflow's folder has the name of its run, which is the `task` of the call that started it. */
function subagentsIn(folder: string, run?: string): RelatedFile[] {
  return namesIn(folder).flatMap((name): RelatedFile[] => {
    const agent = subagentId(name);
    if (agent === undefined) return [];
    const meta = readObject(join(folder, `agent-${agent}.meta.json`)) ?? {};
    const [agentType, callId] = [asString(meta.agentType), run ?? asString(meta.toolUseId)];
    return [{ relation: "subagent", path: join(folder, name), agent, agentType, callId }];
  });
}

/** Compaction runs as a subagent too, and its file repeats the parent's history. */
function subagentId(fileName: string): string | undefined {
  return /^agent-(?!acompact)(.+)\.jsonl(?:\.gz)?$/.exec(fileName)?.[1];
}
