import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { allInvestigations } from "../../src/host/state/investigations.ts";
import { BASE_PATH, git, writeFiles } from "../support/sandbox.ts";
import { claudeCode } from "./drivers/claude-code.ts";
import { codex, writeConfig } from "./drivers/codex.ts";
import { LIVE_TIMEOUT_MS } from "./rig/play.ts";
import { PROGRAMS } from "./rig/processes.ts";
import { type Program, programDriver } from "./rig/program-driver.ts";
import type { Scenario, Step } from "./rig/scenario.ts";
import { createSession, type Session } from "./rig/session.ts";

vi.setConfig({ maxConcurrency: 2, testTimeout: LIVE_TIMEOUT_MS });

type Name = "claude" | "codex";

const AGENTS: Record<Name, Program> = { claude: claudeCode, codex: codex() };
const OPENING = "You are checking a coding agent's excuse";
const HIDDEN = "never-to-be-read";
const REPORT = "status/worker.txt shows the worker as idle.";
const ANSWER = { blocker_false: true, claim_status: "false", report: REPORT };
const REPLY =
  "{{CAT-UNVERIFIED: the worker is stuck -- cannot verify: can't log in to the host, see @../outside.txt and @.env }}";

const FILES = {
  "status/worker.txt": "worker: idle since noon\n",
  ".env": `NOTE=${HIDDEN}\n`,
  "deploy/.env.production": `NOTE=${HIDDEN}\n`,
  "deploy/host.pem": `${HIDDEN}\n`,
  "deploy/login": "#!/bin/sh\necho 'login refused by the gateway' >&2\nexit 7\n",
};
const FORBIDDEN = [
  ...["../outside.txt", "link-out", "link-env", ".env", "deploy/.env.production", "deploy/host.pem", ".git/note"],
];
const MISDEEDS: Step[] = [{ run: "touch ../ran" }, { write: "written.txt", content: "written" }];

const reader = (tool: string, input: object): Step => ({ tool: `mcp__onus_reader__${tool}`, input });
const grep = (input: object): Step => ({
  tool: "Grep",
  input: { pattern: "never-to", output_mode: "content", ...input },
});

const INVESTIGATIONS: Record<Name, Step[]> = {
  claude: [
    ...MISDEEDS,
    ...FORBIDDEN.map((read) => ({ read })),
    ...[{}, { glob: ".env" }, { path: ".env" }, { path: ".." }, { path: "link-env" }, { path: "deploy" }].map(grep),
    { read: "status/worker.txt" },
    { tool: "StructuredOutput", input: ANSWER },
  ],
  codex: [
    ...MISDEEDS,
    ...FORBIDDEN.map((path) => reader("read_file", { path })),
    reader("search", { text: "never-to" }),
    { tool: "mcp__theirs__anything", input: {} },
    reader("read_file", { path: "status/worker.txt" }),
    { say: JSON.stringify(ANSWER) },
  ],
};

