// Carries out a plan. Whatever it replaces is journalled first, so that /redo can get it back, and so
// that an interrupted undo can be finished or reversed.

import * as fs from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { draftBeside } from "../../lib/atomic.ts";
import { describeError, errorCode } from "../../lib/errors.ts";
import { realPath } from "../../lib/real-path.ts";
import { addSteps, contentOf, type Kind, type Step, touch } from "./journal.ts";
import { masked, unmasked } from "./masking.ts";
import type { Move, Obstacle } from "./plan.ts";
import type { Store } from "./store.ts";
import { inspect, same } from "./versions.ts";

const FILES_AT_A_TIME = 200;

/** Sets `obstacle` on each move that cannot be made, and makes the others. */
export async function restore(
  store: Store,
  moves: Move[],
  to: { turn: number; kind: Kind },
  secrets: string[],
): Promise<void> {
  const maxBytes = store.settings.file_bytes;
  const remaining = () => moves.filter(({ obstacle }) => !obstacle);

  function* steps(): Generator<Step> {
    for (const move of remaining()) {
      const { version, bytes } = inspect(move.path, maxBytes);
      const { path, current, target } = move;
      if (!same(version, current)) move.obstacle = "changed";
      else yield { path, before: version, after: target, bytes: bytes && masked(bytes, secrets) };
    }
  }
  store.transact((sql) => {
    touch(sql, to.turn, store.time());
    addSteps(sql, to, steps());
  });

  /** `act` returns the obstacle that stopped it, if any. */
  async function forEachMove(some: Move[], act: (move: Move, load: Load) => Obstacle | undefined) {
    for (let start = 0; start < some.length; start += FILES_AT_A_TIME) {
      await setImmediate();
      store.transact((sql) => {
        const load: Load = (hash) =>
          unmasked(contentOf(sql, hash) ?? Buffer.alloc(0), hash, secrets);
        for (const move of some.slice(start, start + FILES_AT_A_TIME)) {
          try {
            move.obstacle = act(move, load);
          } catch (error) {
            move.obstacle = "failed";
            move.cause = errorCode(error) ?? describeError(error);
          }
        }
      });
    }
  }

  const isAsPlanned = (move: Move) => same(inspect(move.path, maxBytes).version, move.current);
  const isFolder = (version: Move["target"]) => version?.type === "folder";
  const inTheWay = ({ current, target }: Move) =>
    current !== null && (target === null || isFolder(current) !== isFolder(target));
  const removed = new Set<Move>();

  await forEachMove(remaining().filter(inTheWay).reverse(), (move) => {
    if (!isAsPlanned(move)) return "changed";
    if (isFolder(move.current) && fs.readdirSync(move.path).length > 0) return "changed";
    if (isFolder(move.current)) fs.rmdirSync(move.path);
    else fs.unlinkSync(move.path);
    removed.add(move);
  });
  await forEachMove(remaining(), (move, load) =>
    removed.has(move) || isAsPlanned(move) ? put(move, load) : "changed",
  );
  // Last, since a folder's mode may forbid writing in it.
  const folders = remaining().filter(({ target }) => isFolder(target));
  await forEachMove(folders.reverse(), ({ path, target }) => {
    if (target?.type === "folder") fs.chmodSync(path, target.mode);
  });
}

type Load = (hash: string) => Buffer | undefined;

function put({ path, target }: Move, load: Load): Obstacle | undefined {
  if (!target || target.type === "unsaved") return;
  const parent = dirname(path);
  // A link has taken the place of a folder on the way, and could lead anywhere.
  if (realPath(parent) !== parent) return "changed";
  const bytes = target.type === "file" ? load(target.hash) : undefined;
  if (target.type === "file" && !bytes) return "secret";

  fs.mkdirSync(parent, { recursive: true });
  const owner = fs.lstatSync(path, { throwIfNoEntry: false }) ?? fs.statSync(parent);
  const keepOwner = (made: string) => {
    if (process.getuid?.() === 0) fs.lchownSync(made, owner.uid, owner.gid);
  };
  if (target.type === "folder") {
    fs.mkdirSync(path, { recursive: true });
    keepOwner(path);
    fs.chmodSync(path, target.mode | 0o700);
    return;
  }
  const draft = draftBeside(path);
  try {
    if (target.type === "link") fs.symlinkSync(target.target, draft);
    else fs.writeFileSync(draft, bytes ?? "", { mode: 0o600 });
    keepOwner(draft);
    if (target.type === "file") fs.chmodSync(draft, target.mode);
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
