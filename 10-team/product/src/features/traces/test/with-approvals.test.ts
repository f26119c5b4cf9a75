// Needs: approvals

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { folder } from "../../../../test/support/files.ts";
import { PRODUCT } from "../../../../test/support/needs.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { sqliteStore } from "../../../base/store/index.ts";
import { databaseIn } from "../../../base/store/storage.ts";
import { scene } from "../../approvals/test/approvals-helpers.ts";
import { fakeCollector } from "./collector.ts";

test("a trace goes through the queue, an approval and a restart, and takes in no other turn", async () => {
  const collector = await fakeCollector();
  const first = await scene({ env: collector.env });
  const { id } = await first.hold();
  await first.ask("Hello", { user: USER });
  await eventually(() => collector.named("invoke_agent").length).toBe(2);
  const run = await first.restart();
  await run.tell(`/approve ${id.slice(-6)}`);
  await run.clock.eventually(() => collector.named("invoke_agent").length, 10).toBe(3);

  const turn = "send inbox > invoke_agent pickle";
  const approval = `${turn} > execute_tool bash > approval`;
  expect(collector.paths().sort()).toEqual([
    ...["send inbox", "send inbox", turn, turn, `${turn} > chat`, `${turn} > chat`],
    ...[`${turn} > execute_tool bash`, approval, `${approval} > execute_tool bash`],
    ...[`${approval} > invoke_agent pickle`, `${approval} > invoke_agent pickle > chat`],
  ]);
  const people = collector.spans.map(({ traceId, attributes }) => traceId + attributes["user.id"]);
  expect([collector.traceIds().length, new Set(people).size]).toEqual([2, 2]);
  const sessions = globSync(join(run.workspace, ".history/*.jsonl")).map((file) =>
    readFileSync(file),
  );
  expect(sessions.join()).toContain("Hello");
  expect(sessions.join()).not.toContain("traceparent");
});

test("the trace context of version 1 is read from a queued message and a waiting request", async () => {
  const [collector, workspace, clock] = [await fakeCollector(), folder(), manualClock()];
  const jobs = JSON.parse(readFileSync(join(PRODUCT, "test/fixtures/trace-context-v1.json")));
  const store = await sqliteStore(databaseIn(workspace), clock);
  for (const [queue, job] of Object.entries(jobs)) await store.queue(queue).add(job);
  await store.close();

  await chats({ workspace, clock, env: collector.env });
  await clock
    .eventually(() => collector.spans, 100)
    .toEqual(
      expect.arrayContaining(
        [
          { name: "invoke_agent pickle", traceId: "1".repeat(32), parentSpanId: "a".repeat(16) },
          { name: "approval", traceId: "2".repeat(32), start: jobs.held.data.asked },
        ].map((span) => expect.objectContaining(span)),
      ),
    );
});
