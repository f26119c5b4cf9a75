// How large a request is, in tokens. Only the server can count them, so the rest is an estimate.

import type { EntryData } from "../../../../src/core/entries.ts";
import type { Turn } from "../../../../src/core/loop.ts";
import type { ModelRequest } from "../../../../src/core/model.ts";
import type { Session } from "../../../../src/core/session.ts";
import { estimate } from "../../../../src/core/tokens.ts";
import { audienceOf, speakerOf } from "../../core/audience.ts";
import { contextOf } from "../../core/branch-context.ts";
import { buildRequest } from "../../engine/request.ts";

/** The server's count for the last request, plus an estimate of what has been added since. */
export function sizeOf(request: ModelRequest, session: Session): number {
  let added = 0;
  const entries = session.branch().reverse();
  for (const [at, entry] of entries.entries()) {
    // A count from before a compaction or a trim is out of date.
    if (["compaction", "partial_compaction", "trim"].includes(entry.type)) break;
    if (entry.type === "branch_summary") added += estimate(entry.summary);
    if (entry.type !== "message") continue;
    const { message } = entry;
    if (message.role === "assistant" && message.stopReason === "rejected") break;
    const usage = message.role === "assistant" ? message.usage : undefined;
    const counted = usage ? usage.input + usage.cacheRead + usage.cacheWrite : 0;
    if (usage && counted > 0) {
      const speaker = entries.values().drop(at).map(speakerOf).find(Boolean);
      // A count of another person's view of the session does not apply to this reader.
      if (speaker && audienceOf(speaker) !== session.audience) break;
      return counted + usage.output + added;
    }
    added += estimate(message);
  }
  return estimate([request.tools, request.system, request.messages]);
}

/** Adds an entry to the session, but only if it makes the request smaller. */
export async function addIfSmaller(turn: Turn, data: EntryData): Promise<boolean> {
  const { session } = turn;
  const entry = { ...data, id: "", parentId: null, timestamp: "" };
  const context = contextOf(session.view([...session.branch(), entry]).entries);
  const after = buildRequest({ ...turn, session: { llm: session.llm, context } });
  if (estimate(after.messages) >= estimate(buildRequest(turn).messages)) return false;
  await session.add(data);
  return true;
}
