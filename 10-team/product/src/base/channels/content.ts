// Helpers with which a channel turns its platform's message into an `Inbound`.
import { hash } from "node:crypto";
import type { RemoteFile, Shared } from "../../core/channel.ts";

/** Values for `Inbound.unread`. */
export const UNKNOWN_KIND = "that kind of message";
export const NO_TRANSCRIPT = "a voice message that has no transcript";
/** For the log, when a message is too malformed even to be answered. */
export const NO_SENDER = "A message was left unread: it does not say who sent it, or where.";

/** `moreWithinMs` for parts that a client sends by itself: an album, forwards, or a long text. */
export const NEXT_PART_MS = 1000;
const CAPTION_MS = 5000;

/** `moreWithinMs` on a platform with no captions, where a file's text comes as the next message. */
export function waitForMore(text: string, files: RemoteFile[], splitAt: number) {
  if (text === "" && files.some(({ voice }) => !voice)) return CAPTION_MS;
  return text.length >= splitAt ? NEXT_PART_MS : undefined;
}

/** Speech may be misheard, so it never runs a command. One that looks like a command is quoted. */
export function asSpoken(transcript: string): string {
  return transcript.trimStart().startsWith("/") ? `"${transcript}"` : transcript;
}

/** `Inbound.version`, from the fields that an edit can change. */
export function versionOf(...editable: unknown[]): string {
  return hash("sha256", JSON.stringify(editable)).slice(0, 12);
}

/** Joins the texts that are not empty. */
export function joinTexts(texts: (string | null | undefined | false)[], gap = "\n"): string {
  return texts.filter(Boolean).join(gap);
}

/** A whole message as one text, for quoting. */
export function asQuote({ text, shared }: { text: string; shared: Shared[] }): string {
  return joinTexts([text, ...shared.map(({ kind, text }) => `[${kind}]\n${text}`)]);
}

export function isoTime(unixSeconds: number): string {
  return new Date(unixSeconds * 1000).toJSON()?.replace(".000", "") ?? "an unknown time";
}
