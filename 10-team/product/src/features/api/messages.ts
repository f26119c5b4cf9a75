// Checks a client's message and passes it to the server, for both POST /chat and the WebSocket.
import * as z from "zod";
import type { App } from "../../base/app.ts";
import type { Line } from "../../core/channel.ts";
import { API_PLATFORM } from "../../core/origins.ts";
import { laneOf } from "../../core/outbox.ts";
import { stopsOwnTurn } from "../../core/stopping.ts";
import { knownAgent, Refusal } from "../../http/routes.ts";
import { tooLarge } from "../../lib/text.ts";
import { type Client, type Clients, conversationOf } from "./clients.ts";

export const source = z
  .string()
  .regex(/^\P{Cc}{1,200}$/u, "must be 1 to 200 characters, on one line")
  .describe("Any name. Messages with the same one are a conversation");

export const message = z.object({
  source,
  content: z.string().regex(/\S/, "must not be blank"),
  agent_id: z.string().nullish().describe("Another agent than before starts a new session"),
});

/** To the server, a source is both the chat and the person in it. */
export const senderOf = (source: string) => ({
  chat: source,
  user: source,
  name: source,
  group: false,
});

export type Intake = ReturnType<typeof messageIntake>;

export function messageIntake(
  { agents, outbox, limits, now }: Pick<App, "agents" | "outbox" | "limits" | "now">,
  line: Line,
  clients: Clients,
) {
  /** Throws if the message is refused. Otherwise returns its id, and `send`, which stores it. */
  function check({ source, content, agent_id }: z.infer<typeof message>, followUp = true) {
    if (Buffer.byteLength(content) > limits.message_bytes) {
      throw new Refusal(413, tooLarge("content", limits.message_bytes));
    }
    const agent = agent_id ? knownAgent(agents, agent_id, ["body", "agent_id"]) : undefined;
    const id = crypto.randomUUID();
    const stopping = stopsOwnTurn(content) ? clients.of(conversationOf(source)) : [];
    async function send(): Promise<void> {
      await line.receive({ id, text: content, followUp, agent, ...senderOf(source) });
      for (const client of stopping) client.cancel?.("stop");
    }
    return { id, send };
  }

  /** Subscribes the client to a source, and retries the replies that were waiting for a client. */
  async function resume(client: Client, chat: string): Promise<void> {
    clients.join(client, chat);
    const [first] = await outbox.waiting(laneOf({ platform: API_PLATFORM, chat }), 1);
    if (first?.data.trouble) await outbox.save(first, now().getTime());
  }

  return { check, resume };
}
