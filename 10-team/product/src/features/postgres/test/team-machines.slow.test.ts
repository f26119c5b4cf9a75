// Needs: api, team, telegram

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { isRunning } from "../../../../test/support/process.ts";
import { hasPostgres, startCluster } from "./cluster.ts";
import { machines } from "./machines.ts";

describe.skipIf(!hasPostgres())(
  "a team on several workers (needs initdb)",
  { timeout: 120_000 },
  () => {
    let cluster;
    beforeAll(async () => {
      cluster = await startCluster();
    }, 60_000);
    afterAll(() => cluster.remove());

    test("a teammate on another worker is seen at work, and can be stopped", async () => {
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
    });

    test("workers share one allowance, and the gateway lists and stops what they run", async () => {
      const options = {
        args: ["--yes"],
        storage: { turns_per_worker: 1 },
        limits: { model_calls: 30 },
      };
      const { api, fake, workspace, start, tell, ask } = await machines(
        await cluster.database(),
        options,
      );
      await start("gateway");
      await Promise.all([start("worker"), start("worker")]);

      const spawn = (name) => call("team_spawn", { name, prompt: "Brew", max_turns: 1000 });
      const command = "echo $$ > draft; mv draft pid; sleep 100";
      const lead = [[spawn("ann"), spawn("bob"), call("bash", { command, background: true })]];
      let work = () => [call("glob", { pattern: `*.${api.requests.length}` })];
      api.otherwise = ({ system }) =>
        /^You are (ann|bob)/.test(system[0].text) ? work() : (lead.shift() ?? "ok");
      await tell("Go");
      await expect.poll(() => fake.texts().join(), { timeout: 60_000 }).toContain("30 model calls");
      await eventually(async () => (await ask("/running")).match(/\(paused\)/g)).toHaveLength(2);
      expect(api.requests).toHaveLength(30);

      // The two teammates then fill both workers.
      const waiting = [];
      work = () => new Promise((resolve) => waiting.push(resolve));
      expect(await ask("go on")).toBe("ok");
      await eventually(() => waiting.length).toBe(2);
      const file = join(workspace, "files/pid");
      await eventually(() => existsSync(file)).toBe(true);
      const stopped = await ask("/stop all");
      expect(stopped.match(/teammate \w+|In the background/g)).toHaveLength(3);
      await eventually(() => isRunning(readFileSync(file, "utf8").trim())).toBe(false);
      await eventually(() => ask("/running")).toBe("Nothing is running.");
      expect(api.requests).toHaveLength(33);
    });
  },
);
