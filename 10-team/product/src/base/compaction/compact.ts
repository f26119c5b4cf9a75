// Replaces the older part of a conversation with a summary. If that fails, nothing changes.

import type { Item } from "../../../../src/core/context.ts";
import { type Cut, cutAt } from "../../../../src/core/cut.ts";
import type { Turn } from "../../../../src/core/loop.ts";
import { estimate } from "../../../../src/core/tokens.ts";
import type { CompactionReason } from "../../core/kernel-types.ts";
import { LimitError } from "../../core/spending.ts";
import { alternate, buildRequest } from "../../engine/request.ts";
import { describeError } from "../../lib/errors.ts";
import { addIfSmaller, sizeOf } from "./size.ts";
import { summarise } from "./summarise.ts";

/** Returns whether it worked. The details go out in the `compaction_end` event. */
export async function compact(cut: Cut, turn: Turn, reason: CompactionReason, focus?: string) {
  const { session, emit, signal } = turn;
  const size = () => sizeOf(buildRequest(turn), session);
  emit({ type: "compaction_start", reason });
  /** False while an extension may still cancel. A cancellation does not count as a failure. */
  let wasTried = false;
  try {
    const tokensBefore = size();
    const about = { reason, head: cut.head, firstKeptEntryId: cut.firstKept.id, focus };
    const given = await turn.before?.({ type: "compact", ...about, tokensBefore });
    wasTried = true;
    const head = cut.head.map(({ message }) => message);
    const summary = given?.summary ?? (await summarise(head, turn, focus));
    const { firstKept, pinned } = given?.firstKeptEntryId
      ? cutBefore(session.context, given.firstKeptEntryId)
      : cut;
    const kept = { firstKeptEntryId: firstKept.id, pinnedEntryId: pinned?.id };
    const { audience } = session;
    const kind =
      audience && session.view().isPartial
        ? ({ type: "partial_compaction", audience } as const)
        : ({ type: "compaction" } as const);
    if (!(await addIfSmaller(turn, { ...kind, summary, ...kept, tokensBefore }))) {
      throw new Error("The summary was no shorter than what it would replace.");
    }

    const result = { summary, ...kept, tokensBefore, estimatedTokensAfter: size() };
    emit({ type: "compaction_end", reason, result, aborted: false });
    return true;
  } catch (error) {
    const errorMessage = describeError(error);
    emit({ type: "compaction_end", reason, aborted: signal.aborted, errorMessage });
    const wasCutShort = signal.aborted || error instanceof LimitError;
    if (wasTried && !wasCutShort && reason !== "manual")
      await session.add({ type: "summary_failure" });
    return false;
  }
}

function cutBefore(context: Item[], entryId: string): Cut {
  const index = context.findIndex(({ id }) => id === entryId);
  const cut = cutAt(context, index);
  if (cut) return cut;
  throw new Error(`What is kept cannot start at ${entryId}. Choose a later request or reply.`);
}

export function tokensFreedBy({ head, pinned }: Cut): number {
  const leaving = head.filter((item) => item !== pinned).map(({ message }) => message);
  return estimate(alternate(leaving).flatMap(({ content }): unknown[] => content));
}
