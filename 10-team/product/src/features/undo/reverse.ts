// What /undo and /redo do.
import { envelope } from "../../../../src/core/envelope.ts";
import { realPath } from "../../lib/real-path.ts";
import type { Sql } from "./database.ts";
import type { History, Request } from "./history.ts";
import { byPath, recordSent, sentText, stepsOf, type TurnRow } from "./journal.ts";
import { type Move, planFor } from "./plan.ts";
import { canForce, displayLimits, doneLines, gapLines, leftLines, madeAfter } from "./report.ts";
import { restore } from "./restore.ts";
import type { Store } from "./store.ts";
import { same } from "./versions.ts";

interface Done {
  verb: "undo" | "redo";
  turn: TurnRow;
  moves: Move[];
  closing: string[];
}

export function reversing(store: Store, history: History) {
  const { settings, transact } = store;

  async function undo(request: Request, force: boolean): Promise<string> {
    const { turn, moves, unwatched } = await (force ? leftAlone(request) : history.latest(request));
    if (force && moves.length === 0) return "The last /undo left nothing alone. Use /undo first.";
    if (!turn) return ["There is nothing to undo.", ...gapLines(null, unwatched)].join("\n");

    await restore(store, moves, { turn: turn.id, kind: "undo" }, request.secrets);
    const advice = [
      moves.some(({ obstacle }) => !obstacle) && "/redo reverses this.",
      !force && canForce(moves) && "/undo force puts back the rest too.",
      "/undo again goes further back.",
    ];
    const closing = [...gapLines(turn.gap, unwatched), advice.filter(Boolean).join(" ")];
    return await conclude(request, { verb: "undo", turn, moves, closing }, (sql) => {
      const order = sql.number("SELECT max(undone) FROM turns") + 1;
      sql.run("UPDATE turns SET undone = ? WHERE id = ?", order, turn.id);
      sql.run("DELETE FROM commands WHERE turn = ? AND background", turn.id);
    });
  }

  /** Plans the files that the last /undo skipped. Those that it restored are not touched again. */
  async function leftAlone(request: Request) {
    const turn = await history.lastUndone(request);
    if (!turn) return { moves: [], unwatched: [] };
    const moves = transact((sql) => {
      const undone = byPath(stepsOf(sql, turn.id, "undo"));
      return planFor(sql, stepsOf(sql, turn.id, "turn"), settings.file_bytes, true).filter(
        ({ path, current, target }) => {
          const step = undone.get(path)?.at(-1);
          return !step || !same(step.after, target) || same(step.before, current);
        },
      );
    });
    return { turn, moves, unwatched: [] };
  }

  async function redo(request: Request, force: boolean): Promise<string> {
    const turn = await (force ? history.partlyRedone(request) : history.lastUndone(request));
    if (!turn) return force ? "No /redo has left a file alone." : "There is nothing to redo.";
    const moves = transact((sql) =>
      planFor(sql, stepsOf(sql, turn.id, "undo"), settings.file_bytes, force),
    );
    // What is overwritten by force joins the turn, so that /undo gets it back.
    await restore(store, moves, { turn: turn.id, kind: force ? "turn" : "past" }, request.secrets);
    const closing = !force && canForce(moves) ? ["/redo force puts back the rest too."] : [];
    return await conclude(request, { verb: "redo", turn, moves, closing }, (sql) => {
      const left = moves.filter(({ obstacle }) => obstacle).map(({ path }) => path);
      sql.run(
        `UPDATE steps SET kind = 'past'
         WHERE turn = ? AND kind = 'undo' AND path NOT IN (SELECT value FROM json_each(?))`,
        ...[turn.id, JSON.stringify(left)],
      );
      sql.run("UPDATE turns SET undone = NULL WHERE id = ?", turn.id);
    });
  }

  /** Marks the turn, tells the model, and returns what to tell the person. */
  async function conclude(request: Request, done: Done, mark: (sql: Sql) => void) {
    const { session, caller } = request;
    const { verb, turn, moves, closing } = done;
    const [folder, { names }] = [realPath(session.cwd), displayLimits(caller.sender)];
    const files = doneLines(moves, folder, names);
    const changes = `the changes ${madeAfter(turn, request)}`;
    const heading = `${verb === "undo" ? "Undid" : "Redid"} ${changes}:`;
    const opening = files.length > 0 ? heading : `No file was put back from ${changes}.`;
    const text = [opening, ...files, ...leftLines(moves, folder, names), ...closing].join("\n");
    transact((sql) => {
      mark(sql);
      if (caller.messageId) recordSent(sql, `reply ${caller.messageId}`, text, store.time());
    });
    if (files.length > 0 && session.messages.length > 0) {
      const lead = `The user ran /${verb}. Read these files again before you rely on them.`;
      const note = envelope("files-put-back", [lead, heading, ...files].join("\n"));
      await session.append({ role: "user", content: [], notes: [note] });
    }
    return text;
  }

  /** After a crash a server runs a message again, and a second /undo would go a turn further back. */
  function idempotent(act: typeof undo): typeof undo {
    return async (request, force) => {
      const { messageId } = request.caller;
      const reply = messageId && transact((sql) => sentText(sql, `reply ${messageId}`));
      return reply || (await act(request, force));
    };
  }

  return { undo: idempotent(undo), redo: idempotent(redo) };
}
