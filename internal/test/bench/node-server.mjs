// The least that a Node server on the official SDK can be: one tool, over stdio.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "peer", version: "1.0.0" });
server.registerTool("ring", { description: "Does nothing." }, () => ({ content: [] }));
await server.connect(new StdioServerTransport());
