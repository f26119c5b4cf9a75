// What a session stores about unfinished summaries: the finished pieces, so that none is paid for
// twice, and the failures, so that automatic summaries back off.

import { hash } from "node:crypto";
import * as z from "zod";
import type { Entry } from "../../../../src/core/entries.ts";
import type { Session } from "../../../../src/core/session.ts";
import { MINUTE } from "../../lib/duration.ts";

/** How long to wait after the first failure in a row, the second, and so on. */
const WAITS = [0, 5, 15, 60].map((minutes) => minutes * MINUTE);
/** Each of these entry types resets the count of failures. */
const RESETS_FAILURES = ["compaction", "partial_compaction", "summary_piece", "model_change"];

/** One message or call of a transcript. `id` stays the same when a result's text is trimmed. */
export interface Line {
  id: string;
  text: string;
}

/** `summary` covers the transcript's first `line` lines, and `offset` characters of the next. */
const progressShape = z.object({
  summary: z.string(),
  line: z.int().min(0),
  offset: z.int().min(0),
});
export type Progress = z.infer<typeof progressShape>;
const storedPiece = progressShape.extend({ digest: z.string() });

/** A stored piece is reused only for the same start of a transcript, reader and focus. */
export function finishedPieces(session: Session, lines: Line[], focus: string) {
  let running = JSON.stringify([session.audience, focus]);
  const digests = lines.map(({ id }) => {
    running = hash("sha256", running + id);
    return running;
  });
  const digestAt = ({ line, offset }: Progress) => digests[offset > 0 ? line : line - 1];

  return {
    latest(): Progress | undefined {
      const stored = session.log.entries.filter(({ type }) => type === "summary_piece");
      return stored
        .flatMap((entry) => storedPiece.safeParse(entry).data ?? [])
        .findLast((piece) => piece.digest === digestAt(piece));
    },
    async save(progress: Progress): Promise<void> {
      await session.add({ type: "summary_piece", ...progress, digest: digestAt(progress) ?? "" });
    },
  };
}

/** The failures since the last finished summary or piece, oldest first. */
export function failuresOf(session: Session): Entry[] {
  const branch = session.branch();
  const reset = branch.findLastIndex(({ type }) => RESETS_FAILURES.includes(type));
  return branch.slice(reset + 1).filter(({ type }) => type === "summary_failure");
}

export function isBackingOff(session: Session, now: Date): boolean {
  const failures = failuresOf(session);
  const wait = WAITS[Math.min(failures.length, WAITS.length) - 1] ?? 0;
  const waited = now.getTime() - Date.parse(failures.at(-1)?.timestamp ?? "");
  return waited >= 0 && waited < wait;
}
