// How each of the agent's requests really ended. A request's file cannot say: it is marked "cancelled"
// whether it expired or was withdrawn, and knows nothing of the call that an approval started.
import type { State } from "../../../../src/core/queue.ts";
import type { CallState } from "./shapes.ts";

export interface Ending {
  state: CallState | "expired" | "withdrawn";
  /** Why it was withdrawn. */
  reason?: string;
  /** Set if the owner's lasting approval could not be saved. */
  onlyOnce?: boolean;
}

export function requestEndings(store: State) {
  const keyOf = (request: string) => `approval-ending:${request}`;
  const get = (request: string) => store.get<Ending>(keyOf(request));

  async function update(request: string, changes: Ending): Promise<void> {
    await store.set(keyOf(request), { ...(await get(request)), ...changes });
  }

  /** For a call that a dead server had started. It may have finished just before the crash. */
  async function markInterrupted(request: string): Promise<void> {
    const { state = "running" } = (await get(request)) ?? {};
    if (state === "running") await update(request, { state: "unknown" });
  }

  return { get, update, markInterrupted };
}
