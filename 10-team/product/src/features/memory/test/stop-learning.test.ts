// /stop, while Brine is learning.
// Needs: api, crons

import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { API_ENV, withClients } from "../../api/test/http.ts";
import { MINUTE, withJobs } from "../../crons/test/jobs.ts";

const requests = ({ api }) => eventually(() => api.requests.length);

describe("in a chat app", () => {
  test("/stop all ends learning for an hour, and answers a program that was waiting", async () => {
    const config = { memory: { reflect_transcript_threshold: 1 } };
    const run = await withClients(await withJobs({ config, env: API_ENV }));
    run.api.learner = heldReply();
    await run.ask("I keep bees.");
    await run.clock.eventually(() => run.api.learning.length).toBe(1);
    run.api.otherwise = heldReply();
    const waiting = run.say("Slow");
    await requests(run).toBe(2);

    expect(await run.ask("/stop all")).toMatch(/A turn for me.*Learning, for pickle/s);
    expect((await waiting).body.error).toContain("That was stopped");
    await run.pass(30 * MINUTE);
    expect(run.api.learning).toHaveLength(1);
    await run.clock.eventually(() => run.api.learning.length, MINUTE).toBe(2);
  });
});
