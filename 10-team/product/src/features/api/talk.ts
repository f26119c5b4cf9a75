// What POST /chat and the WebSocket share: a client's message, checked and handed to the server.
import * as z from "zod";
import type { Agents } from "../../core/agent.ts";
import type { Line, Services } from "../../core/channel.ts";
import { API_PLATFORM } from "../../core/origins.ts";
import { laneOf, type Outbox } from "../../core/outbox.ts";
import { stopsOwnTurn } from "../../core/stopping.ts";
import { knownAgent, Refusal } from "../../http/routes.ts";
import { tooLarge } from "../../lib/text.ts";
import type { Client, Clients } from "./clients.ts";
import type { Token } from "./token.ts";

export const source = z
  .string()
  .regex(/^\P{Cc}{1,200}$/u, "must be 1 to 200 characters, on one line")
  .describe("Any name. Messages with the same one are a conversation");

export const said = z.object({
  source,
  content: z.string().regex(/\S/, "must not be blank"),
  agent_id: z.string().nullish().describe("Another agent than before starts a new session"),
});

export interface TalkOptions {
  agents: Agents;
  outbox: Outbox;
  token: Token;
  limits: { message_bytes: number };
}

export type Talk = ReturnType<typeof talking>;

export function talking(options: TalkOptions, { now }: Services, line: Line, clients: Clients) {
  const { agents, outbox, limits, token } = options;

  /** Throws if the message is refused. Otherwise it returns what stores it. */
  function check({ source, content, agent_id }: z.infer<typeof said>, followUp = true) {
    if (Buffer.byteLength(content) > limits.message_bytes) {
      throw new Refusal(413, tooLarge("content", limits.message_bytes));
    }
    const agent = agent_id ? knownAgent(agents, agent_id, ["body", "agent_id"]) : undefined;
    const id = crypto.randomUUID();
    const from = { chat: source, user: source, name: source, group: false, agent };
    const stopping = stopsOwnTurn(content) ? clients.of(source) : [];
    async function send(): Promise<void> {
      await line.receive({ id, text: content, followUp, ...from });
      for (const client of stopping) client.stopped?.();
    }
    return { id, send };
  }

  /** Listens to a source, and gets whatever was kept for it while nobody was. */
  async function resume(client: Client, chat: string): Promise<void> {
    clients.join(client, chat);
    const [first] = await outbox.waiting(laneOf({ platform: API_PLATFORM, chat }), 1);
    if (first?.data.trouble) await outbox.save(first, now().getTime());
  }

  return { clients, token, check, resume };
}
