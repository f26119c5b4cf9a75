// Needs: console, crons, approvals
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { API_ENV, apiServer, withClients } from "./http.ts";
import { lineOf, storedIn } from "./record.ts";

test("the console is the default chat, until the owner writes in a chat app", async () => {
  const run = await apiServer();
  const schedule = "0 9 1 1 *";
  await run.http("POST /crons/dill", { name: "Dill", schedule, message: "Water it" });
  await run.http("POST /crons/news", { name: "News", schedule, prompt: "Get the news" });
  const lines = async () => (await storedIn(run)).map(lineOf);
  await run.say("Hello", { source: "console" });
  await run.http("POST /crons/dill/run");
  await run.clock.eventually(lines).toContain("job: Water it");
  run.api.script([call("bash", { command: "ls" })]);
  await run.http("POST /crons/news/run");
  await run.clock.eventually(lines).toContain("approval pending: Allow bash?");

  run.api.script("All quiet.");
  await run.say("/approve");
  await eventually(lines).toContain("job: All quiet.");
  const result = (await storedIn(run)).at(-1);
  expect(result).toMatchObject({ job: "news", name: "News", failed: false });
  expect((await run.http(`GET /sessions/${result.session}`)).status).toBe(200);
  await run.stop();

  const { workspace, api, clock } = run;
  const later = await withClients(await chats({ workspace, api, clock, env: API_ENV }));
  await later.ask("Hello");
  await later.http("POST /crons/dill/run");
  await clock.eventually(() => later.fake.texts()).toContain("Water it");
});
