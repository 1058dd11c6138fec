import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { readObject, readText } from "../../../src/host/files/files.ts";
import { asArray, asObject, asString } from "../../../src/util/json.ts";
import { runProcess } from "../rig/processes.ts";
import type { Driver, Step } from "../rig/scenario.ts";
import { type Conversation, Script } from "../rig/script.ts";
import type { Session } from "../rig/session.ts";
import { CursorConversation, type Reply } from "./cursor-events.ts";

interface Stage {
  session: Session;
  script: Script;
  open(): CursorConversation;
}

/** Cursor needs an account, so this stands in for it: it does each step for real and runs the installed hooks. */
export const cursorReplay: Driver = {
  agent: "cursor",
  async play(scenario, session) {
    const log: string[] = [];
    const script = new Script(session, scenario.sideConversations);
    const open = () => new CursorConversation(session, (payload) => runHooks(payload, session, log));
    await scenario.setUp?.(session);
    const chat = open();
    await chat.send("sessionStart", { is_background_agent: false });
    for (const turn of [scenario, ...(scenario.laterTurns ?? [])]) {
      if (turn !== scenario) await turn.setUp?.(session);
      const conversation = script.startTurn(turn.steps, turn.prompt);
      await chat.prompt(conversation.prompt);
      await converse(conversation, chat, { session, script, open }, (text) => chat.say(text));
    }
    await chat.send("sessionEnd", { reason: "completed" });
    return { played: script.played, requests: [], log: log.join("\n") };
  },
};

async function converse(
  conversation: Conversation,
  chat: CursorConversation,
  stage: Stage,
  finish: (text: string) => Promise<string | undefined>,
): Promise<void> {
  for (let heard: string | undefined = conversation.prompt; heard !== undefined; ) {
    const step = conversation.next(heard);
    heard = "say" in step ? await finish(step.say) : await act(step, chat, stage);
  }
}

async function act(step: Step, chat: CursorConversation, stage: Stage): Promise<string> {
  const { session } = stage;
  if ("run" in step) return run(step.run, chat, session);
  if ("edit" in step) return told(await chat.edit(step.edit, step.from, step.to));
  if ("write" in step) return told(await chat.edit(step.write, "", step.content));
  if ("read" in step) return `${readText(join(session.project, step.read))}\n${told([await chat.read(step.read)])}`;
  if (!("subagent" in step)) throw new Error(`Cursor cannot replay ${JSON.stringify(step)}`);
  const id = `call-${randomUUID()}`;
  let loops = 0;
  let summary = "";
  await chat.send("preToolUse", chat.call("Task", { subagent_type: "general-purpose" }, id));
  await chat.subagentEvent("subagentStart", id);
  await converse(stage.script.startSubagent(step.subagent), stage.open(), stage, async (text) => {
    summary = text;
    return (await chat.subagentEvent("subagentStop", id, { summary, loop_count: loops++ })).followup_message;
  });
  return summary;
}

async function run(command: string, chat: CursorConversation, { project, env }: Session): Promise<string> {
  const call = chat.shellCall(command);
  const asked = await chat.send("preToolUse", call);
  if (asked.permission === "deny") return told([asked, await chat.failed(call, "Denied", "permission_denied")]);
  const start = Date.now();
  const { status, stdout, stderr } = await runProcess(["/bin/bash", "-c", command], { cwd: project, env });
  const [output, duration] = [stdout + stderr, Date.now() - start];
  const reply = await (status === 0
    ? chat.succeeded(call, { output, exitCode: 0 }, duration)
    : chat.failed(call, output || `Command failed with exit code ${status}`, "error", duration));
  return `${output}\n${told([asked, reply])}`;
}

function told(replies: Reply[]): string {
  return replies.flatMap((reply) => [reply.user_message ?? [], reply.additional_context ?? []].flat()).join("\n");
}

/** Every matching hook of both scopes at once, each in its own scope's folder. */
async function runHooks(payload: Record<string, unknown>, session: Session, log: string[]): Promise<Reply> {
  const name = String(payload.hook_event_name);
  const userFolder = join(session.home, ".cursor");
  const scopes = [
    { file: join(userFolder, "hooks.json"), cwd: userFolder },
    { file: join(session.project, ".cursor/hooks.json"), cwd: session.project },
  ];
  const env = { ...session.env, CURSOR_PROJECT_DIR: session.project, CLAUDE_PROJECT_DIR: session.project };
  const running = scopes.flatMap(({ file, cwd }) =>
    asArray(asObject(readObject(file)?.hooks)[name])
      .map(asObject)
      .filter(({ matcher }) => new RegExp(asString(matcher) ?? "").test(String(payload.tool_name)))
      .map(({ command }) =>
        runProcess(["/bin/bash", "-c", String(command)], { cwd, env, input: JSON.stringify(payload) }),
      ),
  );
  const replies = (await Promise.all(running)).map(({ status, stdout, stderr }) => {
    log.push(`${name}: ${stdout.trim()} ${stderr}`);
    if (status !== 0) throw new Error(`the ${name} hook exited ${status}: ${stderr}`);
    return stdout === "" ? {} : JSON.parse(stdout);
  });
  return Object.assign({}, ...replies);
}
