// Passes OpenCode's events to Onus. `onus install` writes this file and `onus uninstall` removes it: edits are lost.
// Without Onus it does nothing. OpenCode 1 calls `server`, and OpenCode 2 `setup`.
import { spawn } from "node:child_process";

// biome-ignore lint/complexity/noUselessStringRaw: the installer puts the commands here.
const ONUS_GATE = JSON.parse(String.raw`{}`);

/** Onus has journalled the older ones. */
const NEWEST_MESSAGES = 300;
const BULKY_KEYS = new Set(["attachments", "diagnostics", "diffs", "display", "filediff", "files", "native"]);
/** Such a command may hand work over, and is then judged as a reply is. */
const HANDS_OVER = /\b(?:git|gh|glab)\b/;
const POWERSHELL = `${process.env.SystemRoot}\\System32\\WindowsPowerShell\\v1.0\\powershell.exe`;

/** By folder, the copy of this file that acts there. The user and the project may each have one. */
globalThis.onusGateCopies ??= new Map();
const copies = globalThis.onusGateCopies;

function takeCharge(directory) {
  if (!copies.has(directory)) copies.set(directory, ONUS_GATE);
  return copies.get(directory) === ONUS_GATE;
}

/** Onus's reply. Any failure reads as an empty one. */
function ask(payload) {
  const [{ command, powershell, timeout }] = ONUS_GATE.hooks[payload.opencode_event];
  const options = { cwd: payload.cwd, stdio: ["pipe", "pipe", "ignore"], timeout: timeout * 1000, windowsHide: true };
  return new Promise((resolve, reject) => {
    const input = JSON.stringify(payload, withoutBulk);
    const child =
      powershell && process.platform === "win32"
        ? spawn(POWERSHELL, ["-NoProfile", "-Command", powershell], options)
        : spawn(command, { ...options, shell: true });
    const chunks = [];
    child.on("error", reject).on("close", () => resolve(Buffer.concat(chunks).toString()));
    child.stdout.on("data", (chunk) => chunks.push(chunk));
    child.stdin.on("error", () => {}).end(input);
  }).then((text) => JSON.parse(text || "{}"));
}

function withoutBulk(key, value) {
  return BULKY_KEYS.has(key) || (/^ur[il]$/.test(key) && /^data:/.test(value)) ? undefined : value;
}

/** What both versions do alike. `host` looks up a session and its messages, and shows the user a line. */
function connect(cwd, host) {
  const lineages = new Map();
  const started = new Set();
  const cautions = new Map();

  /** The ids from the main agent's session down to this one, since a subagent has a session of its own. */
  async function lineageOf(id) {
    if (!lineages.has(id)) {
      const { parentID } = await host.session(id);
      lineages.set(id, [...(parentID ? await lineageOf(parentID) : []), id]);
    }
    return lineages.get(id);
  }

  async function send(event, id, details, withHistory = false) {
    try {
      const lineage = await lineageOf(id);
      const histories = withHistory ? await Promise.all(lineage.map(host.messages)) : undefined;
      const reply = await ask({ opencode_event: event, lineage, cwd, ...details, histories });
      if (reply.systemMessage) host.tell(reply.systemMessage);
      return reply;
    } catch (error) {
      host.tell(`Onus failed and checked nothing: ${error.message}`);
      return {};
    }
  }

  return {
    isSubagent: async (id) => (await lineageOf(id)).length > 1,

    async prompt(id, text) {
      if (!started.has(id)) await send("SessionStart", id, {}, true);
      started.add(id);
      await send("Prompt", id, { text });
    },

    /** Throws to deny the call. */
    async beforeTool(id, call) {
      const { block, advice } = await send("BeforeTool", id, { call }, HANDS_OVER.test(call.state.input?.command));
      if (block) throw new Error(block);
      if (advice) cautions.set(call.id, advice);
    },

    /** What to add to the tool's output, if anything. */
    async afterTool(id, call) {
      const advice = [cautions.get(call.id), (await send("AfterTool", id, { call })).advice].filter(Boolean);
      cautions.delete(call.id);
      return advice.length > 0 ? `\n\n<onus>\n${advice.join("\n\n")}\n</onus>` : "";
    },

    /** Why the agent must go back to work, if it must. */
    stop: async (id) => (await send("Stop", id, {}, true)).block,
  };
}

