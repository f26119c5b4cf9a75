// What a session remembers of summaries that did not finish: the pieces that were done, so that none
// is paid for twice, and the failures, so that a server which keeps failing is asked less often.

import { hash } from "node:crypto";
import * as z from "zod";
import type { Entry } from "../../../../src/core/entries.ts";
import type { Session } from "../../../../src/core/session.ts";
import { MINUTE } from "../../lib/duration.ts";

/** How long to wait after the first failure in a row, the second, and so on. */
const WAITS = [0, 5, 15, 60].map((minutes) => minutes * MINUTE);
/** After any of these, earlier failures say nothing about the next try. */
const FRESH_START = ["compaction", "partial_compaction", "summary_piece", "model_change"];

/** One message or call of a transcript. `id` stays the same when a result's text is trimmed. */
export interface Line {
  id: string;
  text: string;
}

/** `summary` covers the transcript's first `line` lines, and `offset` characters of the next. */
export interface Reached {
  summary: string;
  line: number;
  offset: number;
}

const storedPiece = z.object({
  type: z.literal("summary_piece"),
  summary: z.string(),
  line: z.int().min(0),
  offset: z.int().min(0),
  digest: z.string(),
});

/** A piece is used again only for the same start of a transcript, the same reader and the same focus. */
export function finishedPieces(session: Session, lines: Line[], focus: string) {
  let running = JSON.stringify([session.audience, focus]);
  const digests = lines.map(({ id }) => {
    running = hash("sha256", running + id);
    return running;
  });
  const digestAt = ({ line, offset }: Reached) => digests[offset > 0 ? line : line - 1];

  return {
    latest(): Reached | undefined {
      const stored = session.log.entries.filter(({ type }) => type === "summary_piece");
      return stored
        .flatMap((entry) => storedPiece.safeParse(entry).data ?? [])
        .findLast((piece) => piece.digest === digestAt(piece));
    },
    async save(reached: Reached): Promise<void> {
      await session.add({ type: "summary_piece", ...reached, digest: digestAt(reached) ?? "" });
    },
  };
}

/** The failures since a summary last made headway, oldest first. */
export function failuresOf(session: Session): Entry[] {
  const branch = session.branch();
  const since = branch.slice(branch.findLastIndex(({ type }) => FRESH_START.includes(type)) + 1);
  return since.filter(({ type }) => type === "summary_failure");
}

export function isBackingOff(session: Session, now: Date): boolean {
  const failures = failuresOf(session);
  const wait = WAITS[Math.min(failures.length, WAITS.length) - 1] ?? 0;
  const waited = now.getTime() - Date.parse(failures.at(-1)?.timestamp ?? "");
  return waited >= 0 && waited < wait;
}
