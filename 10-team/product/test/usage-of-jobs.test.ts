// Needs: crons, subagents, api

import { expect, test } from "vitest";
import { apiServer } from "../src/features/api/test/http.ts";
import { call } from "./support/fake-api.ts";
import { manualClock } from "./support/server.ts";

test("a helper's calls count for the job that started it, and GET /usage follows the zone", async () => {
  const run = await apiServer({
    clock: manualClock(Date.parse("2031-01-02T19:59:30Z")),
    config: { timezone: "Asia/Tokyo" },
    files: {
      "agents/scout/AGENT.md": "---\ndescription: Looks things up\n---\nLook.",
      "crons/news/CRON.md": "---\nschedule: 0 5 * * *\n---\nGet the news.",
    },
  });
  run.api.script([call("subagent_dispatch", { agent_id: "scout", task: "Look" })]);
  const usage = async (query = "") => (await run.http(`GET /usage?days=2${query}`)).body;
  await run.clock.eventually(async () => (await usage()).total.calls).toBe(3);

  expect(await usage()).toMatchObject({
    timezone: "Asia/Tokyo",
    days: [
      { day: "2031-01-03", calls: 3 },
      { day: "2031-01-02", calls: 0 },
    ],
    people: [{ name: "Owner", calls: 3 }],
    jobs: [{ job: "news", calls: 3 }],
  });
  // The limits keep to the workspace's day, in whatever zone the report is.
  expect(await usage("&timezone=Etc/GMT%2B12")).toMatchObject({
    timezone: "Etc/GMT+12",
    days: [{ day: "2031-01-02", calls: 3 }, { calls: 0 }],
    budget_day: { timezone: "Asia/Tokyo" },
  });
  expect((await usage("&timezone=Mars")).detail).toMatchObject([{ loc: ["query", "timezone"] }]);
  expect((await usage("&to=2031-01-02")).total.calls).toBe(0);
});
