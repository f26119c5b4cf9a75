// The least that a chat server can be: Fastify, the SDK, and each conversation in a Map. Given a
// folder, it also stores each message and reply there.
import { createRequire } from "node:module";
import { relayStore } from "./relay-store.ts";

const [launcher = "", folder] = process.argv.slice(2);
const require = createRequire(launcher);
const client = new (require("@anthropic-ai/sdk").Anthropic)({ maxRetries: 0 });
const server = require("fastify")();
const conversations = new Map<string, object[]>();
const store = folder ? relayStore(folder) : undefined;

server.post("/chat", async ({ body }: { body: { source: string; content: string } }) => {
  const messages = conversations.get(body.source) ?? [];
  conversations.set(body.source, messages);
  const message = { role: "user", content: [{ type: "text", text: body.content }] };
  const job = await store?.save(body.source, message);
  messages.push(message);
  const request = { model: "claude-sonnet-5-6", max_tokens: 32_000, messages };
  const { content } = await client.messages.stream(request).finalMessage();
  const reply = { role: "assistant", content };
  const outgoing = await store?.save(body.source, reply, job);
  messages.push(reply);
  void store?.remove(outgoing);
  return { content: content[0].text };
});
console.log(`listening on ${await server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 })}`);
