// Reads all the sessions of a run, helpers' too: for its check, and as a transcript.

import type { Entry } from "../../src/core/entries.ts";
import { fileStore } from "../src/base/sessions/file-store.ts";
import type { Contents } from "../src/core/session-store.ts";
import { fenced } from "../src/lib/text.ts";
import type { Call, Run } from "./task.ts";

export interface StoredSession extends Contents {
  isHelper: boolean;
}

/** The lead's sessions come first, in order. `leads` holds their ids. */
export async function readHistory(folder: string, leads: string[]): Promise<StoredSession[]> {
  const store = fileStore(folder, () => {});
  const stored = await Array.fromAsync(store.list(), ({ id }) => id);
  const ids = new Set([...leads.filter((id) => stored.includes(id)), ...stored.toReversed()]);
  return await Array.fromAsync(ids, async (id) => ({
    ...(await store.read(id)),
    isHelper: !leads.includes(id),
  }));
}

export function whatHappened(all: StoredSession[]): Pick<Run, "calls" | "skills" | "summaries"> {
  const calls = all.flatMap(callsIn);
  const entries = all.flatMap((session) => session.entries);
  return {
    calls,
    skills: calls.filter(({ failed }) => !failed).flatMap(skillIn),
    summaries: entries.flatMap((entry) => (entry.type === "compaction" ? entry.summary : [])),
  };
}

function callsIn({ entries, isHelper }: StoredSession): Call[] {
  const blocks = entries.flatMap((entry) =>
    entry.type === "message" ? [...entry.message.content] : [],
  );
  const worked = blocks.flatMap((block) =>
    block.type === "tool_result" && !block.is_error ? block.tool_use_id : [],
  );
  return blocks
    .filter((block) => block.type === "tool_use")
    .map(({ id, name, input }) => ({
      name,
      input: JSON.stringify(input),
      failed: !worked.includes(id),
      byHelper: isHelper,
    }));
}

function skillIn({ name, input }: Call): string[] {
  if (name === "load_skill") return [String(JSON.parse(input).name).trim().toLowerCase()];
  const isReading = name === "read" || name === "bash";
  return isReading ? (input.match(/[\w-]+(?=\/SKILL\.md)/g) ?? []) : [];
}

export function transcriptOf(all: StoredSession[]): string[] {
  return all.flatMap(({ header, entries, isHelper }) => [
    `## ${isHelper ? "A helper's session" : "Session"}, with ${header.agent}`,
    ...entries.flatMap(paragraphsOf),
  ]);
}

function paragraphsOf(entry: Entry): string[] {
  if (entry.type === "compaction") return ["**Summary**", fenced(entry.summary)];
  if (entry.type !== "message") return [];
  const { message } = entry;
  const isUser = message.role === "user";
  const notes = isUser && message.notes ? ["**Sent along**", fenced(message.notes.join("\n"))] : [];
  const error = !isUser && message.errorMessage ? ["**Error**", fenced(message.errorMessage)] : [];
  const said = [...message.content].flatMap((block) => {
    if (block.type === "text") return [isUser ? "**User**" : "**Agent**", fenced(block.text)];
    if (block.type === "thinking" && block.thinking)
      return ["**Thinking**", fenced(block.thinking)];
    if (block.type === "tool_use") {
      return [`**Call of ${block.name}**`, fenced(JSON.stringify(block.input, null, 2))];
    }
    if (block.type !== "tool_result") return [];
    const texts = block.content.map((part) => (part.type === "text" ? part.text : "[An image]"));
    return [block.is_error ? "**Failed**" : "**Result**", fenced(texts.join("\n"))];
  });
  return [...notes, ...said, ...error];
}
