// `sendUserMessage`: an extension's message has the role of the sender that it is running for.

import { randomUUID } from "node:crypto";
import type { UserMessage } from "../../../../src/core/model.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import { fromPiContent } from "../../compat/from-pi.ts";
import type { Content } from "../../compat/pi-types.ts";
import { EXTENSION_JOB } from "../../core/message-text.ts";
import { kindOf } from "../../core/origins.ts";
import { excerpt, tooLarge } from "../../lib/text.ts";
import { sessionOf } from "./context.ts";
import { content as contentSchema } from "./events.ts";
import type { Host, Scope } from "./host.ts";
import type { SendOptions } from "./types.ts";

export function sendUserMessage(
  host: Host,
  file: string,
  scope: Scope | undefined,
  given: string | Content[],
  { deliverAs, expandPromptTemplates }: SendOptions = {},
): void {
  const session = sessionOf(host, scope);
  const state = host.sessions.of(session);
  const { mail_hops, message_bytes } = host.app().limits;
  const { text, images } = partsOf(given);
  // Only messages that are sent during a turn can form an endless loop, so only those are counted.
  state.messagesInARow = state.scope ? state.messagesInARow + 1 : 0;
  const isTooMany = state.messagesInARow > mail_hops;

  async function deliver(): Promise<void> {
    const loop = `Extensions have sent ${mail_hops} messages in a row, which is limits.mail_hops.`;
    if (isTooMany) throw new Error(loop);
    if (Buffer.byteLength(text) > message_bytes)
      throw new Error(tooLarge("The message", message_bytes));
    // The text may have come from a model or a page, and a space keeps it from being a command.
    const typed = text.startsWith("/") && !expandPromptTemplates ? ` ${text}` : text;
    const content = await fromPiContent([...images, { type: "text", text: typed }]);
    const message: UserMessage = { role: "user", content, job: EXTENSION_JOB + randomUUID() };
    if (host.front.mode === "tui")
      host.front.notify(`[extension] ${excerpt(host.redacted(text), 200)}`);
    const steers = deliverAs === "steer" && state.turn !== undefined;
    if (steers || !scope || !(await enqueue(host, scope.sender, message)))
      state.waiting.push({ message, steers });
  }
  host.sessions.after(session, () =>
    deliver().catch((error) => host.report(file, "sendUserMessage", error)),
  );
}

/** Queues a message for a turn of its own. Returns false if nothing would read the inbox. */
export async function enqueue(host: Host, sender: Sender, message: UserMessage): Promise<boolean> {
  if (kindOf(sender) !== "person" || !host.front.hasInbox()) return false;
  const { inbox, limits } = host.app();
  const { role: _role, ...from } = sender;
  const data = { from, message, followUp: true };
  const job = { id: message.job ?? randomUUID(), lane: from.conversation, data };
  if ((await inbox.add(job, limits.waiting_messages)) === "full") {
    host.front.warn("An extension's message is dropped, as too many are waiting already.");
  }
  return true;
}

function partsOf(given: unknown) {
  const { data = [] } = contentSchema.safeParse(given);
  const blocks: Content[] = typeof data === "string" ? [{ type: "text", text: data }] : data;
  const text = blocks.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
  const images = blocks.filter((block) => block.type === "image");
  if (text.trim() !== "" || images.length > 0) return { text, images };
  throw new Error("sendUserMessage needs some text, or a list of text and image blocks.");
}
