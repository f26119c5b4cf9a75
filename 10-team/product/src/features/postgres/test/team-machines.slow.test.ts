// Needs: api, team, telegram

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { isRunning } from "../../../../test/support/process.ts";
import { hasPostgres, startCluster } from "./cluster.ts";
import { machines } from "./machines.ts";

test.skipIf(!hasPostgres())(
  "a teammate on another worker is seen at work, and can be stopped (needs initdb)",
  { timeout: 120_000 },
  async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.remove);
    // While the teammate fills one worker, the lead's commands must go to the other.
    const options = { args: ["--yes"], storage: { turns_per_worker: 1 } };
    const { api, workspace, start, ask } = await machines(await cluster.database(), options);
    const gateway = await start("gateway");
    await start("worker");
    await start("worker");
    const lead = [[call("team_spawn", { name: "ann", prompt: "Brew" })], "Started."];
    const brew = [call("bash", { command: "echo $$ > draft; mv draft pid; sleep 100" })];
    api.otherwise = ({ system }) => (/^You are ann/.test(system[0].text) ? brew : lead.shift());
    expect(await ask("Go")).toBe("Started.");
    const file = join(workspace, "files/pid");
    await eventually(() => existsSync(file)).toBe(true);

    expect(await ask("/team")).toMatch(/ann +at work/);
    expect((await gateway.http("GET /teams")).body[0].members[0].doing).toBe("at work");
    expect(await ask("/team stop")).toBe("ann has been stopped.");
    await eventually(() => isRunning(readFileSync(file, "utf8").trim())).toBe(false);
  },
);
