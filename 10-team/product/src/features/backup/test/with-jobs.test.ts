// Needs: approvals, crons

import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { OWNER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { cron, HOUR, withJobs } from "../../crons/test/jobs.ts";
import { backUp } from "./archives.ts";

test("what was done after the backup is not done again", async () => {
  const job = { "crons/tidy/CRON.md": cron("name: Tidy\nschedule: 0 13 * * *") };
  let run = await withJobs({ files: job });
  const { workspace } = run;
  run.api.script([call("bash", { command: "echo run >> runs" })]);
  await run.ask("Go");
  await run.last().toContain("Allow bash?");
  const [, id] = /\/approve (\w+)/.exec(run.fake.texts(OWNER).at(-1));
  await run.pass(0);
  const { file, names } = await backUp(workspace);
  expect(names[1]).toBe("workspace/.state/server.db");
  await run.tell(`/approve ${id}`);
  await run.clock.eventually(() => fs.existsSync(join(workspace, "files/runs"))).toBe(true);
  await run.fire("tidy", HOUR);
  await run.stop();

  const { stdout } = await chat([], { ...run.clock, workspace, args: ["restore", file] });
  expect(stdout).toContain("1 waiting approval");
  const calls = run.api.requests.length;
  run = await run.restart();
  await run.pass(0);
  expect(await run.ask(`/approve ${id}`)).toContain("cancelled");
  await run.pass(0);
  expect(fs.existsSync(join(workspace, "files/runs"))).toBe(false);
  expect(run.api.requests).toHaveLength(calls);
  expect(await run.fire("tidy", 24 * HOUR)).toMatchObject({ status: "ok" });
});
