// Chooses what of a session goes into a transcript, for the people who will receive it.
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { asShownInChat } from "../../core/audience.ts";
import { nameIn } from "../../core/session-tree.ts";
import { redactAll } from "../../lib/secrets.ts";
import { excerpt, localTime } from "../../lib/text.ts";
import { zoneLabel } from "../../lib/zone-offset.ts";
import type { App } from "../app.ts";
import type { Transcript } from "./transcript.ts";

export function transcriptFor(
  session: Session,
  sender: Sender,
  { zones, secretsOf }: Pick<App, "zones" | "secretsOf">,
): Transcript & { isWhole: boolean } {
  // Whoever asks, everyone in a group gets the file.
  const reader: Sender = sender.group ? { ...sender, role: "user" } : sender;
  const { entries, isPartial } = session.seenBy(reader).view();
  let messages = entries.flatMap((entry) => (entry.type === "message" ? entry.message : []));
  // A plain user never sees a call or its result, not even in their own turn.
  if (reader.role === "user") messages = messages.flatMap((each) => asShownInChat(each) ?? []);

  const { agent, log } = session;
  const zone = zones.of(sender);
  const began = log.header.timestamp;
  const time = `${localTime(began, zone)} ${zoneLabel(Date.parse(began), zone)}`;
  const isWhole = reader.role !== "user" && !isPartial;
  // The session may have been named in another chat.
  const name = isWhole ? nameIn(log.entries) : undefined;
  const transcript = {
    title: name ?? `${agent.name}, ${time}`,
    messages: messages
      .filter(({ content }) => content.length > 0)
      .map((message) => ({
        role: message.role,
        speaker: message.role === "user" ? speakerOf(message.sender, sender) : agent.name,
        content: message.content,
      })),
  };
  // Replies are stored unmasked, and a key may have been set since a message was stored.
  return { ...redactAll(transcript, secretsOf(session)), isWhole };
}

function speakerOf(writer: Sender | undefined, reader: Sender): string {
  const isReader = !writer || identityOf(writer) === identityOf(reader);
  return isReader && !reader.group ? "You" : excerpt(writer?.name ?? "Someone", 64);
}
