// Reads all the sessions of a run, helpers' too, and finds in them what its check is given.

import { fileStore } from "../src/base/sessions/file-store.ts";
import type { Contents } from "../src/core/session-store.ts";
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
