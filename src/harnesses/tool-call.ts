import type { Call } from "../model/step.ts";
import { asString, type JsonObject } from "../util/json.ts";
import { resolvePath } from "../util/paths.ts";

const EDITING_NAME = /(?:write|edit|create|replace|insert)_?(?:text_)?(?:file|symbol|content|lines|after|before)/i;
const DESCRIBING_NAME = /(?:create|update|edit|save)_(?:pull|merge)_request$/;

/** For a shell tool that does not name its shell: on Windows, every such harness starts PowerShell by default. */
export function shellCall(command: string, cwd: string, shell = /^[a-z]:/i.test(cwd) ? "powershell" : "sh"): Call {
  const isPowerShell = /(?:^|[\\/])(?:pwsh|powershell)(?:\.exe)?$/i.test(shell.slice(-20));
  return { kind: "shell", command, cwd, ...(isPowerShell && { dialect: "powershell" }) };
}

/** A tool that no harness defines, such as an MCP server's, judged by its name and the shape of its input. */
export function toolCall(name: string, input: JsonObject, cwd: string): Call {
  const path = asString(input.path) ?? asString(input.file_path) ?? asString(input.relative_path);
  const isRemote = "repo" in input || "owner" in input;
  if (path !== undefined && !isRemote && EDITING_NAME.test(name)) {
    return {
      kind: "edit",
      edits: [{ path: resolvePath(cwd, path), action: "update", after: asString(input.content) }],
    };
  }
  const excerpt = asString(input.command) ?? asString(input.code) ?? JSON.stringify(input);
  const description = DESCRIBING_NAME.test(name) ? (asString(input.body) ?? asString(input.description)) : undefined;
  return { kind: "tool", name, input: excerpt.slice(0, 600), ...(description && { description }) };
}
