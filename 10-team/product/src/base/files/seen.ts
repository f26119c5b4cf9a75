// Works out from the conversation whether the model has seen a file's current text. No state is
// stored, so the answer survives a resume, and changes when compaction removes the text.

import { basename } from "node:path";
import * as z from "zod";
import { envelope } from "../../../../src/core/envelope.ts";
import { callsIn, textOf } from "../../../../src/core/messages.ts";
import type { CallBlock, Message } from "../../../../src/core/model.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { ToolCall } from "../../../../src/core/tool.ts";
import { isToolResult } from "../../core/message-text.ts";
import { pathsLike } from "../../lib/look-alike.ts";
import { resolvePath } from "../../lib/paths.ts";
import { realPath } from "../../lib/real-path.ts";
import { MIB } from "../../lib/text.ts";
import { linesIn } from "./read.ts";
import { replaceText } from "./replace.ts";

const LONGEST_REPLAY = 64 * MIB;

const fileCall = z.object({
  path: z.string(),
  offset: z.number().default(1),
  content: z.string().default(""),
  old_text: z.string().default(""),
  new_text: z.string().default(""),
  replace_all: z.boolean().optional(),
});

interface Subject {
  /** The file's real path. */
  file: string;
  text: string;
  /** Makes a text comparable with what the model is shown, in which secrets are masked. */
  mask(text: string): string;
}

/** Line ends, and blank space at the very end, are not worth a refusal. */
export function comparable(text: string): string {
  return text.replace(/\r\r?\n|\r/g, "\n").trimEnd();
}

/** The messages that the model had seen when it made a call, plus that reply's own writes. */
export function messagesBefore(call: ToolCall | undefined, session: Session): Message[] {
  // An approved call passed this check when it was made, and a summary may have come since.
  const all = call?.approved ? session.messages : session.context.map(({ message }) => message);
  const at = all.findLastIndex((message) => callsOf(message).some(({ id }) => id === call?.id));
  const reply = all[at];
  if (reply?.role !== "assistant") return all;
  const own = callsIn(reply).filter(({ name }) => name === "write" || name === "edit");
  const rest = all.slice(at + 1, at + 1 + reply.content.length);
  const results = rest.filter(isToolResult);
  return [...all.slice(0, at), { ...reply, content: own }, ...results];
}

export function howMuchSeen({ file, text, mask }: Subject, history: Message[], cwd: string) {
  const present = mask(text);
  const attached = envelope("file", present, { name: file });
  const calls = new Map<string, CallBlock>();
  const parts = partsRead();
  /** The whole text as the model last knew it. */
  let known: string | undefined;

  /** The text that the model takes the file to hold after this call, if it knows all of it. */
  function textAfter({ name, input }: CallBlock, result: string, failed: boolean) {
    // Such as `cat notes.txt`, or a command that creates the file from a here-document.
    if (name === "bash") {
      const command = String(Object(input).command);
      const shows = command.includes(basename(file)) && mask(command + result).includes(present);
      return shows ? text : undefined;
    }
    const given = ["read", "write", "edit"].includes(name) && fileCall.safeParse(input).data;
    if (!given || !leadsTo(file, cwd, given.path)) return undefined;
    if (name === "write") return given.content;
    if (name === "edit") return known === undefined ? undefined : replayed(known, given);
    return failed ? undefined : parts.add(given.offset, result);
  }

  let isCurrent = false;
  for (const message of history) {
    for (const call of callsOf(message)) calls.set(call.id, call);
    for (const block of message.role === "user" ? message.content : []) {
      if (block.type === "text" && block.text.startsWith("<file name=")) {
        const matches = mask(bodyOf(block.text)) === bodyOf(attached);
        if (matches) known = text;
        else if (tagOf(block.text) === tagOf(attached)) known = bodyOf(block.text);
        isCurrent ||= matches;
      }
      const call = block.type === "tool_result" && calls.get(block.tool_use_id);
      if (!call) continue;
      // Only the first block is the file's text. Later blocks are Brine's own notes.
      const result = textOf({ content: block.content.slice(0, 1) });
      const whole = textAfter(call, result, Boolean(block.is_error));
      if (whole === undefined) continue;
      // A call that waited for approval has an error as its result, and may have run since.
      const matches = mask(whole) === present;
      if (matches || !block.is_error) known = whole;
      isCurrent ||= matches;
    }
  }
  if (isCurrent) return "all";
  if (parts.hasGaps()) return "part";
  return known === undefined ? "nothing" : "stale";
}

/** Puts a file together from the parts that `read` has returned. */
function partsRead() {
  const seen = new Map<number, string>();
  let end = Number.POSITIVE_INFINITY;
  let hasGaps = false;

  /** Returns the whole text, once every line has been read. */
  function add(offset: number, result: string): string | undefined {
    const { lines, hasMore } = linesIn(result);
    for (const [index, line] of lines.entries()) seen.set(offset + index, line);
    const next = offset + lines.length;
    if (!hasMore) end = next;
    else if (next >= end) end = Number.POSITIVE_INFINITY;

    let whole = "";
    let number = 1;
    for (; number < end && seen.has(number); number++) whole += seen.get(number);
    hasGaps = number < end;
    return hasGaps ? undefined : whole;
  }
  return { add, hasGaps: () => hasGaps };
}

function tagOf(attachment: string): string {
  return attachment.slice(0, attachment.indexOf("\n") + 1);
}

function bodyOf(attachment: string): string {
  return attachment.slice(tagOf(attachment).length, -"\n</file>".length);
}

function replayed(text: string, edit: z.infer<typeof fileCall>): string | undefined {
  try {
    return edit.old_text ? replaceText(text, edit, LONGEST_REPLAY).text : undefined;
  } catch {
    // The edit did not fit the text that the model knew.
    return undefined;
  }
}

function leadsTo(file: string, cwd: string, path: string): boolean {
  try {
    return pathsLike(resolvePath(cwd, path)).some((each) => realPath(each) === file);
  } catch {
    return false;
  }
}

export function callsOf(message: Message): CallBlock[] {
  return message.role === "assistant" ? callsIn(message) : [];
}
