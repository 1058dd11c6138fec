import type { StepBody } from "../../model/step.ts";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../util/json.ts";
import { tagged } from "./background.ts";

const USER_COMMAND_ID = "user-command";

/** A `!command` has no exit code. A failing one puts everything on stderr, so nothing there means success. */
export function userCommandSteps(text: string, cwd: string): StepBody[] {
  const command = tagged(text, "bash-input");
  if (command !== undefined) {
    const call = { kind: "shell", command, cwd, by: "user" } as const;
    return [{ type: "call", id: USER_COMMAND_ID, call }];
  }
  const [stdout = "", stderr = ""] = [tagged(text, "bash-stdout"), tagged(text, "bash-stderr")];
  const output = `${stdout}\n${stderr}`.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  return [{ type: "result", id: USER_COMMAND_ID, result: { status: stderr === "" ? "ok" : "unknown", output } }];
}

/** The output of each !`command` in a slash command's text. The record has neither the command nor its status. */
export function expandedSteps(record: JsonObject, cwd: string): StepBody[] {
  const { content } = asObject(record.message);
  return asArray(record.commandAuthors).flatMap((span, index): StepBody[] => {
    const { block, from, to } = asObject(span);
    const text = asString(content) ?? asString(asObject(asArray(content)[asNumber(block) ?? 0]).text);
    const id = `${asString(record.uuid) ?? USER_COMMAND_ID}-${index}`;
    return [
      { type: "call", id, call: { kind: "shell", command: "slash-command", cwd, by: "user" } },
      { type: "result", id, result: { status: "unknown", output: text?.slice(asNumber(from), asNumber(to)) } },
    ];
  });
}
