// Turns the entries of a session into the items that show them.
import type { Entry } from "../../../../../src/core/entries.ts";
import { callsIn, textOf } from "../../../../../src/core/messages.ts";
import type { CallBlock, Message, Reply, UserMessage } from "../../../../../src/core/model.ts";
import type { ToolResult } from "../../../../../src/core/tool.ts";
import type { DeferredCall } from "../../../core/followers.ts";
import { isToolResult, problemWith, typedIn, wasNotRun } from "../../../core/message-text.ts";
import { kindOf } from "../../../core/origins.ts";
import type { CallItem, Content, ReplyItem } from "../../../http/record.ts";
import { firstPart } from "../../../lib/clip.ts";
import { mapStrings } from "../../../lib/json.ts";
import { redact, redactAll } from "../../../lib/secrets.ts";
import { entryKey, messageIdOf } from "./ids.ts";
import type { NewItem } from "./items.ts";

const MOST_SHOWN = { output_lines: 400, output_bytes: 16 * 1024 };

export type MessageEntry = Extract<Entry, { type: "message" }>;

/** What is known of a turn that is under way, beyond what its session holds. */
export interface Underway {
  /** The calls of the latest reply that have started, each with its result once it has one. */
  calls: Map<string, ToolResult | undefined>;
  /** `stopped` by the person, or `broken` off by a shutdown. */
  aborted?: "stopped" | "broken";
}

export interface Reading {
  source: string;
  session: string;
  underway?: Underway;
  secrets: string[];
  /** The ids of the entries in other people's turns, which a shared session has too. */
  others: Set<string>;
  /** An `output` hook may change a reply, so its words are taken from the outbox. */
  isFiltered: boolean;
  deferredCall(result: string, later: Message[]): Promise<DeferredCall | undefined>;
}

export function isMessage(entry: Entry): entry is MessageEntry {
  return entry.type === "message";
}

export async function itemsFor(entries: MessageEntry[], reading: Reading): Promise<NewItem[]> {
  const items: NewItem[] = [];
  const messages = entries.map(({ message }) => message);
  for (const [at, entry] of entries.entries()) {
    if (reading.others.has(entry.id)) continue;
    const { message } = entry;
    const key = entryKey(entry);
    const place = { session: reading.session, entry: entry.id, time: entry.timestamp };
    if (message.role === "user") {
      const content = personIn(message);
      const id = messageIdOf(reading.source, message.job) ?? key;
      if (content) items.push({ ...place, id, content });
      continue;
    }
    const problem = !reading.isFiltered && problemIn(message, messages[at - 1]);
    items.push({ ...place, id: key, content: replyIn(message, reading) });
    if (problem) items.push({ ...place, id: `${key}:problem`, content: problem });
    for (const [index, call] of callsIn(message).entries()) {
      const item = await callIn(call, messages.slice(at + 1), reading);
      if (item) items.push({ ...place, ...item, id: `${key}:${index}`, call: call.id });
    }
  }
  return items.map((item) => ({ ...item, content: redactAll(item.content, reading.secrets) }));
}

/** Whoever reads a record is an owner, so "other people" are those who are not. */
export function othersEntries(branch: MessageEntry[]): Set<string> {
  const ids = new Set<string>();
  let isOthers = false;
  for (const { id, message } of branch) {
    if (message.role === "user" && message.sender) isOthers = message.sender.role !== "owner";
    if (isOthers) ids.add(id);
  }
  return ids;
}

/** Leaves out tools' results, the notes that wake a session, and the prompts of jobs and helpers. */
function personIn(message: UserMessage): Content | undefined {
  const isNote = message.content.every(({ type }) => type !== "text");
  const isPrompt = message.sender && kindOf(message.sender) !== "person";
  if (isToolResult(message) || isNote || isPrompt || message.hops) return undefined;
  const text = message.command || typedIn(message) || "(An attachment)";
  return { kind: "message", text, files: [], state: "taken" };
}

/** A reply with nothing to show still has an item, by which the outbox knows that it is recorded. */
function replyIn(reply: Reply, { underway, isFiltered }: Reading): Content {
  const text = textOf(reply);
  // The card of the approval request says what this reply would.
  if (!text.trim() || reply.awaitsOwner || isFiltered) return { kind: "removed" };
  let state: ReplyItem["state"] = "whole";
  if (reply.stopReason === "aborted") state = underway?.aborted ?? "stopped";
  else if (reply.stopReason !== "tool_use" && problemWith(reply)) state = "broken";
  return { kind: "reply", text, state };
}

function problemIn(reply: Reply, before?: Message): Content | undefined {
  if (reply.stopReason === "tool_use" || reply.stopReason === "aborted") return undefined;
  const problem = problemWith(reply);
  if (problem) return { kind: "notice", text: problem, failed: true };
  const isUnanswered = !textOf(reply).trim() && before?.role === "user" && personIn(before);
  return isUnanswered ? { kind: "notice", text: "(no answer)", failed: false } : undefined;
}

async function callIn(call: CallBlock, later: Message[], reading: Reading) {
  // Masked first, since a secret that has been cut or escaped is no longer recognised.
  const shown = (text: string) => clipped(redact(text, reading.secrets));
  const input = JSON.stringify(mapStrings(call.input, shown));
  const as = (state: CallItem["state"], output?: string): CallItem => {
    return { kind: "call", tool: call.name, input, state, output: output && shown(output) };
  };
  const nextAt = later.findIndex((message) => !isToolResult(message));
  const round = nextAt === -1 ? later : later.slice(0, nextAt);
  const underway = nextAt === -1 ? reading.underway : undefined;
  const result = resultIn(round, call.id) ?? underway?.calls.get(call.id);
  if (!result) {
    if (!underway) return { content: as("unknown") };
    return underway.calls.has(call.id) ? { content: as("running") } : undefined;
  }

  const output = textOf(result);
  if (!result.isError) return { content: as("ok", output) };
  const deferred = await reading.deferredCall(output, later);
  if (deferred) return { content: as(deferred.state, deferred.output), request: deferred.request };
  const next = later[nextAt];
  const wasStopped = underway?.aborted || (next?.role === "assistant" && isBlankStop(next));
  if (wasStopped) return { content: as("stopped", output) };
  return { content: as(wasNotRun(output) ? "refused" : "failed", output) };
}

function resultIn(round: Message[], callId: string): ToolResult | undefined {
  const block = round
    .flatMap(({ content }) => content.filter((block) => block.type === "tool_result"))
    .find(({ tool_use_id }) => tool_use_id === callId);
  return block && { content: block.content, isError: block.is_error };
}

/** A turn that is stopped during a call ends with a reply that is aborted before its first word. */
function isBlankStop({ stopReason, content }: Reply): boolean {
  return stopReason === "aborted" && content.length === 0;
}

export function clipped(text: string): string {
  const part = firstPart(text, MOST_SHOWN);
  return part.length === text.length ? text : `${part}\n[Cut here. The session has the rest.]`;
}
