// What a message brings along from the page: the device's zone, and the command as it was typed.
// Needs: crons

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { KEY } from "../../../../test/support/fake-api.ts";
import { FIXTURES } from "../../../../test/support/files.ts";
import { apiServer } from "./http.ts";
import { lineOf, storedIn } from "./record.ts";

async function send(run, content, more) {
  const message = { source: "console", id: crypto.randomUUID(), content, ...more };
  expect((await run.http("POST /chat/messages", message)).status).toBe(200);
  await eventually(async () => (await storedIn(run)).at(-1).kind).toMatch(/reply|notice/);
}

test("the device's zone applies only while no zone is set, and only if it is known", async () => {
  const run = await apiServer();
  async function clockFor(timezone) {
    await send(run, "When?", { timezone });
    return JSON.stringify(run.api.requests.at(-1).messages.at(-1));
  }
  expect(await clockFor("Asia/Tokyo")).toContain("GMT+0900 (Asia/Tokyo)");
  expect(await clockFor("Etc/Unknown")).toContain("the user has set none");
  await send(run, "/timezone", { timezone: "Asia/Tokyo" });
  expect((await storedIn(run)).at(-1).text).toContain("this device's time zone: Asia/Tokyo");
  await send(run, "/timezone Europe/Lisbon");
  expect(await clockFor("Asia/Tokyo")).toContain("(Europe/Lisbon)");
});

test("a job's run is told the time in the job's zone, if none is set", async () => {
  const run = await apiServer();
  const job = { name: "News", prompt: "Look", schedule: "0 9 * * *", timezone: "Asia/Tokyo" };
  await run.http("POST /crons/news", job);
  await run.http("POST /crons/news/run");
  await run.clock.eventually(() => run.api.requests).toHaveLength(1);
  expect(JSON.stringify(run.api.requests[0].messages)).toContain("GMT+0900 (Asia/Tokyo)");
});

test("a template is shown as it was typed, with its secrets masked", async () => {
  const run = await apiServer({ files: { "prompts/explain.md": "In plain words: $@" } });
  await send(run, `/explain brine ${KEY}`);
  const [{ id, title }] = (await run.http("GET /sessions")).body;
  expect(title).toMatch(/^\/explain brine/);
  expect(run.api.said().at(-1)).toMatch(/^user: In plain words: brine/);
  expect(readFileSync(join(run.workspace, `.history/${id}.jsonl`), "utf8")).not.toContain(KEY);
  await send(run, "/tree");
  expect((await storedIn(run)).at(-1).text).toContain("you: /explain brine");
});

test("a stored session's template is resumed as it was typed", async () => {
  const stored = readFileSync(join(FIXTURES, "session-v1-command.jsonl"), "utf8");
  const { id } = JSON.parse(stored.split("\n")[0]);
  const run = await apiServer({ files: { [`.history/${id}.jsonl`]: stored } });
  await send(run, `/resume ${id}`);
  expect((await storedIn(run)).map(lineOf)).toContain("message taken: /explain brine");
});
