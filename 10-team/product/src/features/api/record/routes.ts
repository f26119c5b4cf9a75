// The routes by which a client reads a conversation's record, adds to it, and gets its files.
import { open } from "node:fs/promises";
import * as z from "zod";
import { parseCommand } from "../../../../../src/core/command.ts";
import type { Changes, Item, NewMessage, OlderItems } from "../../../http/record.ts";
import { onlyWebSocket, Refusal, type Routes } from "../../../http/routes.ts";
import { errorCode } from "../../../lib/errors.ts";
import type { Kept } from "../kept.ts";
import { type Intake, message, source } from "../messages.ts";
import type { Recording } from "./index.ts";
import { streamRecord } from "./stream.ts";

const number = z.coerce.number().int().nonnegative();
const cursor = z.object({
  source,
  after: number.optional().describe("The `revision` of the last answer"),
  epoch: z.string().optional().describe("The `epoch` of the last answer"),
});
const page = cursor.extend({
  before: number.optional().describe("Gives the page of items below this position"),
});
const newMessage = message
  .safeExtend({
    id: z
      .string()
      .regex(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits, - or _")
      .describe("Your own id for it. A message whose id is known is not stored again"),
    timezone: z.string().max(100).optional().describe("Your IANA zone, used if none is set"),
    until: z.iso.datetime({ offset: true }).optional().describe("It is refused after this time"),
    reply: z.string().optional().describe("It is refused unless this reply has `changedFiles`"),
  })
  .strict();
const readMark = z.strictObject({ source, position: z.int().nonnegative() });
const fileId = z.object({ id: z.string().regex(/^[\da-f]{64}$/, "is not the id of a file") });

const about = (summary: string) => ({ tags: ["chat"], summary });

export function recordRoutes(recording: Recording, intake: Intake, kept: Kept): Routes {
  const { service, live, files } = recording;

  /** A client that reads the record takes the replies that have waited for a client. */
  async function takeWaiting(source: string): Promise<void> {
    const { tidy } = await service();
    // A full disk must not keep the record from being read.
    await tidy(source).catch(() => {});
    await Promise.allSettled([kept.clear(source), intake.retry(source)]);
  }

  return (api, { push, log }) => {
    const reading = { ...about("A conversation's record, or its changes"), querystring: page };
    api.get(
      "/chat/record",
      { schema: reading },
      async ({ query }): Promise<Changes | OlderItems> => {
        const { page, changes } = await service();
        if (query.before !== undefined) return await page(query.source, query.before);
        await takeWaiting(query.source);
        return await changes(query.source, query);
      },
    );

    api.route({
      method: "GET",
      url: "/chat/record/stream",
      config: { tokenInQuery: true },
      schema: { ...about("A WebSocket: the record's changes, as they come"), querystring: cursor },
      wsHandler(socket, { query }) {
        const { source, ...from } = cursor.parse(query);
        streamRecord(socket, source, from, { push, log, live, service: service() });
        void takeWaiting(source);
      },
      handler: onlyWebSocket,
    });

    const sending = { ...about("Store a message, and get its item"), body: newMessage };
    api.post("/chat/messages", { schema: sending }, async ({ body }): Promise<Item> => {
      const { agentToKeep } = await service();
      const isClear = /^(clear|new)$/i.test(parseCommand(body.content)?.name ?? "");
      const agent_id = body.agent_id ?? (isClear ? await agentToKeep(body.source) : undefined);
      return await intake.store({ ...body, agent_id } satisfies NewMessage);
    });

    const marking = { ...about("Mark a record as read up to a position"), body: readMark };
    api.post("/chat/read", { schema: marking }, async ({ body }, reply) => {
      await (await service()).markRead(body.source, body.position);
      return reply.code(204).send();
    });

    const download = { ...about("A file that was sent in a conversation"), params: fileId };
    api.get("/chat/files/:id", { schema: download }, async ({ params }, reply) => {
      const file = await open(files.pathOf(params.id)).catch((error) => {
        if (errorCode(error) !== "ENOENT") throw error;
        throw new Refusal(404, "That file is no longer on the server.");
      });
      // A stream, since the masking of secrets would corrupt a file that is sent as a buffer.
      reply.headers({
        "content-type": "application/octet-stream",
        "content-disposition": "attachment",
        "content-length": (await file.stat()).size,
      });
      return reply.send(file.createReadStream());
    });
  };
}
