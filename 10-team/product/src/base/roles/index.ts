// Enforces roles on each tool call, and tells the model who wrote each message. The prompt's text
// about roles is only advice: the check around the call is what enforces them.

import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { withNote } from "../../../../src/core/messages.ts";
import type { UserBlock } from "../../../../src/core/model.ts";
import { identityOf, mayUse } from "../../../../src/core/sender.ts";
import { isPlainChat } from "../../core/origins.ts";
import { excerpt } from "../../lib/text.ts";

export function roles(): Feature {
  return {
    stages: { wrapTool: "authorize", input: "sender" },
    wrapTool: (next) => async (call, context) => {
      if (!mayUse(context.sender, call.tool)) {
        const sender = `this sender, whose role is ${context.sender.role}`;
        throw new Error(`Not run: ${call.tool.name} is closed to ${sender}.`);
      }
      return await next(call, context);
    },

    input(message, _session, sender) {
      // An agent wrote a delegated message, or one with `hops`, so no note names the person.
      if (sender.delegate) return { ...message, sender };
      if (isPlainChat(sender)) return message;
      if (message.hops) return { ...message, sender };
      const about = { role: sender.role, id: identityOf(sender) };
      const note = envelope("sender", excerpt(sender.name, 64), about);
      return withNote({ ...message, content: message.content.map(escapeSenderTags), sender }, note);
    },
  };
}

export function channelHint(): Feature {
  const advice =
    "One message is sent when your turn ends, and may leave out what you said before a tool " +
    "call. So make your calls first, then give the whole answer, and keep it " +
    "short. A <sender> note says who wrote each message. Someone whose role is user has no " +
    "shell and no files: do not offer those, or tell them what is private to others. Of another " +
    "person's turn you may see only the message and your answer, without the tool calls.";
  return {
    stages: { prompt: "channel" },
    prompt(_session, _tools, sender) {
      const where = `a ${sender.group ? "group" : "direct"} chat on ${sender.platform}`;
      return isPlainChat(sender) || sender.delegate
        ? []
        : [`## Channel\n\nYou are in ${where}. ${advice}`];
    },
  };
}

/** Escapes <sender> tags in typed text, so that nobody can forge the note. */
function escapeSenderTags(block: UserBlock): UserBlock {
  if (block.type !== "text") return block;
  return { ...block, text: block.text.replace(/<(?=\/?sender\b)/gi, "&lt;") };
}
