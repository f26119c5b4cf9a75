// Works out what became of a call whose result says only that the owner has been asked.
import type { Message } from "../../../../src/core/model.ts";
import type { DeferredCall } from "../../core/followers.ts";
import { noteOn, outputIn } from "./call-output.ts";
import { shortId } from "./held.ts";
import type { Requests } from "./requests.ts";

const ASKED = /^Not run yet\. The owner has been asked, as request (\w+)\./;
/** How the note that wakes a session says that the call ended. The first that matches counts. */
const FATES: [RegExp, DeferredCall["state"]][] = [
  [/^[^\n]*\nApproved, but \S+ stopped/, "unknown"],
  [/^[^\n]*\n(?!Approved\.)/, "refused"],
  [/^(?:(?!The call ).*\n)*The call has run:/, "ok"],
  [/^(?:(?!The call ).*\n)*The call failed:/, "failed"],
];

export async function deferredCall(
  { held }: Requests,
  result: string,
  later: Message[],
): Promise<DeferredCall | undefined> {
  const [, id] = ASKED.exec(result) ?? [];
  if (!id) return undefined;
  const note = noteOn(id, later);
  if (note) {
    const [, state = "stopped"] = FATES.find(([words]) => words.test(note)) ?? [];
    return { request: id, state, output: outputIn(note) };
  }
  const waiting = (await held.waiting()).find(({ data }) => shortId(data.request) === id);
  // A request that is withdrawn wakes no session.
  if (!waiting) return { request: id, state: "refused" };
  return { request: waiting.data.request, state: waiting.data.started ? "running" : "asked" };
}
