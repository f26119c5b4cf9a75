// Needs: api, approvals

import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats, heldReply, USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { API_ENV, withClients } from "../../api/test/http.ts";
import { teamApi } from "./team.ts";

const spawn = (name, more) => call("team_spawn", { name, prompt: "Begin.", ...more });
const mail = (to, content = "Hello", type) => call("team_send", { to, content, type });

test("under a server, a teammate has its starter's role, waits for approval, and is nobody else's", async () => {
  const bash = () => [call("bash", { command: "echo run" })];
  const lead = (heard) =>
    heard.endsWith("Go")
      ? [spawn("ann")]
      : heard.endsWith("Mail")
        ? [mail("ann")]
        : heard.includes("Ran")
          ? "All done."
          : "Noted.";
  const api = await teamApi({
    lead,
    ann: (heard) => (heard.includes("has run") ? "Ran it." : bash()),
  });
  const files = { "agents/pickle/AGENT.md": "---\nmax_concurrency: 1\n---\nYou are Pickle." };
  const run = await withClients(await chats({ api, files, env: API_ENV }));
  await run.ask(`/admin grant test:${USER}`);
  await run.ask("Go", { user: USER, group: "-5" });
  await eventually(() => run.fake.texts().join("\n")).toContain("ann is working for");
  await eventually(async () => (await run.http("GET /teams")).body[0].members).toMatchObject([
    { doing: expect.stringContaining("waiting for approval"), waiting: true },
  ]);
  run.fake.press("Approve");
  await eventually(() => run.fake.texts("-5")).toContain("All done.");
  expect((await run.http("GET /teams")).body).toMatchObject([
    { members: [{ name: "ann", state: "active" }] },
  ]);

  await run.ask("Mail", { user: "11", group: "-5" });
  expect(api.heard("lead")).toContain('no teammate "ann"');
  await run.ask("Mail", { user: USER, group: "-5" });
  await eventually(() => run.fake.sent.filter(({ buttons }) => buttons).length).toBe(1);
  await run.ask(`/admin revoke test:${USER}`);
  run.fake.press("Approve");
  await eventually(() => api.heard("ann")).toContain("whose role is user");
});

test("mail that waits for a busy lead outlives /stop", async () => {
  const report = heldReply("Finished.");
  const api = await teamApi({ lead: [[spawn("ann")], heldReply()], ann: [report] });
  const run = await withClients(await chats({ api, env: API_ENV }));
  await run.tell("Go");
  await eventually(() => api.requestsOf("lead").length).toBe(2);
  report.release();
  await eventually(async () => (await run.http("GET /metrics")).text).toMatch(
    /jobs_waiting.*inbox.* 1/,
  );
  expect(await run.ask("/stop")).toBe("Stopped.");
  await eventually(() => api.heard("lead")).toContain("Finished.");
});
