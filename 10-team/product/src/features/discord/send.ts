// Creates and edits messages on Discord. None of them pings anyone, or has an embed.

import { hash } from "node:crypto";
import { MessageFlags, type RequestData, type RouteLike, Routes } from "discord.js";
import * as z from "zod";
import type { Place } from "../../../../src/core/sender.ts";
import type { restClient } from "./rest.ts";

const NONCE_LENGTH = 25;
/** For an embed, Discord would fetch any URL that the model was tricked into writing. */
const NO_PINGS_OR_EMBEDS = { allowed_mentions: { parse: [] }, flags: MessageFlags.SuppressEmbeds };
const created = z.object({ id: z.string() });

export type Call = ReturnType<typeof restClient>;

/** Returns the new message's id. */
export async function create(
  call: Call,
  to: Place,
  id: string,
  message: Record<string, unknown> & { flags?: MessageFlags },
  files?: RequestData["files"],
): Promise<string> {
  // The nonce makes a retry idempotent.
  const nonce = hash("sha256", id, "base64url").slice(0, NONCE_LENGTH);
  const flags = NO_PINGS_OR_EMBEDS.flags | (message.flags ?? 0);
  const body = { ...message, ...NO_PINGS_OR_EMBEDS, flags, nonce, enforce_nonce: true };
  const answer = await call("post", Routes.channelMessages(channelOf(to)), { body, files });
  const { data } = created.safeParse(answer);
  if (data) return data.id;
  throw new Error("Discord did not confirm the message. Check any api_root.");
}

/** Also removes the message's buttons. */
export async function editText(call: Call, message: RouteLike, content: string): Promise<void> {
  await call("patch", message, { body: { content, components: [], ...NO_PINGS_OR_EMBEDS } });
}

/** To Discord, a thread is a channel with an id of its own. */
export function channelOf({ chat, thread }: Place): string {
  return thread ?? chat;
}
