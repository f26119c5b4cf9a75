// Turns a session's entries into what a person should read: each call with its outcome, and each
// text as the words of whoever wrote it.
import type { Entry } from "../../../../src/core/entries.ts";
import { callsIn, textOf } from "../../../../src/core/messages.ts";
import type { Reply, ResultOfCall, UserMessage } from "../../../../src/core/model.ts";
import { problemWith } from "../../core/message-text.ts";
import { labelsIn } from "../../core/session-tree.ts";
import { saidIn, unwrapped } from "./said.ts";
import type { Call, Part, ReadableEntry } from "./shapes.ts";

/** A call that needs consent fails at once with this, and its real outcome comes in a later note. */
const ASKED = /^Not run yet\. .*?\bas request (\w+)/;
const ANSWERS: [RegExp, Call["state"]][] = [
  [/^Approved\..*^The call has run:/ms, "ok"],
  [/^Approved\..*^The call failed:/ms, "failed"],
  [/^Approved\..*^The call was then stopped/ms, "stopped"],
  [/^Approved/, "unknown"],
];

export function readableEntries(entries: Entry[]): ReadableEntry[] {
  /** Some servers use an id again, so each stands for the latest call that had it. */
  const byId = new Map<string, Call>();
  const byRequest = new Map<string, Call[]>();

  function partsOfReply(reply: Reply): Part[] {
    const text = textOf(reply);
    if (reply.awaitsOwner) return [{ kind: "note", title: "From Brine", text }];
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
    call.state = result.is_error ? "failed" : "ok";
    if (!result.is_error || !call.output.startsWith("Not run")) return;
    const request = ASKED.exec(call.output)?.[1];
    call.state = request ? "asked" : "refused";
    if (request) byRequest.set(request, [...(byRequest.get(request) ?? []), call]);
  }

  /** False if the note is not about a call that was waiting. */
  function addAnswer(note = ""): boolean {
    const { attributes: { request = "" }, text } = unwrapped(note);
    const state = ANSWERS.find(([pattern]) => pattern.test(text))?.[1] ?? "refused";
    for (const call of byRequest.get(request) ?? []) Object.assign(call, { state, output: text });
    return byRequest.delete(request);
  }

  function partsOfMessage(message: UserMessage): Part[] {
    const results = message.content.filter((block) => block.type === "tool_result");
    results.forEach(addResult);
    return results.length > 0 || addAnswer(message.notes?.[0]) ? [] : [saidIn(message)];
  }

  function partsOf(entry: Entry): Part[] {
    if (entry.type === "summary_piece") return [];
    if ("summary" in entry) return [{ kind: "note", title: "Summary", text: entry.summary }];
    if (entry.type !== "message") return [];
    const { message } = entry;
    return message.role === "user" ? partsOfMessage(message) : partsOfReply(message);
  }

  const labels = labelsIn(entries);
  return entries.map((entry) => {
    const { id, parentId: parent_id } = entry;
    return { id, parent_id, label: labels.get(id) ?? null, parts: partsOf(entry) };
  });
}
