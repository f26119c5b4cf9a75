// Finds the turn that /undo, /diff or /redo acts on. A chat can reach only its own turns.
import type { Caller } from "../../../../src/core/loop.ts";
import { mayUse } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { isPlainChat } from "../../core/origins.ts";
import { realPath } from "../../lib/real-path.ts";
import { stepsOf, type TurnRow } from "./journal.ts";
import { planFor } from "./plan.ts";
import { prune } from "./prune.ts";
import type { Store } from "./store.ts";
import type { Watcher } from "./watch.ts";

export interface Request {
  session: Session;
  caller: Caller;
  secrets: string[];
  /** Words a time for whoever gave the command. */
  showTime(time: number): string;
}

export type History = ReturnType<typeof historyIn>;

export function historyIn(store: Store, watcher: Watcher) {
  const { settings, transact, processes } = store;

  /**
   * The session's turns, latest first. Then those that the same chat made in the same folder before
   * the session began, so that /clear or a restart does not put them out of reach.
   */
  async function* turnsOf({ session, caller: { sender } }: Request, undone: boolean) {
    const began = Date.parse(session.log.header.timestamp) || 0;
    const turns = transact((sql) => {
      prune(sql, store);
      return sql.all<TurnRow>(
        `SELECT * FROM turns WHERE (undone IS NOT NULL) = ?1
         AND (session = ?2 OR (conversation = ?3 AND folder = ?4 AND time <= ?5))
         ORDER BY undone DESC, session = ?2 DESC, id DESC`,
        ...[Number(undone), session.id, sender.conversation, realPath(session.cwd), began],
      );
    });
    for (const turn of turns) {
      // All terminals share one conversation key, so skip the turns of another that is still open.
      const isOthers = turn.session !== session.id && turn.process !== processes.own;
      if (!(isOthers && isPlainChat(sender) && (await processes.isAlive(turn.process)))) yield turn;
    }
  }

  /** An admin may not undo the owner's turn, since the owner's tools reach more files. */
  function allowed(turn: TurnRow, { caller }: Request): TurnRow {
    if (mayUse(caller.sender, turn)) return turn;
    throw new Error("The latest changes are the owner's. Ask the owner to do this.");
  }

  /**
   * The latest turn that changed something, and how to reverse it. `unwatched` lists the folders
   * where that turn, or a later one, may have made changes that were not recorded.
   */
  async function latest(request: Request) {
    await watcher.recoverCrashed();
    const unwatched = new Set<string>();
    for await (const { id } of turnsOf(request, false)) {
      await watcher.catchUp(id);
      const { turn, moves, wasCutOff } = transact((sql) => ({
        turn: sql.all<TurnRow>("SELECT * FROM turns WHERE id = ?", id)[0],
        moves: planFor(sql, stepsOf(sql, id, "turn"), settings.file_bytes),
        wasCutOff: stepsOf(sql, id, "undo").length > 0,
      }));
      for (const name of JSON.parse(turn?.unwatched ?? "[]")) unwatched.add(name);
      if (turn && (moves.length > 0 || turn.gap || wasCutOff)) {
        return { turn: allowed(turn, request), moves, unwatched: [...unwatched] };
      }
    }
    return { moves: [], unwatched: [...unwatched] };
  }

  async function lastUndone(request: Request): Promise<TurnRow | undefined> {
    for await (const turn of turnsOf(request, true)) return allowed(turn, request);
    return undefined;
  }

  /** The latest turn in which /redo skipped some files. */
  async function partlyRedone(request: Request): Promise<TurnRow | undefined> {
    const query = "SELECT DISTINCT turn FROM steps WHERE kind = 'undo'";
    const ids = transact((sql) => sql.all<{ turn: number }>(query)).map(({ turn }) => turn);
    for await (const turn of turnsOf(request, false)) {
      if (ids.includes(turn.id)) return allowed(turn, request);
    }
    return undefined;
  }

  return { latest, lastUndone, partlyRedone };
}
