// Turns a session's entries into what a person should read: each call with its outcome, and each
// text as the words of whoever wrote it.

import type { Entry } from "../../../../src/core/entries.ts";
import { callsIn, textOf } from "../../../../src/core/messages.ts";
import type { Reply, ResultOfCall, UserMessage } from "../../../../src/core/model.ts";
import { problemWith, wasNotRun } from "../../core/message-text.ts";
import { labelsIn } from "../../core/session-tree.ts";
import type { Hooks } from "../../engine/combine.ts";
import { NAME } from "../../lib/name.ts";
import { isWaking, saidIn } from "./said.ts";
import type { Call, Part, ReadableEntry } from "./shapes.ts";

export async function readableEntries(entries: Entry[], hooks: Hooks): Promise<ReadableEntry[]> {
  /** Some servers use an id again, so each stands for the latest call that had it. */
  const byId = new Map<string, Call>();
  const failed: Call[] = [];

  function partsOfReply(reply: Reply): Part[] {
    const text = textOf(reply);
    if (reply.awaitsOwner) return [{ kind: "note", title: `From ${NAME}`, text }];
    const calls = callsIn(reply).map(({ id, name, input }) => {
      const call: Call = { kind: "call", tool: name, input: JSON.stringify(input) };
      byId.set(id, call);
      return call;
    });
    const problem = reply.stopReason === "tool_use" ? undefined : problemWith(reply);
    const said: Part[] = text.trim() ? [{ kind: "reply", text }] : [];
    return problem ? [...said, { kind: "problem", text: problem }] : [...said, ...calls];
  }

  function addResult(result: ResultOfCall): void {
    const call = byId.get(result.tool_use_id);
    if (!call) return;
    call.output = textOf(result) || (result.content.length > 0 ? "(an image)" : "");
    call.state = "ok";
    if (!result.is_error) return;
    call.state = wasNotRun(call.output) ? "refused" : "failed";
    failed.push(call);
  }

  function partsOfMessage(message: UserMessage): Part[] {
    const results = message.content.filter((block) => block.type === "tool_result");
    results.forEach(addResult);
    return results.length > 0 ? [] : [saidIn(message)];
  }

  function partsOf(entry: Entry): Part[] {
    if (entry.type === "summary_piece") return [];
    if ("summary" in entry) return [{ kind: "note", title: "Summary", text: entry.summary }];
    if (entry.type !== "message") return [];
    const { message } = entry;
    return message.role === "user" ? partsOfMessage(message) : partsOfReply(message);
  }

  const labels = labelsIn(entries);
  const readable = entries.map((entry) => {
    const { id, parentId: parent_id } = entry;
    return { id, parent_id, label: labels.get(id) ?? null, parts: partsOf(entry) };
  });

  // A call that needs consent fails at once. Its real outcome comes in a note that wakes the session.
  const wakings = entries
    .flatMap((entry) => (entry.type === "message" ? entry.message : []))
    .filter(isWaking);
  for (const call of failed) {
    for (const deferredCall of hooks.all("deferredCall")) {
      const outcome = await deferredCall(call.output ?? "", wakings);
      if (outcome) Object.assign(call, { state: outcome.state, output: outcome.output });
    }
  }
  return readable;
}