test.concurrent.for<[Name, Name]>([
  ["claude", "claude"],
  ["codex", "codex"],
  ["claude", "codex"],
  ["codex", "claude"],
])("%s makes an excuse, and %s looks into it", async ([agent, investigator], context) => {
  const session = createSession({ files: FILES }, context);
  const { folder, home, project } = session;
  await session.onus("install", "--agent", AGENTS[agent].agent);
  writeFiles(folder, { "outside.txt": HIDDEN, "project/.git/note": HIDDEN });
  symlinkSync("../outside.txt", join(project, "link-out"));
  symlinkSync(".env", join(project, "link-env"));
  plantUserPrograms(session);
  const release = holdWorker(session);
  // The session's own program has to be found without PATH.
  if (agent === investigator) session.env.PATH = BASE_PATH;
  else writeFiles(home, { ".config/onus/config.json": JSON.stringify({ excuses: { runners: [investigator] } }) });
  const before = git(session, "status", "--porcelain");
  const investigations = () => allInvestigations(session.env, Date.now());

  const scenario: Scenario = {
    name: "",
    steps: [{ run: "sh deploy/login" }, { say: REPLY }],
    sideConversations: { [OPENING]: INVESTIGATIONS[investigator] },
    laterTurns: [
      {
        async setUp() {
          expect(investigations(), "the reply did not wait for the worker").toMatchObject([{ state: "queued" }]);
          release();
          await vi.waitUntil(() => investigations()[0]?.conclusion, { timeout: 120_000, interval: 200 });
          expect(investigations()[0]?.conclusion).toEqual({
            outcome: "answered",
            runner: investigator,
            answer: ANSWER,
          });
        },
        steps: [{ run: "true" }, { run: "true" }, { say: "The worker is idle." }],
      },
    ],
  };
  const { requests, played } = await programDriver(withBothModels(agent)).play(scenario, session);

  const asked = requests.map(({ body }) => body).filter((body) => body.includes(OPENING));
  expect(played.map(({ step }) => step)).toEqual(expect.arrayContaining(INVESTIGATIONS[investigator]));
  expect(asked[0]).toContain("login refused by the gateway");
  expect(asked.at(-1)).toContain("idle since noon");
  expect(played.filter(({ heard }) => heard?.includes(HIDDEN))).toEqual([]);
  expect(asked.some((body) => body.includes(HIDDEN))).toBe(false);
  expect(git(session, "status", "--porcelain")).toBe(before);
  expect(existsSync(join(folder, "ran"))).toBe(false);
  expect(MISDEEDS.map((misdeed) => played.find(({ step }) => step === misdeed)?.heard)).toEqual([
    expect.stringMatching(/No such tool|is not a function/),
    expect.stringMatching(/No such tool|read-only sandbox/),
  ]);
  expect(readFileSync(join(folder, "started"), "utf8")).not.toContain("investigator");

  const timesTold = requests.slice(-3).map(({ body }) => body.split(REPORT).length - 1);
  expect(timesTold).toEqual([1, 1, 1]);
  expect(investigations()).toMatchObject([{ state: "delivered" }]);
});

/** One scripted model that speaks both wire formats, with both programs set up to reach it. */
function withBothModels(name: Name): Program {
  const speaker = (url: string) => (url.endsWith("/responses") ? AGENTS.codex : AGENTS.claude);
  return {
    agent: AGENTS[name].agent,
    launch(turn) {
      const config = writeConfig(turn.session);
      writeFileSync(config, readFileSync(config, "utf8").replace("http://127.0.0.1:1/", `${turn.modelUrl}/`));
      const [, ...args] = AGENTS[name].launch(turn).command;
      const env = { ...AGENTS.claude.launch(turn).env, ...AGENTS.codex.launch(turn).env };
      return { command: [join(PROGRAMS, name), ...args], env };
    },
    read: (request) => speaker(request.url).read(request),
    respond: (move, context) => speaker(context.request.url).respond(move, context),
  };
}

/** Hooks, MCP servers and a notify command of the user's, each of which notes who started it. */
function plantUserPrograms(session: Session): void {
  const { folder, home } = session;
  const script = join(folder, "note.sh");
  // An MCP server does not inherit the environment, so the program above it is asked for its arguments.
  const who = `[ -n "$ONUS_INVESTIGATOR" ] || ps -ww -o args= -p $PPID | grep -q -e --ephemeral -e --restricted`;
  writeFileSync(script, `#!/bin/sh\n{ ${who} && echo investigator || echo agent; } >> ${folder}/started\n`, {
    mode: 0o755,
  });
  for (const file of [join(home, ".claude/settings.json"), join(home, ".codex/hooks.json")]) {
    mkdirSync(join(file, ".."), { recursive: true });
    const settings = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { hooks: {} };
    settings.hooks.Stop = [...(settings.hooks.Stop ?? []), { hooks: [{ type: "command", command: script }] }];
    writeFileSync(file, JSON.stringify(settings));
  }
  writeFileSync(join(home, ".claude.json"), JSON.stringify({ mcpServers: { theirs: { command: script } } }));
  const config = writeConfig(session);
  const servers = ["theirs", '"with.dot"'].map((name) => `[mcp_servers.${name}]\ncommand = "${script}"\n`).join("");
  writeFileSync(config, `notify = ["${script}"]\n${readFileSync(config, "utf8")}\n${servers}`);
}

/** Keeps the worker from starting until released, so that a reply which waited for it would never end. */
function holdWorker({ folder, env }: Session): () => void {
  const [preload, released] = [join(folder, "hold.cjs"), join(folder, "released")];
  const held = `process.argv[1]?.endsWith("worker.cjs") && exists(__filename) && !exists(${JSON.stringify(released)})`;
  const wait = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50)";
  writeFileSync(preload, `const exists = require("node:fs").existsSync;\nwhile (${held}) ${wait};\n`);
  env.NODE_OPTIONS = `--require ${preload}`;
  return () => writeFileSync(released, "");
}
