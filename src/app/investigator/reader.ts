import { realpathSync } from "node:fs";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { toJsonSchema } from "@valibot/to-json-schema";
import { version } from "../../../package.json";
import { messageOf } from "../../util/errors.ts";
import { READER_TOOLS } from "./reader-tools.ts";

const [, , project] = process.argv;
if (project) void serve(realpathSync.native(project));
else {
  console.error("Usage: node reader.cjs <project folder>");
  process.exitCode = 2;
}

/** An MCP server on stdio that reads one project, for an investigator whose own way to read is a shell. */
function serve(root: string): Promise<void> {
  const server = new Server({ name: "onus-reader", version }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: READER_TOOLS.map(({ name, description, input }) => ({
      name,
      description,
      inputSchema: toJsonSchema(input),
      // Without this, Codex wants each call approved.
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    try {
      const tool = READER_TOOLS.find(({ name }) => name === params.name);
      if (!tool) throw new Error(`there is no tool ${params.name}`);
      return { content: [{ type: "text", text: tool.call(root, params.arguments ?? {}) }] };
    } catch (error) {
      return { content: [{ type: "text", text: messageOf(error) }], isError: true };
    }
  });
  return server.connect(new StdioServerTransport());
}
