// `doctor`'s checks of the state and the server, when `storage.url` is set. They change nothing.

import { databaseIn } from "../../base/store/storage.ts";
import type { Check, Say } from "../../cli/doctor/checks.ts";
import { reportStuck } from "../../cli/doctor/server.ts";
import { COMMAND } from "../../lib/name.ts";
import { count } from "../../lib/text.ts";
import { type Database, database } from "./database.ts";
import { countUnmigrated } from "./migrate.ts";
import { hasTables } from "./schema.ts";

export function postgresChecks(url: string, workspace: string): Check[] {
  function connected(run: (shared: Database, say: Say) => Promise<void>): Check["run"] {
    return async (say) => {
      const shared = database(url, "none");
      await run(shared, say).finally(shared.close);
    };
  }

  async function state(shared: Database, say: Say): Promise<void> {
    const { name, query } = shared;
    const isUsed = await hasTables(query, name);
    say.ok(isUsed ? `${name} answers` : `${name} answers. The first start makes its tables.`);
    const left = await countUnmigrated(databaseIn(workspace), shared);
    const fix = `Stop every server, and run \`${COMMAND} storage migrate\`.`;
    if (left > 0) say.warning(`${count(left, "job")} in SQLite will not be done.`, fix);
    if (!isUsed) return;

    const { rows } = await query(
      `SELECT DISTINCT ON (queue, lane) queue, lane, data, count(*) OVER (PARTITION BY queue, lane) AS total
       FROM brine.jobs WHERE queue IN ('outbox', 'undelivered') ORDER BY queue, lane, added`,
    );
    for (const row of rows) {
      const reason = JSON.parse(row.data).trouble?.reason;
      if (reason) reportStuck({ ...row, reason }, say);
    }
  }

  async function servers(shared: Database, say: Say): Promise<void> {
    const hasGateway = (await shared.count("gateway")) > 0;
    const workers = await shared.count("workers");
    const running = `${hasGateway ? "A" : "No"} gateway and ${count(workers, "worker")}`;
    if (hasGateway && workers > 0) say.ok(`Running: ${running.toLowerCase()}`);
    else if (hasGateway) say.warning(`${running}.`, `Start \`${COMMAND} server --role worker\`.`);
    else if (workers > 0) say.warning(`${running}.`, `Start \`${COMMAND} server --role gateway\`.`);
    else say.note(`Not running. Channels, jobs and the API need \`${COMMAND} server\`.`);
  }

  const fix = "Check Postgres, and storage.url in config.user.yaml.";
  return [
    { name: "state", fix, run: connected(state) },
    { name: "server", fix, run: connected(servers) },
  ];
}
