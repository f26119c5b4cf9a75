// What the loop reports as it works. A front end reads these and nothing else.
import type { Delta, Message } from "./model.ts";

export type AgentEvent =
  | { type: "agent_start" }
  | { type: "message_start"; message: Pick<Message, "role" | "content"> }
  | { type: "message_update"; assistantMessageEvent: Delta }
  | { type: "message_end"; message: Message }
  | { type: "agent_end"; messages: Message[] };
