// Keeps each request within the context window. It wraps the model, so the loop is unaware of it.

import * as z from "zod";
import { chooseCut } from "../../../../src/core/cut.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Turn } from "../../../../src/core/loop.ts";
import type { Llm, Model } from "../../../../src/core/model.ts";
import { estimate } from "../../../../src/core/tokens.ts";
import { windowOf } from "../../core/catalogue.ts";
import { faultOf } from "../../core/faults.ts";
import { RejectedError } from "../../core/message-text.ts";
import { buildRequest } from "../../engine/request.ts";
import { describeError } from "../../lib/errors.ts";
import { isBackingOff } from "./attempts.ts";
import { compact, tokensFreedBy } from "./compact.ts";
import { whatDidNotFit } from "./parts.ts";
import { sizeOf } from "./size.ts";
import { CUT_TO, savingOf, trim, trimmable } from "./trim.ts";

const NO_SUMMARY = "The conversation is too long, and no summary could be made. Try again.";

const settings = z.object({
  enabled: z.boolean().default(true),
  reserve_tokens: z.int().min(0).default(16_384),
  keep_recent_tokens: z.int().min(0).default(20_000),
});
export const compactionSettings = { compaction: settings.prefault({}) };
export type Settings = z.infer<typeof settings>;

export function thresholdOf(llm: Llm, { reserve_tokens }: Settings): number {
  const window = windowOf(llm);
  const leavingRoom = Math.max(window - reserve_tokens, window / 2);
  return llm.compact_threshold ?? Math.floor(Math.min(window * 0.8, 160_000, leavingRoom));
}

export function compaction(settings: Settings, now: () => Date): Feature {
  return {
    stages: { wrapModel: "compact" },
    wrapModel(next, around): Model {
      const turn: Turn = { ...around, model: next };
      /** A summary that has failed is not tried again in every round of the same turn. */
      let summariesWork = true;

      return async (first, stream) => {
        if (first.purpose || !settings.enabled) return await next(first, stream);
        const leaf = turn.session.leafId;
        const request = () => (turn.session.leafId === leaf ? first : buildRequest(turn));
        const size = () => sizeOf(request(), turn.session);

        const threshold = thresholdOf(first.llm, settings);
        const before = size();
        await clearOldResults(turn, first.llm, before, threshold);
        const after = turn.session.leafId === leaf ? before : size();
        if (summariesWork && after > threshold && !isBackingOff(turn.session, now())) {
          summariesWork = await summariseIfWorthIt(turn, after, threshold, settings);
        }

        let remedies: AsyncGenerator<void> | undefined;
        while (true) {
          try {
            return await next(request(), stream);
          } catch (error) {
            if (faultOf(error)?.reason !== "overflow") throw error;
            remedies ??= overflowRemedies(turn, error);
            if ((await remedies.next()).done) throw new RejectedError(whatDidNotFit(turn, error));
          }
        }
      };
    },
  };
}

/** Each clearing loses the prompt cache, so wait until a batch is large enough to be worth it. */
async function clearOldResults(turn: Turn, llm: Llm, size: number, threshold: number) {
  const { session } = turn;
  const age = llm.compact_micro_age ?? 8;
  const old = trimmable(session.context, age, 0);
  const isBatch = old.length >= Math.max(age, 4) || size > threshold;
  if (isBatch && savingOf(old) > size / 10) await trim(turn, old, 0);
}

/** Returns false if a summary was tried, and failed. */
async function summariseIfWorthIt(turn: Turn, size: number, threshold: number, settings: Settings) {
  const cut = cutWithin(turn, threshold, settings);
  // When what must stay is itself too large, a summary at every round would gain nothing.
  if (!cut || tokensFreedBy(cut) < size / 10) return true;
  return await compact(cut, turn, "threshold");
}

/** Chooses a cut that leaves the context well under the threshold. */
export function cutWithin(turn: Turn, threshold: number, settings: Settings) {
  const { tools, system } = buildRequest(turn);
  const free = threshold - estimate([tools, system]);
  return chooseCut(turn.session.context, Math.min(settings.keep_recent_tokens, free / 4), free / 2);
}

/** Shrinks the context in steps, mildest first. Yields after each step that changed anything. */
async function* overflowRemedies(turn: Turn, error: unknown): AsyncGenerator<void> {
  const { session } = turn;
  if (await trim(turn, trimmable(session.context, 1, 0), 0)) yield;
  if (await trim(turn, trimmable(session.context, 0, CUT_TO), CUT_TO)) yield;
  // The real window is smaller than the configured one, so keep only a quarter of the context.
  const cut = chooseCut(session.context, 0, estimate(session.context) / 4);
  if (!cut || tokensFreedBy(cut) === 0) return;
  if (await compact(cut, turn, "overflow")) yield;
  // Not a RejectedError, since that would drop the newest message from the history.
  else throw new Error(`${NO_SUMMARY} ${describeError(error)}`);
}
