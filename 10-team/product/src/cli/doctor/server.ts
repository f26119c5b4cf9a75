// Checks whether a server is running, and the state of its database.

import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { VERSION } from "../../base/store/database.ts";
import { databaseIn } from "../../base/store/storage.ts";
import { describeError } from "../../lib/errors.ts";
import { tryLock } from "../../lib/lock.ts";
import { COMMAND, NAME } from "../../lib/name.ts";
import { count } from "../../lib/text.ts";
import type { Check, Say } from "./checks.ts";

export function serverCheck(workspace: string): Check {
  return {
    name: "server",
    fix: `Run \`${COMMAND} doctor\` as the user that the server runs as.`,
    async run(say) {
      const lock = `${databaseIn(workspace)}.lock`;
      try {
        const unlock = existsSync(lock) ? await tryLock(lock) : () => {};
        unlock?.();
        if (unlock)
          say.note(`Not running. Channels and scheduled jobs need \`${COMMAND} server\`.`);
        else say.ok("Running");
      } catch (error) {
        say.warning(`Could not tell whether a server is running: ${describeError(error)}`);
      }
    },
  };
}

export function stateCheck(workspace: string): Check {
  const file = databaseIn(workspace);
  return {
    name: "state",
    fix: `Restore ${file} from a backup, or move it away to start with empty queues.`,
    async run(say) {
      if (!existsSync(file)) return say.ok("No database yet. The server makes it.");
      const { DatabaseSync } = await import("node:sqlite");
      // Without `immutable`, even a read-only connection leaves -wal and -shm files behind.
      const url = pathToFileURL(file);
      if (!existsSync(`${file}-wal`)) url.search = "immutable=1";
      using database = new DatabaseSync(url, { readOnly: true, timeout: 5000 });

      const version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
      if (version > VERSION) {
        return say.fault(`${file} was written by a newer ${NAME}.`, `Upgrade ${NAME}.`);
      }
      const verdict = database.prepare("PRAGMA quick_check(1)").get()?.quick_check;
      if (verdict !== "ok") return say.fault(`${file} is damaged: ${verdict}`);
      say.ok("The database is sound");
      if (version === 0) return;

      const stuck = database.prepare(`
        SELECT queue, lane, count(*) AS total, max(data ->> '$.trouble.reason') AS reason FROM jobs
        WHERE queue IN ('outbox', 'undelivered') GROUP BY queue, lane HAVING reason IS NOT NULL`);
      for (const row of stuck.all()) reportStuck(row, say);
    },
  };
}

export function reportStuck(
  { queue, lane, total, reason }: Record<string, unknown>,
  say: Say,
): void {
  const messages = `${count(Number(total), "message")} to ${lane}`;
  if (queue === "outbox") {
    say.warning(`${messages} not sent yet. ${reason}`, "Fix the cause. The server keeps trying.");
  } else {
    const fix = "Fix the cause, then send /channels retry to the server.";
    say.warning(`${messages} could not be delivered. ${reason}`, fix);
  }
}
