// Needs: postgres
import { expect, onTestFinished, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { hasPostgres, sql, startCluster } from "../../postgres/test/cluster.ts";
import { bytesOfIndex, searchIn } from "./helpers.ts";

test.skipIf(!hasPostgres())(
  "sessions in Postgres, which others change (needs initdb)",
  async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.remove);
    const url = await cluster.database();
    const run = await chats({ config: { storage: { url } } });
    await run.ask("I like quince jam", { user: USER });
    expect(await searchIn(run, "jam")).toContain("Nothing");

    const terminal = { workspace: run.workspace, env: run.api.env };
    await chat(["I like damson jam"], terminal);
    expect((await searchIn(run, "jam")).match(/\w+ jam/g)).toEqual(["damson jam"]);
    await chat(["And medlar jam"], { ...terminal, args: ["-c"] });
    expect(await searchIn(run, "medlar")).toContain("And medlar jam");

    await sql(url, "DELETE FROM brine.sessions WHERE strpos(summary, 'damson') > 0");
    await searchIn(run, "toast");
    expect(bytesOfIndex(run.workspace).match(/damson|quince/g)).toContain("quince");
    expect(bytesOfIndex(run.workspace)).not.toContain("damson");
    await run.stop();
  },
);
