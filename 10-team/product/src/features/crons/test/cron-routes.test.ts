// Needs: api

import { globSync } from "node:fs";
import { expect, test } from "vitest";
import { USER } from "../../../../test/support/chats.ts";
import { timedChats } from "../../../../test/support/timed-chats.ts";
import { API_ENV, apiServer, TOKEN, withClients } from "../../api/test/http.ts";
import { callRoutes, definitionContract, read } from "../../api/test/route-contract.ts";
import { cron } from "./jobs.ts";

const NEW = {
  name: "A",
  description: "",
  agent: "pickle",
  schedule: "0 9 * * *",
  prompt: "Go.",
  one_off: false,
};
const WRITTEN = cron("schedule: */10 * * * *\ncreated_by: test:22");

definitionContract("crons", { fileName: "CRON.md", fresh: NEW, written: WRITTEN });

test("a job with a wrong field is a 422 that names the field, and the old file stays", async () => {
  const run = await apiServer({ files: { "crons/a/CRON.md": WRITTEN } });
  const { body } = await run.http("GET /crons/a");
  for (const changes of [
    { schedule: "61 * * * *" },
    { schedule: "* * * * *" },
    { timezone: "Mars/Base" },
    { agent: "nobody" },
    { every: "1m" },
    { every: "often" },
    { at: "2001-01-01 09:00" },
    { to: "Nobody" },
    { created_by: "ann" },
  ]) {
    const refused = { status: 422, body: { detail: [{ loc: ["body", ...Object.keys(changes)] }] } };
    const label = JSON.stringify(changes);
    expect(await run.http("PUT /crons/a", { ...body, ...changes }), label).toMatchObject(refused);
    const fresh = { name: "b", prompt: "b", every: "1h", ...changes };
    expect((await run.http("POST /crons/b", fresh)).status, label).toBe(422);
  }
  expect(read(run, "crons/a/CRON.md")).toBe(WRITTEN);
  expect(globSync("crons/*", { cwd: run.workspace })).toEqual(["crons/a"]);
});

test("a reminder that names someone else goes to them", async () => {
  const run = await withClients(await timedChats({ env: API_ENV }));
  await run.ask("/session", { user: USER });
  await run.ask("/people rename 22 Mum");
  const reminder = { name: "Pills", message: "Take them.", every: "1d", to: "mum" };
  expect((await run.http("POST /crons/a", reminder)).body.to).toBe("test:22");
  await run.http("POST /crons/a/run");
  await run.clock.eventually(() => run.fake.texts(USER).join()).toContain("Take them.");
});

test("a copy of a job keeps its creator, and an edit cannot make it the owner's", async () => {
  const run = await apiServer({ files: { "crons/a/CRON.md": WRITTEN } });
  const { body } = await run.http("GET /crons/a");
  expect((await run.http("POST /crons/b", body)).body.created_by).toBe("test:22");
  expect((await run.http("PUT /crons/a", { ...body, created_by: null })).status).toBe(422);
  expect(read(run, "crons/a/CRON.md")).toBe(WRITTEN);
});

test("one_off: false beside at keeps the file, through an edit and a run", async () => {
  const kept = cron("at: 2099-01-01 09:00\none_off: false");
  const run = await apiServer({ files: { "crons/a/CRON.md": kept } });
  const at = new Date(run.clock.now().getTime() + 60_000).toISOString();
  await run.http("PUT /crons/a", { name: "A", at });
  run.clock.advance(60_000);
  // A one-off is removed before its run leaves the queue.
  await run.clock
    .eventually(async () => (await run.http("GET /cron-cards")).body.jobs)
    .toMatchObject([{ last: { status: "ok" }, isRunning: false, once: { time: at } }]);
  expect(read(run, "crons/a/CRON.md")).toContain("one_off: false");
});

test("a job can be run, its runs read, and its events watched", async () => {
  const { http, clock, connect } = await apiServer();
  const watcher = await connect();
  watcher.send({ type: "subscribe", all: true });
  await watcher.next("subscribed");
  await http("POST /crons/a", NEW);
  expect((await http("POST /crons/a/run")).status).toBe(202);
  await clock
    .eventually(async () => (await http("GET /crons/a/runs")).body)
    .toMatchObject([{ status: "ok", text: "ok" }]);
  expect(await watcher.next("DispatchEvent")).toMatchObject({ conversation: "cron:a" });
  expect(await watcher.next("DispatchResultEvent")).toMatchObject({
    conversation: "cron:a",
    content: "ok",
  });
});

test("a secret in a job is masked on every route", async () => {
  const run = await apiServer({ files: { "crons/a/CRON.md": cron("every: 1d", TOKEN) } });
  const { replies } = await callRoutes(run, / \/crons/);
  expect(replies).toContain("[secret]");
  expect(replies).not.toContain(TOKEN);
});
