import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Outcome } from "../../support/onus.ts";
import { isolatedNetwork } from "./network.ts";
import { runProcess } from "./processes.ts";
import type { Action, Driver, ModelRequest } from "./scenario.ts";
import { Script } from "./script.ts";
import type { Session } from "./session.ts";

/** An action as the model states it: a subagent's steps have become the prompt that starts it. */
export type Move = Exclude<Action, { subagent: unknown }> | { delegate: string };

/** All that differs between real agent programs: how each starts, and its model's wire format. */
export interface Program {
  agent: string;
  /** May write the program's own configuration into the session's home. */
  launch(turn: { session: Session; modelUrl: string; prompt: string; resumes: boolean }): Launch;
  /**
   * `opening` is the conversation's first message, and `latest` all that follows the model's last reply.
   * `undefined` for a request outside the script, such as one for a title.
   */
  read(request: ModelRequest): { opening: string; latest: string } | undefined;
  /** The response that makes this move. `id` is unique in the session. */
  respond(move: Move, context: { id: number; session: Session; request: ModelRequest }): Response;
  /** Onus's notices in the program's output. Leave it out if the program prints none. */
  notices?(outcome: Outcome): string[];
}

interface Launch {
  command: string[];
  env: Record<string, string>;
}

export interface Response {
  contentType: string;
  body: string;
}

export function programDriver(program: Program): Driver {
  return {
    agent: program.agent,
    async play(scenario, session) {
      const script = new Script(session, scenario.sideConversations);
      const requests: ModelRequest[] = [];
      const model = await serveModel(session, (request) => {
        const id = requests.push(request);
        return program.respond(nextMove(script, program.read(request)), { id, session, request });
      });
      const outcomes: Outcome[] = [];
      try {
        for (const turn of [scenario, ...(scenario.laterTurns ?? [])]) {
          await turn.setUp?.(session);
          const { prompt } = script.startTurn(turn.steps, turn.prompt);
          const { command, env } = program.launch({ session, modelUrl: model.url, prompt, resumes: turn !== scenario });
          const outcome = await runProcess([...model.prefix, ...command], {
            cwd: session.project,
            env: { ...session.env, ...env },
          });
          if (outcome.status !== 0) throw new Error(`${program.agent} exited ${outcome.status}\n${logOf(outcome)}`);
          outcomes.push(outcome);
        }
      } finally {
        model.close();
      }
      const toldUser = program.notices && outcomes.flatMap(program.notices);
      return { played: script.played, toldUser, requests, log: outcomes.map(logOf).join("\n") };
    },
  };
}

/** Server-sent events, named by their `type` where they have one. A string is sent as it is. */
export function eventStream(events: (string | Record<string, unknown>)[]): Response {
  const frames = events.map((event) => {
    if (typeof event === "string") return `data: ${event}\n\n`;
    return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  });
  return { contentType: "text/event-stream", body: frames.join("") };
}

/** Every string in a piece of JSON, so that a driver need not know each kind of content block. */
export function textIn(value: unknown): string {
  if (typeof value === "string") return value;
  return typeof value === "object" && value !== null ? Object.values(value).map(textIn).join("\n") : "";
}

function nextMove(script: Script, request: ReturnType<Program["read"]>): Move {
  if (!request) return { say: "OK" };
  const step = script.route(request.opening).next(request.latest);
  return "subagent" in step ? { delegate: script.startSubagent(step.subagent).prompt } : step;
}

async function serveModel(session: Session, answer: (request: ModelRequest) => Response) {
  const listener: RequestListener = async (request, response) => {
    const { contentType, body } = answer({
      url: request.url ?? "",
      headers: request.headers,
      body: await text(request),
    });
    response.writeHead(200, { "content-type": contentType }).end(body);
  };
  const socket = join(session.folder, "model.sock");
  const loopback = createServer(listener).listen(0, "127.0.0.1");
  const servers: Server[] = [loopback, createServer(listener).listen(socket)];
  await Promise.all(servers.map((server) => once(server, "listening")));
  const { port } = loopback.address() as AddressInfo;
  const network = await isolatedNetwork(port, socket);
  const close = () => {
    network.close();
    for (const server of servers) server.close().closeAllConnections();
  };
  return { url: `http://127.0.0.1:${port}`, prefix: network.prefix, close };
}

function logOf({ stdout, stderr }: Outcome): string {
  return `${stdout.slice(-3000)}\n${stderr.slice(-3000)}`;
}
