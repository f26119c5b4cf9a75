// Jobs through the HTTP API.
// Needs: api
import { join } from "node:path";
import { expect, test } from "vitest";
import { manualClock } from "../../../../test/support/server.ts";
import { tryLock } from "../../../lib/lock.ts";
import { apiServer } from "../../api/test/http.ts";
import { cronFeature } from "./cron-feature.ts";
import { hourly } from "./crons-helpers.ts";

test("a reminder is a message in the API, which can be read and written back", async () => {
  const { http } = await apiServer();
  const timed = { name: "a", every: "1h" };
  for (const body of [{}, { prompt: "Go.", message: "Tea" }]) {
    expect((await http("POST /crons/a", { ...timed, ...body })).status).toBe(422);
  }
  const { body } = await http("POST /crons/a", { ...timed, message: "Tea" });
  expect(body).toMatchObject({ message: "Tea", prompt: null });
  expect((await http("PUT /crons/a", body)).body).toEqual(body);
  expect((await http("PUT /crons/a", { name: "a", message: null })).status).toBe(422);
  const changed = await http("PUT /crons/a", { ...body, prompt: "Go." });
  expect(changed.body).toMatchObject({ message: null, prompt: "Go." });
});

test("a run is cancelled when the API deletes its job", async () => {
  const { http, workspace } = await apiServer({ files: hourly() });
  const worker = await cronFeature(workspace, manualClock());
  const schedule = { job: "job", run: "1" };
  expect(worker.jobs.whyCancelled({ schedule })).toBeUndefined();
  await http("DELETE /crons/job");
  expect(worker.jobs.whyCancelled({ schedule })).toContain("deleted");
});

test("the API waits while another process changes a job", async () => {
  const { http, workspace } = await apiServer();
  const unlock = await tryLock(join(workspace, ".state/crons/jobs.lock"));
  const creating = http("POST /crons/a", { name: "a", every: "1h", message: "Tea" });
  for (const _ of [1, 2]) expect((await http("GET /crons")).body).toEqual([]);
  unlock();
  expect((await creating).status).toBe(201);
});
