// Keeps a turn from acting on a message that its sender has since edited, or sent more of.
import type { Turn } from "../../../src/core/loop.ts";
import type { Model } from "../../../src/core/model.ts";
import { textResult } from "../../../src/core/tool.ts";

const NOT_RUN =
  "Not run: the sender has just edited or added to their message. Read that first, and make " +
  "this call again if it is still wanted.";

/**
 * Returns the turn's `model` and `run`, each with a check for such changes. `steer` adds waiting
 * messages to the session. Call this before the turn's own message is added: it first adds the
 * edits that were made between turns.
 */
export async function withAmendments(
  turn: Turn,
  steer: () => Promise<void>,
): Promise<Pick<Turn, "model" | "run">> {
  /** An input hook has refused an edit, which stays queued and must not block every tool call. */
  let isRefused = false;
  const isOutdated = async () => !isRefused && Boolean(await turn.isOutdated?.());

  /** True if the session has gained a message. */
  async function catchUp(): Promise<boolean> {
    if (!(await isOutdated())) return false;
    const before = turn.session.messages.length;
    await steer();
    if (turn.session.messages.length > before) return true;
    isRefused = await isOutdated();
    return false;
  }

  const model: Model = async (request, stream) => {
    let reply = await turn.model((await catchUp()) ? turn.request() : request, stream);
    // A reply that was written without the change is neither stored nor sent.
    while (await catchUp()) reply = await turn.model(turn.request(), stream);
    return reply;
  };
  const run: Turn["run"] = async (call) => {
    if (await isOutdated()) return { ...textResult(NOT_RUN), isError: true };
    // The check may have waited for a download.
    if (turn.signal.aborted) throw new Error("Not run: the user stopped this turn.");
    return await turn.run(call);
  };

  if (!turn.isOutdated) return { model: turn.model, run: turn.run };
  await catchUp();
  return { model, run };
}
