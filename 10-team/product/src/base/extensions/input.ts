// The `input` and `before_agent_start` events, which fire before a message's turn starts.

import { textOf, withNote } from "../../../../src/core/messages.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import { fromPiContent } from "../../compat/from-pi.ts";
import { toPiContent } from "../../compat/pi-shapes.ts";
import { isFromExtension, typedIn } from "../../core/message-text.ts";
import { collectNotices } from "./context.ts";
import type { Events } from "./events.ts";
import type { Host } from "./host.ts";
import type { SessionScope } from "./sessions.ts";

function imagesIn(message: UserMessage | null) {
  const images = message?.content.filter((block) => block.type === "image") ?? [];
  return toPiContent(images).filter((block) => block.type === "image");
}

/** `input`. Returns the message, or a reply as a string if an extension has handled the message. */
export async function applyInputHandlers(
  host: Host,
  scope: SessionScope,
  typed: UserMessage,
  streamingBehavior?: "steer",
) {
  const isOurs = isFromExtension(typed);
  if (!isOurs) host.sessions.of(scope.session).messagesInARow = 0;
  // Skip wake-ups and mail between agents, which a handler must not mistake for a person's words.
  if (typed.hops || typed.content.at(-1)?.type !== "text") return typed;

  const frontEnd = ["rpc", "sdk"].includes(host.front.mode) ? "rpc" : "interactive";
  const source: Events["input"]["source"] = isOurs ? "extension" : frontEnd;
  let message = typed;
  let isHandled = false;
  const about = { source, streamingBehavior };
  const event = () => ({ ...about, text: typedIn(message), images: imagesIn(message) });
  const own = { ...scope };
  const said = await collectNotices(host, own, () =>
    host.emit("input", own, event, async (result) => {
      isHandled = result?.action === "handled";
      if (result?.action !== "transform") return isHandled;
      const { text = typedIn(message), images } = result;
      const kept = message.content.slice(0, -1).filter(({ type }) => !images || type !== "image");
      const added = await fromPiContent([...(images ?? []), { type: "text", text }]);
      // The handler may have taken out words that must not be stored.
      const { command: _command, ...rest } = message;
      message = { ...rest, content: [...kept, ...added] };
      return false;
    }),
  );
  if (isHandled && !streamingBehavior) return said;
  if (said) host.front.notify(said, "info");
  return isHandled ? "" : message;
}

/** `before_agent_start`. A message that it returns is stored as a note on the user's message. */
export async function beforeAgentStart(host: Host, scope: SessionScope, given: UserMessage | null) {
  if (!host.handles("before_agent_start")) return given;
  const { session, sender } = scope;
  const { turn } = host.sessions.of(session);
  const usual = host.systemPrompt(session, sender);
  const about = { prompt: given ? typedIn(given) : "", images: imagesIn(given) };
  let message = given;
  const event = () => ({ ...about, systemPrompt: turn?.system ?? usual });
  await host.emit("before_agent_start", scope, event, async (result) => {
    const { systemPrompt, message: added } = result ?? {};
    if (turn && systemPrompt !== undefined) turn.system = host.redacted(systemPrompt, session);
    const note = added && textOf({ content: await fromPiContent(added.content) });
    if (message && note) message = withNote(message, note);
  });
  return message;
}
