// The least that a chat server can be: Fastify, the SDK, and each conversation in a Map.
import { createRequire } from "node:module";

const require = createRequire(process.argv[2] ?? "");
const client = new (require("@anthropic-ai/sdk").Anthropic)({ maxRetries: 0 });
const server = require("fastify")();
const conversations = new Map<string, object[]>();

server.post("/chat", async ({ body }: { body: { source: string; content: string } }) => {
  const messages = conversations.get(body.source) ?? [];
  conversations.set(body.source, messages);
  messages.push({ role: "user", content: body.content });
  const request = { model: "claude-sonnet-5-6", max_tokens: 32_000, messages };
  const { content } = await client.messages.stream(request).finalMessage();
  messages.push({ role: "assistant", content });
  return { content: content[0].text };
});
console.log(`listening on ${await server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 })}`);
