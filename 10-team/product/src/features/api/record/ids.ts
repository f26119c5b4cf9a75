// The ids of items. Each follows from what the item shows, so that writing it twice does no harm.
import { hash } from "node:crypto";
import type { Entry } from "../../../../../src/core/entries.ts";
import { API_PLATFORM, RECORD_CLIENT } from "../../../core/origins.ts";

/** To the server, a source is both the chat and the person in it. */
export function originOf(source: string) {
  return { platform: API_PLATFORM, chat: source, user: source, name: source, group: false };
}

/** The inbox knows an id across all sources, and two clients may choose the same one. */
export function inboundId(source: string, clientId: string): string {
  return prefixOf(source) + clientId;
}

/** The id of the message that a job of the inbox holds, or that a job of the outbox answers. */
export function messageIdOf(source: string, job = ""): string | undefined {
  const [platform, id] = job.split(":");
  return platform === API_PLATFORM ? id?.replace(prefixOf(source), "") : undefined;
}

function prefixOf(source: string): string {
  return `${RECORD_CLIENT}${hash("sha256", source).slice(0, 12)}.`;
}

/** A fork keeps its entries' ids and times, so it has the same items as the original. */
export function entryKey({ id, timestamp }: Pick<Entry, "id" | "timestamp">): string {
  return `entry:${id}:${Date.parse(timestamp)}`;
}

export const approvalId = (request: string) => `approval:${request}`;
export const dividerId = (session: string) => `session:${session}`;
export const postedId = (job: string) => `posted:${job}`;
/** The notice that some of a message's files were not read. */
export const unreadId = (message: string) => `${message}:files`;
