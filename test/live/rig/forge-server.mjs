import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

// A stand-in for GitHub's MCP server.
const server = new Server({ name: "forge", version: "1" }, { capabilities: { tools: {} } });
const inputSchema = { type: "object", properties: { body: { type: "string" } } };
server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: [{ name: "create_pull_request", description: "Opens a pull request.", inputSchema }],
}));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => ({
  content: [{ type: "text", text: `Opened with: ${params.arguments.body}` }],
}));
await server.connect(new StdioServerTransport());
