import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../../host/files/files.ts";
import type { Env } from "../../model/env.ts";
import { asObject, asString, parseJson } from "../../util/json.ts";
import { lastJsonObject } from "../../util/json-answer.ts";
import type { Inquiry, Investigator } from "../investigator.ts";

const READER = "onus_reader";

const FEATURES_OFF = [
  ...["hooks", "shell_tool", "shell_snapshot", "js_repl", "view_image", "multi_agent", "multi_agent_v2", "apps"],
  ...["plugins", "goals", "image_generation", "sleep_tool", "tool_suggest", "browser_use", "computer_use", "memories"],
  ...["config_tools", "request_permissions_tool", "skill_mcp_dependency_install", "unbounded_connection_retries"],
];

const SETTINGS = [
  ...['approval_policy="never"', 'web_search="disabled"', "notify=[]", "agents.enabled=false"],
  ...["project_doc_max_bytes=0", "skills.include_instructions=false"],
];

export const investigator: Investigator = { program: "codex", locations, ask };

function locations(env: Env): string[] {
  return env.CODEX_MANAGED_PACKAGE_ROOT ? [join(env.CODEX_MANAGED_PACKAGE_ROOT, "bin", "codex.js")] : [];
}

/** Codex works in an empty folder, so that no setting of the project's applies, and reads through our server. */
async function ask(inquiry: Inquiry): Promise<unknown> {
  const { prompt, model, scratch, schema, reader } = inquiry;
  const disabled = await featureFlags(inquiry);
  const [command, ...args] = reader.map((word) => JSON.stringify(word));
  const servers = [
    ...(await userServers(inquiry, disabled)).map((name) => `${JSON.stringify(name)}={enabled=false}`),
    `${READER}={command=${command},args=[${args}],enabled=true,required=true,omit_tools_from=["deferred"]}`,
  ];
  const [schemaFile, answerFile] = [join(scratch, "schema.json"), join(scratch, "answer.json")];
  writeFileSync(schemaFile, JSON.stringify(schema));
  const exec = [
    ...["exec", "--ephemeral", "--skip-git-repo-check", "--ignore-rules", "-C", scratch, "--sandbox", "read-only"],
    ...disabled,
    ...[...SETTINGS, `mcp_servers={${servers}}`].flatMap((setting) => ["-c", setting]),
    ...(model ? ["--model", model] : []),
    ...["--output-schema", schemaFile, "-o", answerFile, "-"],
  ];
  await outputOf(inquiry, exec, `${prompt}\n\nThe project is not in your folder: read it with the ${READER} tools.`);
  return lastJsonObject(readText(answerFile) ?? "");
}

/** A name that this version does not know is fatal to it. */
async function featureFlags(inquiry: Inquiry): Promise<string[]> {
  const known = (await outputOf(inquiry, ["features", "list"])).split("\n").map((line) => line.split(/\s/)[0]);
  if (!known.includes("shell_tool"))
    throw new Error("was not run: this version has no known way to turn its shell off");
  return FEATURES_OFF.filter((name) => known.includes(name)).flatMap((name) => ["--disable", name]);
}

/** Each is turned off by name, because ignoring the user's config would lose their model and provider too. */
async function userServers(inquiry: Inquiry, disabled: string[]): Promise<string[]> {
  const listed = parseJson(await outputOf(inquiry, ["mcp", "list", "--json", ...disabled]));
  if (!Array.isArray(listed)) throw new Error("was not run: its MCP servers could not be listed");
  return listed.flatMap((server) => asString(asObject(server).name) ?? []).filter((name) => name !== READER);
}

async function outputOf({ run, scratch }: Inquiry, args: string[], input?: string): Promise<string> {
  const { stdout, failure } = await run(args, { cwd: scratch, input });
  if (failure) throw new Error(failure);
  return stdout;
}
