// Checks a client's message and passes it to the server, for every route that takes one.
import * as z from "zod";
import type { App } from "../../base/app.ts";
import type { Line } from "../../core/channel.ts";
import { isStopOrRunning, stopsOwnTurn } from "../../core/stopping.ts";
import type { Item, NewMessage } from "../../http/record.ts";
import { knownAgent, Refusal } from "../../http/routes.ts";
import { excerpt, tooLarge } from "../../lib/text.ts";
import { zoneNamed } from "../../lib/zone-names.ts";
import { MOST_FILES } from "../../server/parts.ts";
import { type Client, type Clients, conversationOf } from "./clients.ts";
import type { Kept } from "./kept.ts";
import { storedFile } from "./record/files.ts";
import { inboundId, originOf } from "./record/ids.ts";
import type { Recording } from "./record/index.ts";

export const source = z
  .string()
  .regex(/^\P{Cc}{1,200}$/u, "must be 1 to 200 characters, on one line")
  .describe("Any name. Messages with the same one are a conversation");

const file = z.object({
  name: z.string().min(1).max(1000),
  data_base64: z.base64("must be base64"),
});

export const message = z
  .object({
    source,
    content: z.string().describe("It may be blank if there are files"),
    agent_id: z.string().nullish().describe("Another agent than before starts a new session"),
    files: z.array(file).max(MOST_FILES, `must be at most ${MOST_FILES} files`).optional(),
  })
  .refine(({ content, files = [] }) => /\S/.test(content) || files.length > 0, {
    path: ["content"],
    error: "must not be blank",
  });
type Message = z.infer<typeof message>;

interface Options {
  line: Line;
  clients: Clients;
  recording: Recording;
  kept: Kept;
}

export type Intake = ReturnType<typeof messageIntake>;

export function messageIntake(
  { agents, limits }: Pick<App, "agents" | "limits">,
  { line, clients, recording, kept }: Options,
) {
  /** Throws if the message is refused. Otherwise returns ways to send it on. */
  function prepare(body: Message & Pick<NewMessage, "timezone">, id: string, followUp: boolean) {
    const { source, content: text, agent_id } = body;
    if (Buffer.byteLength(text) > limits.message_bytes) {
      throw new Refusal(413, tooLarge("The message's content", limits.message_bytes));
    }
    const agent = agent_id ? knownAgent(agents, agent_id, ["body", "agent_id"]) : undefined;
    const uploads = uploadsIn(body);
    const files = uploads.map(({ file }) => file);
    const stopping = stopsOwnTurn(text) ? clients.of(conversationOf(source)) : [];

    async function receive(): Promise<void> {
      for (const { file, bytes } of uploads) recording.files.save(file.name, bytes);
      const remote = files.map(({ id, name, bytes }) => ({ name, bytes, ref: id }));
      // A browser may know a zone that this server does not, which is no reason to refuse it.
      const deviceZone = body.timezone ? zoneNamed(body.timezone) : undefined;
      const from = { ...originOf(source), agent, deviceZone };
      await line.receive({ id, text, files: remote, followUp, ...from });
      for (const client of stopping) client.cancel?.("stop");
    }

    async function record(itemId: string, conditions?: NewMessage): Promise<Item> {
      const { accept, tidy } = await recording.service();
      const arrival = { source, id: itemId, text, files };
      if (!isStopOrRunning(text)) return await accept(arrival, receive, conditions);
      const item = await accept(arrival, receive, conditions).catch(async (error) => {
        // With a full disk nothing can be recorded, and the work should stop all the same.
        if (!(error instanceof Refusal)) await receive();
        throw error;
      });
      await tidy(source);
      return item;
    }
    return { receive, record };
  }

  function uploadsIn({ files = [] }: Message) {
    const most = limits.attachment_bytes;
    const large = files.find((file) => Buffer.byteLength(file.data_base64, "base64") > most);
    if (large) throw new Refusal(413, tooLarge(excerpt(large.name, 80), most));
    return files.map(({ name, data_base64 }) => {
      const bytes = Buffer.from(data_base64, "base64");
      return { file: storedFile(name, bytes), bytes };
    });
  }

  /** For a client that waits for events. Returns the message's id, and `send`, which stores it. */
  function check(body: Message, followUp = true) {
    const id = crypto.randomUUID();
    const { receive, record } = prepare(body, id, followUp);
    async function send(): Promise<void> {
      if (!(await recording.has(body.source))) return await receive();
      await kept.handOver(body.source);
      await record(id);
    }
    return { id, send };
  }

  /** For a client that reads the record. Idempotent for each `id`. */
  function store(body: NewMessage): Promise<Item> {
    return prepare(body, inboundId(body.source, body.id), true).record(body.id, body);
  }

  /** Subscribes the client to a source, and retries the replies that were waiting for a client. */
  async function resume(client: Client, chat: string): Promise<void> {
    clients.join(client, chat);
    if (await recording.has(chat)) await kept.handOver(chat);
    await retry(chat);
  }

  async function retry(chat: string): Promise<void> {
    await line.release?.(chat);
  }

  return { check, store, resume, retry };
}