async function setup({ location, session, tool }) {
  // OpenCode 1 calls this too, with none of these.
  if (!tool?.hook || !takeCharge(location.directory)) return undefined;
  const onus = connect(location.directory, {
    session: (sessionID) => session.get({ sessionID }),
    messages: async (sessionID) => (await session.context({ sessionID })).slice(-NEWEST_MESSAGES),
    tell() {},
  });
  await session.hook("prompt", ({ sessionID, prompt }) => onus.prompt(sessionID, prompt.text));
  await tool.hook("execute.before", ({ sessionID, id, tool: name, input }) =>
    onus.beforeTool(sessionID, { id, name, state: { input } }),
  );
  await tool.hook("execute.after", async ({ sessionID, id, tool: name, input, status, result, error }) => {
    const state = { status, input, error, content: result?.content, metadata: result?.metadata };
    const text = await onus.afterTool(sessionID, { id, name, state });
    if (text && Array.isArray(result?.content)) result.content.push({ type: "text", text });
  });
  await session.hook("experimental.idle", async ({ sessionID }) => {
    const text = await onus.stop(sessionID);
    if (text) await session.synthetic({ sessionID, text, description: "Onus sent the answer back" });
  });
  return () => void copies.delete(location.directory);
}

/** `opencode run` has no screen, and stops listening at the first answer. */
const isHeadless = process.argv.includes("run");
/** By session. It outlives a `server`, since a prompt that is sent while OpenCode closes starts another. */
const settling = new Map();

async function server({ client, directory }) {
  if (!takeCharge(directory)) return {};
  const messages = async (id, limit) => (await client.session.messages({ path: { id }, query: { limit } })).data;
  const tell = (message) => {
    if (isHeadless) console.error(message);
    else client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
  };
  const onus = connect(directory, {
    session: async (id) => (await client.session.get({ path: { id } })).data,
    messages: (id) => messages(id, NEWEST_MESSAGES),
    tell,
  });
  const judged = new Map();

  /** OpenCode 1 does not wait at a stop, so a block is a further prompt. Gives the corrected reply, if there is one. */
  async function settle(id) {
    const latest = async () => (await messages(id, 1)).at(-1);
    let corrected;
    for (let reply = await latest(); reply && reply.info.id !== judged.get(id); reply = await latest()) {
      // The person has gone on, and that turn will have a stop of its own.
      if (!reply.info.time.completed) break;
      judged.set(id, reply.info.id);
      const text = await onus.stop(id);
      if (!text || (await latest()).info.id !== reply.info.id) continue;
      // Left out, these would fall back to the defaults, and a planning agent would become one that edits.
      const { agent, providerID, modelID, variant } = reply.info;
      const body = { agent, model: { providerID, modelID }, variant, parts: [{ type: "text", text }] };
      const { data } = await client.session.prompt({ path: { id }, body });
      corrected = data.parts.findLast(({ type }) => type === "text")?.text;
    }
    return corrected;
  }

  const failed = (error) => tell(`Onus failed and checked nothing: ${error.message}`);

  async function settleMainAgent(id) {
    const corrected = (await onus.isSubagent(id)) ? undefined : await settle(id);
    if (corrected && isHeadless) console.error(`\nThat answer was sent back by Onus. It now reads:\n\n${corrected}`);
  }

  return {
    "chat.message": ({ sessionID }, { parts }) => {
      const typed = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
      return onus.prompt(sessionID, typed.map(({ text }) => text).join("\n"));
    },

    "tool.execute.before": ({ sessionID, callID: id, tool: name }, { args: input }) =>
      onus.beforeTool(sessionID, { id, name, state: { input } }),

    async "tool.execute.after"({ sessionID, callID: id, tool: name, args: input }, result) {
      const { output, content, metadata } = result ?? {};
      const report = name === "task" && metadata?.sessionId && (await settle(metadata.sessionId).catch(failed));
      if (report) result.output = output.replace(/(?<=<task_result>\n).*(?=\n<\/task_result>)/s, () => report);
      const state = { status: "completed", input, output, content, metadata };
      const advice = await onus.afterTool(sessionID, { id, name, state });
      // An MCP tool has only `content`.
      if (typeof output === "string") result.output += advice;
      else if (advice) content?.push({ type: "text", text: advice });
    },

    async event({ event: { type, properties } }) {
      const id = properties?.sessionID;
      if (type !== "session.idle" || settling.has(id)) return;
      const settled = settleMainAgent(id).catch(failed);
      settling.set(id, settled);
      await settled;
      settling.delete(id);
    },

    async dispose() {
      if (isHeadless) await Promise.all(settling.values());
      else copies.delete(directory);
    },
  };
}

export default { id: "onus", server, setup };
