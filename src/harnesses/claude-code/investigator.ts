import { join } from "node:path";
import { readObject } from "../../host/files/files.ts";
import { asArray, asObject, asString, type JsonObject } from "../../util/json.ts";
import { lastJsonObject } from "../../util/json-answer.ts";
import type { Inquiry, Investigator } from "../investigator.ts";
import { claudeHome } from "./folders.ts";

/** Never `--allowedTools Read`, which opens paths outside the project, nor `--bare`, which loses a subscription login. */
const CONFINEMENT = [
  ...["--tools", "Read,Grep,Glob", "--restricted", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands"],
  ...["--permission-mode", "dontAsk", "--no-session-persistence", "--max-turns", "25", "--max-budget-usd", "1"],
];

/** `--restricted` ignores the user's settings, and with them these ways to log in. */
const LOGIN_KEYS = ["apiKeyHelper", "awsAuthRefresh", "awsCredentialExport"];

export const investigator: Investigator = {
  program: "claude",
  locations: (env) => [join(claudeHome(env), "local", "claude")],
  ask,
};

async function ask({ run, prompt, model = "haiku", root, env, schema, secrets }: Inquiry): Promise<unknown> {
  const user = readObject(join(claudeHome(env), "settings.json")) ?? {};
  const project = ["settings.json", "settings.local.json"].map((name) => readObject(join(root, ".claude", name)) ?? {});
  const deny = [
    ...secrets.flatMap((name) => [`Read(**/${name})`, `Read(**/${name}/**)`]),
    ...[user, ...project].flatMap(deniedReads),
  ];
  const login = Object.fromEntries(LOGIN_KEYS.map((key) => [key, asString(user[key])]));
  const settings = JSON.stringify({ ...login, disableAllHooks: true, permissions: { deny } });
  const answering = ["--output-format", "json", "--json-schema", JSON.stringify(schema)];
  const { stdout, failure } = await run(
    ["-p", ...CONFINEMENT, "--settings", settings, "--model", model, ...answering],
    {
      cwd: root,
      input: prompt,
      env: Object.fromEntries(Object.entries(asObject(user.env)).map(([name, value]) => [name, String(value)])),
    },
  );
  const { is_error, result, subtype, structured_output } = lastJsonObject(stdout) ?? {};
  if (is_error === true) throw new Error(`failed: ${asString(result) ?? asString(subtype)}`);
  if (failure) throw new Error(failure);
  return structured_output ?? lastJsonObject(asString(result) ?? "");
}

/** What the agent may not read, its investigator may not either. A `!` would take one of our own rules back. */
function deniedReads(settings: JsonObject): string[] {
  const rules = asArray(asObject(settings.permissions).deny).flatMap((rule) => asString(rule) ?? []);
  return rules.filter((rule) => rule.startsWith("Read(") && !rule.includes("!"));
}
