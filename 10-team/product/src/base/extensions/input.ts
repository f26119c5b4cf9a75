// What extensions may do to a message before its turn starts.

import { textOf, withNote } from "../../../../src/core/messages.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import { fromPiContent } from "../../compat/from-pi.ts";
import { toPiContent } from "../../compat/pi-shapes.ts";
import { isFromExtension, typedIn } from "../../core/message-text.ts";
import { gathering } from "./context.ts";
import type { Events } from "./events.ts";
import type { Host } from "./host.ts";
import type { InSession } from "./visits.ts";

function imagesIn(message: UserMessage | null) {
  const images = message?.content.filter((block) => block.type === "image") ?? [];
  return toPiContent(images).filter((block) => block.type === "image");
}

/** `input`. Text in place of a message is what was said by the extension that has dealt with it. */
export async function hear(
  host: Host,
  scope: InSession,
  typed: UserMessage,
  streamingBehavior?: "steer",
) {
  const isOurs = isFromExtension(typed);
  if (!isOurs) host.visits.of(scope.session).streak = 0;
  // Nobody has typed a wake-up, and a handler must not take a teammate's mail for a person's words.
  if (typed.hops || typed.content.at(-1)?.type !== "text") return typed;

  const isProgram = ["rpc", "sdk"].includes(host.front.mode);
  const source: Events["input"]["source"] = isOurs
    ? "extension"
    : isProgram
      ? "rpc"
      : "interactive";
  let message = typed;
  let isHandled = false;
  const event = () => ({
    text: typedIn(message),
    images: imagesIn(message),
    source,
    streamingBehavior,
  });
  const own = { ...scope };
  const said = await gathering(host, own, () =>
    host.emit("input", own, event, async (result) => {
      isHandled = result?.action === "handled";
      if (result?.action !== "transform") return isHandled;
      const { text = typedIn(message), images } = result;
      const kept = message.content.slice(0, -1).filter(({ type }) => !images || type !== "image");
      const added = await fromPiContent([...(images ?? []), { type: "text", text }]);
      message = { ...message, content: [...kept, ...added] };
      return false;
    }),
  );
  if (isHandled && !streamingBehavior) return said;
  if (said) host.front.notify(said, "info");
  return isHandled ? "" : message;
}

/** `before_agent_start`. What it adds rides in the user's message, and is stored with that. */
export async function prepare(host: Host, scope: InSession, given: UserMessage | null) {
  if (!host.handles("before_agent_start")) return given;
  const { session, sender } = scope;
  const { turn } = host.visits.of(session);
  const usual = host.parts().systemPrompt(session, sender);
  const about = { prompt: given ? typedIn(given) : "", images: imagesIn(given) };
  let message = given;
  const event = () => ({ ...about, systemPrompt: turn?.system ?? usual });
  await host.emit("before_agent_start", scope, event, async (result) => {
    const { systemPrompt, message: added } = result ?? {};
    if (turn && systemPrompt !== undefined) turn.system = host.filtered(systemPrompt, session);
    const note = added && textOf({ content: await fromPiContent(added.content) });
    if (message && note) message = withNote(message, note);
  });
  return message;
}
