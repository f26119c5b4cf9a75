// Applies edits to the config and to .env while the server runs. A bad edit changes nothing.
import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { App } from "../base/app.ts";
import { configFiles } from "../config/config.ts";
import { post } from "../core/outbox.ts";
import { describeError } from "../lib/errors.ts";
import { findEntry } from "../lib/paths.ts";
import { configureTerminal } from "../terminal/configure.ts";
import type { Log } from "./log.ts";

/** Returns a function to poll. Polling catches every way of saving a file; `fs.watch` does not. */
export function configEdits(app: App, log: Log, onReload: () => void): () => void {
  const files = [...configFiles(app.workspace), ...app.options.envFiles];
  let known = files.map(stampOf);
  let mayBeSaving = false;

  return () => {
    const current = files.map(stampOf);
    // An editor empties or removes a file for a moment as it saves, so that must be seen twice.
    mayBeSaving = !mayBeSaving && current.some((stamp, index) => !stamp && known[index]);
    if (mayBeSaving || current.join() === known.join()) return;
    known = current;
    try {
      const report = app.reload();
      configureTerminal(app);
      log.info(report);
      onReload();
    } catch (error) {
      const text = `An edit to the config is not in use. ${describeError(error)}`;
      log.error(text);
      const owner = app.home.place();
      if (owner) post(app.outbox, owner, { text: log.scrub(text) }).catch(() => {});
    }
  };
}

/** Empty for a file that is missing or empty. */
function stampOf(path: string): string {
  const file = findEntry(dirname(path), basename(path));
  const stats = file ? statSync(file, { throwIfNoEntry: false }) : undefined;
  return stats?.size ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
}
