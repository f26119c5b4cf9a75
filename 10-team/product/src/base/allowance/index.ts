// One allowance of model calls covers a message and all that it starts: subagents, teammates, turns
// that are woken later, and summaries. Only a person renews it. Each run of a job has its own.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import type { Origin } from "../../../../src/core/sender.ts";
import { kindOf } from "../../core/origins.ts";
import { LimitError } from "../../core/spending.ts";
import { count } from "../../lib/text.ts";
import type { App } from "../app.ts";
import { type Count, callCounts, freshCount } from "./counts.ts";
import { pausing } from "./pause.ts";

export function allowance({ engine, store, inbox, limits, terminal, now }: App): Feature {
  const counts = callCounts(() => engine.hooks().all("localQueues")[0]?.state ?? store);
  const isSpent = ({ used }: Count) => used >= limits.model_calls;
  const { pauseIfSpent, resume } = pausing({ counts, inbox, isSpent, now });
  const made = () => `has made ${count(limits.model_calls, "model call")}`;

  async function renew(from: Origin): Promise<void> {
    const old = await counts.change(from, freshCount);
    if (old.paused) await resume(from, old);
  }

  /** True if the person wants another allowance. A teammate never asks: its lead does. */
  async function ask({ sender, ui, signal }: Caller): Promise<boolean> {
    const isInTeam = sender.delegate && sender.delegate.conversation !== sender.conversation;
    if (!ui || !terminal.ui || isInTeam) return false;
    const question = `The work on your message ${made()}. Allow as many again?`;
    const choice = await ui.select(question, ["Go on", "Stop"], signal);
    signal.throwIfAborted();
    if (choice !== 0) await counts.change(sender, (old) => ({ ...old, declined: true }));
    return choice === 0;
  }

  /** Counts one call before it is made, or throws. */
  async function take(caller: Caller, endsTurn: boolean): Promise<void> {
    const { sender } = caller;
    const before = await counts.change(sender, (old) =>
      isSpent(old) ? old : { ...old, used: old.used + 1 },
    );
    if (!isSpent(before)) return;
    if (!before.declined && (await ask(caller))) {
      await renew(sender);
      return await take(caller, endsTurn);
    }

    if (endsTurn && !sender.delegate)
      await counts.change(sender, (old) => ({ ...old, told: true }));
    const text = sender.schedule
      ? `This run ${made()}, which is its limit. Ask less of it, or raise limits.model_calls.`
      : `The work on this message ${made()}, which is its limit. ` +
        `Say "go on" to continue${sender.role === "user" ? "" : ", or raise limits.model_calls"}.`;
    throw new LimitError(text, { allowance: "message", repeated: before.told });
  }

  return {
    stages: { wrapModel: "allowance" },
    pauseJob: pauseIfSpent,
    async input(message, _session, sender) {
      if (kindOf(sender) === "person" && isFromPerson(message)) await renew(sender);
      return message;
    },
    wrapModel: (next, turn) => async (request, stream) => {
      if (turn.cause === "message") await take(turn, !request.purpose);
      return await next(request, stream);
    },
  };
}

/** Mail and wake-ups carry only notes and images. An extension marks its messages by their id. */
function isFromPerson({ content, hops, job }: UserMessage): boolean {
  return !hops && !job?.startsWith("extension:") && content.some(({ type }) => type === "text");
}
