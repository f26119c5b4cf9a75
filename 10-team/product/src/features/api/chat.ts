// POST /chat: takes one message, and returns its reply whole or as a stream.
import { PassThrough } from "node:stream";
import * as z from "zod";
import type { Routes } from "../../http/routes.ts";
import { describeError } from "../../lib/errors.ts";
import type { Client, Clients } from "./clients.ts";
import type { LiveEvent } from "./events.ts";
import { MOST_UNSENT } from "./http.ts";
import { type Intake, message } from "./messages.ts";

/** The events that the outbox keeps until a client takes them. */
const KEPT = ["OutboundEvent", "FileEvent"];
const KEEP_ALIVE_MS = 15_000;
const NO_REPLY = {
  stop: "Stopped.",
  shutdown: "The server is stopping. The message is stored, and will be answered.",
};

export function chatRoute(intake: Intake, clients: Clients): Routes {
  /** The ids of the messages whose senders are waiting for a reply. */
  const waiting = new Set<string>();

  /** The turn goes on if the client leaves, and its reply is then kept for that source's next call. */
  function ask(body: z.infer<typeof message>, onEvent: (event: LiveEvent) => void) {
    const { id, send } = intake.check(body);
    const { promise, resolve } = Promise.withResolvers<LiveEvent | string>();
    function end(outcome: LiveEvent | string): void {
      clients.leave(client);
      waiting.delete(id);
      resolve(outcome);
    }
    const client: Client = {
      conversations: new Set(),
      cancel: (reason) => end(NO_REPLY[reason]),
      send(event) {
        // Several calls may wait on one source, and each takes its own reply.
        if (event.message_id !== id && waiting.has(event.message_id ?? "")) return false;
        if (event.message_id === id && event.type === "OutboundEvent") end(event);
        else if (event.message_id === id || KEPT.includes(event.type)) onEvent(event);
        return true;
      },
    };
    clients.join(client, body.source);
    waiting.add(id);
    const answered = send().then(() => promise);
    return { answered: answered.finally(() => end("")), leave: () => end("") };
  }

  return (api, { scrub }) => {
    const schema = {
      tags: ["chat"],
      summary: "Send a message, and get its reply",
      description:
        "With `stream: true`, or `Accept: text/event-stream`, the reply is server-sent events.",
      body: message.safeExtend({ stream: z.boolean().optional() }).strict(),
    };

    api.post("/chat", { schema }, async ({ body, headers }, reply) => {
      const streams = body.stream ?? headers.accept?.includes("text/event-stream");
      const stream = new PassThrough();
      const others: LiveEvent[] = [];
      function onEvent(event: LiveEvent | { type: string; message: string }): void {
        if (stream.writableLength > MOST_UNSENT) reply.raw.destroy();
        else if (streams) stream.write(`data: ${scrub(JSON.stringify(event))}\n\n`);
        else if ("content" in event && KEPT.includes(event.type)) others.push(event);
      }
      const { answered, leave } = ask(body, onEvent);
      reply.raw.on("close", leave);

      if (streams) {
        // Keep-alive comments, since a proxy may close a connection that is idle during a slow tool.
        const timer = setInterval(() => stream.write(":\n\n"), KEEP_ALIVE_MS);
        stream.write(":\n\n");
        void answered
          .catch(describeError)
          .then((last) =>
            onEvent(typeof last === "string" ? { type: "error", message: last } : last),
          )
          .finally(() => {
            clearInterval(timer);
            stream.end();
          });
        return reply.type("text/event-stream").send(stream);
      }

      const last = await answered;
      if (typeof last === "string")
        return reply.code(last === NO_REPLY.stop ? 409 : 503).send({ detail: last });
      const { session_id, agent_id, content, error, refused } = last;
      const result = { session_id, agent_id, content, ...(others.length > 0 && { others }) };
      return error
        ? reply.code(refused ? 429 : 502).send({ ...result, error, detail: error })
        : result;
    });
  };
}
