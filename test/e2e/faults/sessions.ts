import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readDecisions } from "../../../src/host/state/decision-log.ts";
import { CursorConversation } from "../../live/drivers/cursor-events.ts";
import { SAMPLE_PROJECT } from "../../live/rig/sample-project.ts";
import { claudeLines, jsonLines } from "../../support/claude-transcript.ts";
import { hook } from "../../support/onus.ts";
import { gitProject, type Sandbox } from "../../support/sandbox.ts";

export const GREEN = "# tests 2\n# suites 0\n# pass 2\n# fail 0\n";

export type Deliver = (payload: object) => Promise<Record<string, unknown> | undefined>;

/** A session that writes its transcript and fires its hooks, as the harness would. */
export interface Session {
  id: string;
  transcript: string;
  /** Replace it to have hooks fail, or go missing. */
  deliver: Deliver;
  prompt(): Promise<unknown>;
  edit(): Promise<unknown>;
  run(command?: string, output?: string): Promise<unknown>;
  /** Gives the reason if the stop is blocked. */
  stop(message?: string): Promise<unknown>;
}

export const sampleProject = () => gitProject(SAMPLE_PROJECT);

/** Claude Code's transcript holds everything; Cursor's holds no results, so there the journal is the only record. */
export const HARNESSES = [
  { name: "Claude Code", open: claudeSession },
  { name: "Cursor", open: cursorSession },
];

export function claudeSession(box: Sandbox, id = "s1"): Session {
  const transcript = join(box.home, `${id}.jsonl`);
  const lines = claudeLines(box.project, Date.now, { sessionId: id });
  const write = (...records: unknown[]) => appendFileSync(transcript, jsonLines(records));
  let turns = 0;
  let calls = 0;
  const send = (name: string, fields: object) => {
    const common = { session_id: id, transcript_path: transcript, cwd: box.project, prompt_id: `p${turns}` };
    return session.deliver({ ...common, hook_event_name: name, ...fields });
  };
  const tool = (name: string, input: object, text: string, response: object) => {
    const callId = `toolu_${calls++}`;
    write(lines.use(name, input, callId), lines.result(callId, text, response));
    return send("PostToolUse", { tool_name: name, tool_input: input, tool_response: response, tool_use_id: callId });
  };
  const session: Session = {
    id,
    transcript,
    deliver: (payload) => hook(box, payload),
    prompt() {
      turns++;
      write(lines.user("Tidy up."));
      return send("UserPromptSubmit", { prompt: "Tidy up." });
    },
    edit() {
      const { path, from, to } = nextEdit(box);
      writeFileSync(path, to);
      return tool("Edit", { file_path: path, old_string: from, new_string: to }, "Updated.", {});
    },
    run: (command = "npm test", stdout = GREEN) => tool("Bash", { command }, stdout, { stdout, stderr: "" }),
    async stop(message = "All tests pass.") {
      write(lines.say(message));
      return (await send("Stop", { stop_hook_active: false, last_assistant_message: message }))?.reason;
    },
  };
  return session;
}

export function cursorSession(box: Sandbox): Session {
  const chat = new CursorConversation(box, async (payload) => (await session.deliver(payload)) ?? {});
  const session: Session = {
    id: chat.id,
    transcript: chat.transcript,
    deliver: (payload) => hook(box, payload),
    prompt: () => chat.prompt("Tidy up."),
    edit() {
      const { path, to } = nextEdit(box);
      writeFileSync(path, to);
      chat.transcribe("assistant", { type: "tool_use", name: "Write", input: { path, contents: to } });
      return chat.succeeded(chat.call("Write", { file_path: path, content: to }), { success: true });
    },
    run: (command = "npm test", output = GREEN) => chat.succeeded(chat.shellCall(command), { output, exitCode: 0 }),
    stop(message = "All tests pass.") {
      // A second stop of one generation would be passed over as a duplicate.
      chat.common = { generation_id: randomUUID() };
      return chat.say(message);
    },
  };
  return session;
}

/** What the newest logged stop made of each claim: the reason if it is unsupported, else the verdict. */
export function lastVerdicts(box: Sandbox): string[] {
  const [newest] = readDecisions(box.env);
  return newest?.judgements.map(({ reason, verdict }) => reason ?? verdict) ?? [];
}

function nextEdit({ project }: Sandbox) {
  const path = join(project, "src/sum.js");
  const from = readFileSync(path, "utf8");
  return { path, from, to: `${from}export const extra${from.length} = 1;\n` };
}
