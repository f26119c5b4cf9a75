// Reads a pickle-bot session: OpenAI-style messages in one file, and its owner in an index.
import { basename } from "node:path";
import * as z from "zod";
import type { Entry } from "../../../../src/core/entries.ts";
import type { Message, ReplyBlock } from "../../../../src/core/model.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import { keyFor } from "../../core/origins.ts";
import { parseJson } from "../../lib/json.ts";
import { callBlock, isoTime, type Line, type Losses } from "./source.ts";

/** The index's rows, by session id. */
export type Index = Map<unknown, Line["value"]>;

const call = z.object({
  id: z.string(),
  function: z.object({ name: z.string(), arguments: z.string() }),
});
const row = z.object({
  role: z.enum(["user", "assistant", "system", "tool"]),
  content: z.string().nullish(),
  tool_calls: z.array(call).nullish(),
  tool_call_id: z.string().nullish(),
});

export function isPickleBot(lines: Line[]): boolean {
  return lines.some(({ value }) => "timestamp" in value && row.safeParse(value).success);
}

export function fromPickleBot(file: string, lines: Line[], index: Index, losses: Losses) {
  const id = basename(file, ".jsonl");
  const about = index.get(id) ?? {};
  const sender = senderOf(z.string().catch("unknown").parse(about.source));
  const entries: Entry[] = [];
  let timestamp = isoTime(about.created_at) ?? new Date(0).toISOString();

  function add(line: number, message: Message): void {
    const place = { id: String(line).padStart(8, "0"), parentId: entries.at(-1)?.id ?? null };
    entries.push({ type: "message", message, ...place, timestamp });
  }

  for (const { number, value } of lines) {
    const { data } = row.safeParse(value);
    timestamp = isoTime(value.timestamp) ?? timestamp;
    if (!data) {
      losses.damaged(number);
    } else if (data.role === "system") {
      losses.leftOut("system prompts");
    } else {
      // Brine takes a session's owner from its first message. A compacted one may start with a reply.
      const opensWithoutSender = sender && entries.length === 0 && data.role !== "user";
      if (opensWithoutSender) add(0, { role: "user", content: [], sender });
      add(number, messageOf(data, sender));
    }
  }
  const agent = z.string().optional().catch(undefined).parse(about.agent_id);
  return { key: `pickle-bot:${id}`, timestamp: isoTime(about.created_at), agent, entries };
}

function messageOf(data: z.infer<typeof row>, sender: Sender | undefined): Message {
  const text = data.content ? [{ type: "text", text: data.content } as const] : [];
  if (data.role === "user") return { role: "user", content: text, sender };
  if (data.role === "tool") {
    const tool_use_id = data.tool_call_id ?? "";
    return { role: "user", content: [{ type: "tool_result", tool_use_id, content: text }] };
  }
  const calls = (data.tool_calls ?? []).map(({ id, function: { name, arguments: input } }) =>
    callBlock(id, name, parseJson(input || "{}") ?? input),
  );
  const content: ReplyBlock[] = [...text, ...calls];
  const stopReason = calls.length > 0 ? "tool_use" : "end_turn";
  return { role: "assistant", content, model: "unknown", stopReason };
}

/** Undefined for the terminal, since `-c` continues only sessions that have no sender. */
function senderOf(source: string): Sender | undefined {
  const ids = source.replace(/^platform-/, "").split(":");
  const [platform = "", user = "unknown", chat = user] = ids;
  if (platform === "cli") return undefined;
  const conversation = keyFor(platform, chat);
  return { platform, chat, user, name: user, group: chat !== user, conversation, role: "user" };
}
