// The bulk of undo. It is loaded only when a turn first changes a file, or a command needs it.
import { dirname } from "node:path";
import type { Replacement } from "../../base/files/save.ts";
import { isInside } from "../../lib/real-path.ts";
import { historyIn, type Request } from "./history.ts";
import { type Author, addSteps, recordSent, type Step, sentText, turnOf } from "./journal.ts";
import { masked } from "./masking.ts";
import { preview } from "./preview.ts";
import { prune } from "./prune.ts";
import { reversing } from "./reverse.ts";
import { openStore, type StoreOptions } from "./store.ts";
import { inspect } from "./versions.ts";
import { watcher } from "./watch.ts";

export type Service = Awaited<ReturnType<typeof startService>>;

export async function startService(root: string, options: StoreOptions) {
  const store = await openStore(root, options);
  const { settings, transact, processes } = store;
  const watching = watcher(store);
  const history = historyIn(store, watching);
  await processes.sweep();

  /** Records what a file tool is about to do. This needs no git. */
  async function recordSave(replacement: Replacement, author: Author, secrets: string[]) {
    const { file, draft, newFolder } = replacement;
    await watching.recoverCrashed();
    const look = (path: string) => inspect(path, settings.file_bytes);
    const { version: before, bytes } = look(file);
    const steps: Step[] = [
      { path: file, before, after: look(draft).version, bytes: bytes && masked(bytes, secrets) },
    ];
    for (let path = dirname(file); newFolder && isInside(newFolder, path); path = dirname(path)) {
      steps.unshift({ path, before: null, after: look(path).version });
    }
    transact((sql) => {
      const turn = turnOf(sql, author, processes.own, store.time());
      addSteps(sql, { turn, kind: "turn", maxBytes: settings.max_bytes }, steps);
      prune(sql, store);
    });
  }

  /** True only the first time that any process passes this key. */
  function isFirstTime(key: string): boolean {
    return transact((sql) => {
      if (sentText(sql, `notice ${key}`) !== undefined) return false;
      recordSent(sql, `notice ${key}`, "", store.time());
      return true;
    });
  }

  return {
    recordSave,
    watch: watching.begin,
    ...reversing(store, history),
    diff: (request: Request, typed: string) => preview(store, history, request, typed),
    /** The entry that began the turn that /undo would reverse. Empty if there is none. */
    openingOfLatest: async (request: Request) =>
      (await history.latest(request)).turn?.message ?? "",
    isFirstTime,
    prune: () => transact((sql) => prune(sql, store)),
    stop: processes.leave,
  };
}
