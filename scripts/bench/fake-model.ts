// A Messages API on loopback that does as little as it can, in a process of its own. It answers
// "pong: " and the user's last words. Told "Read <file> <n> times", it first calls `read` n times.
import { fork } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { type StreamedBlock, streamOf } from "../message-stream.ts";

interface Options {
  /** Milliseconds before each reply. */
  delay?: number;
  /** A file that gets the body of each request as a line. */
  record?: string;
}

export interface Seen {
  requests: number;
  /** In the latest request. */
  messages: number;
  /** Tool results that were errors. */
  failures: number;
}

interface Block {
  type: string;
  text?: string;
  is_error?: boolean;
}

interface Message {
  role: string;
  content: string | Block[];
}

export type FakeModel = Awaited<ReturnType<typeof startFakeModel>>;

export async function startFakeModel(options: Options = {}) {
  const child = fork(import.meta.filename, [JSON.stringify(options)]);
  const [port] = await once(child, "message");
  return {
    url: `http://127.0.0.1:${port}`,
    /** What it has been sent since this was last asked. */
    async seen(): Promise<Seen> {
      child.send("seen");
      return (await once(child, "message"))[0];
    },
    stop: () => child.disconnect(),
  };
}

function serve({ delay, record }: Options): void {
  let seen: Seen = { requests: 0, messages: 0, failures: 0 };
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body?.length) return void response.writeHead(400).end();
    if (record) appendFileSync(record, `${body}\n`);
    const { model, messages }: { model: string; messages: Message[] } = JSON.parse(`${body}`);
    seen.requests++;
    seen.messages = messages.length;
    seen.failures += blocksOf(messages.at(-1)).filter((block) => block.is_error).length;
    if (delay) await sleep(delay);
    response.writeHead(200, { "content-type": "text/event-stream" });
    const usage = { input_tokens: Math.ceil(body.length / 4), output_tokens: 10 };
    response.end(streamOf({ model, content: [answer(messages)], usage }).join(""));
  });
  server.keepAliveTimeout = 60_000;
  server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }, () => {
    process.send?.((server.address() as AddressInfo).port);
  });
  process.on("message", () => {
    process.send?.(seen);
    seen = { requests: 0, messages: 0, failures: 0 };
  });
  process.on("disconnect", () => process.exit());
}

function blocksOf(message?: Message): Block[] {
  const content = message?.content ?? [];
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function answer(messages: Message[]): StreamedBlock {
  const asked = messages.findLastIndex(
    (message) => message.role === "user" && blocksOf(message).at(-1)?.type === "text",
  );
  const words = blocksOf(messages[asked]).at(-1)?.text ?? "";
  const [, path, times = 0] = words.match(/^Read (\S+) (\d+) times/) ?? [];
  const done = messages.slice(asked).filter(({ role }) => role === "assistant").length;
  if (done < Number(times)) {
    // Each call differs from the last, as a real model's would.
    const input = { path, limit: 50 + done };
    return { type: "tool_use", id: `toolu_${messages.length}`, name: "read", input };
  }
  // Reflection sends JSON, and wants a list of observations.
  const text = words.startsWith('{"find"')
    ? JSON.stringify([{ text: `They asked about ${words.slice(-40, -4)}`, turn: 1 }])
    : `pong: ${words.slice(-200)}`;
  return { type: "text", text };
}

if (import.meta.main) serve(JSON.parse(process.argv[2] ?? "{}"));
