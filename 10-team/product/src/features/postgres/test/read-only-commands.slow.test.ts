// Needs: api, telegram

import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { hasPostgres, startCluster } from "./cluster.ts";
import { machines } from "./machines.ts";

test.skipIf(!hasPostgres())(
  "/status is answered by the worker that runs the turn, though it is full (needs initdb)",
  { timeout: 60_000 },
  async () => {
    const cluster = await startCluster();
    onTestFinished(() => cluster.remove());
    const storage = { turns_per_worker: 1 };
    const { api, fake, start, tell } = await machines(await cluster.database(), { storage });
    await Promise.all([start("gateway"), start("worker")]);
    const reply = heldReply("Done.");
    api.script(reply);
    await tell("Go");
    await eventually(() => api.requests).toHaveLength(1);

    const statuses = () => fake.texts().filter((text) => text.includes("Workspace"));
    for (const line of ["/status", "/clear", "/status"]) await tell(line);
    await eventually(statuses).toHaveLength(1);
    reply.release();
    await eventually(statuses).toHaveLength(2);
    expect(statuses()[0]).toMatch(/Turn +running for .*, 1 message/s);
    expect(statuses()[1]).toContain(", 0 messages");
  },
);
