// The `message_person` tool: the owner has a message sent to someone who is admitted.

import * as z from "zod";
import { defineTool } from "../../../../src/core/tool.ts";
import { handedOn } from "../../core/addresses.ts";
import { describeError } from "../../lib/errors.ts";
import { redact } from "../../lib/secrets.ts";
import type { App } from "../app.ts";
import { channelsIn } from "../channels/define.ts";
import { type Courier, isOn } from "./courier.ts";

export function messageTool(app: App, courier: Courier) {
  const { people, secretsOf, now } = app;
  const hasChatApp = () => channelsIn(app.options.definitions).some(({ name }) => isOn(app, name));

  return defineTool({
    name: "message_person",
    description: "Send a message from the owner to an admitted person, by name or id.",
    input: z.strictObject({ to: z.string(), text: z.string().trim().min(1).max(4000) }),
    role: "owner",
    // A helper reports to its lead, and never speaks for the owner.
    offeredTo: (_session, sender) => !sender.delegate && hasChatApp(),
    afterOutsideText: () => "This would send a message to another person, in your name.",

    async run({ to, text: written }, context) {
      const from = people.signatureOf(context.sender);
      const text = redact(written, secretsOf(context.session));
      const about = { from, time: now().toISOString(), replies: "stay in this chat" };
      try {
        const { identity, place } = people.find(to, context.sender);
        const delay = await courier.send({
          to: place,
          content: { text: `**Message from ${from}**\n\n${text}` },
          note: { text, about, outside: handedOn(text, context) },
        });
        const queued = `Queued for ${people.labelOf(identity)}.`;
        return delay ? `${queued} It has not arrived, as that chat is held up: ${delay}` : queued;
      } catch (error) {
        throw new Error(`Not sent. ${describeError(error)}`);
      }
    },
  });
}
