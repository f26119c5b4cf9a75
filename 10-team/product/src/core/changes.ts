// A pending change to a whole session. An extension is told first, and may cancel or adjust it.
import type { Item } from "../../../src/core/context.ts";
import type { CompactionReason } from "./kernel-types.ts";

export type Change =
  | { type: "switch"; reason: "new" | "resume"; target?: string }
  | { type: "fork"; entryId: string | null; position: "before" | "at" }
  | { type: "tree"; targetId: string; leafId: string | null; wantsSummary: boolean }
  | {
      type: "compact";
      reason: CompactionReason;
      head: Item[];
      firstKeptEntryId: string;
      tokensBefore: number;
      focus?: string;
    };

/** What to use in place of Brine's own choices. */
export interface Instead {
  summary?: string;
  firstKeptEntryId?: string;
  focus?: string;
  label?: string;
}

/** To stop the change, it throws a `CancelledError`. */
export type Before = (change: Change) => Promise<Instead>;

export class CancelledError extends Error {}
