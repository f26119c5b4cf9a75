// The owner has a reminder sent to someone else.

import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { OWNER, USER } from "../../../../test/support/chats.ts";
import { put } from "../../../../test/support/files.ts";
import { fileOf } from "./crons-helpers.ts";
import { cron, MINUTE, withJobs } from "./jobs.ts";

const bins = { name: "Bins", at: "in 10m", message: "Take the bins out.", to: "mum" };

async function family() {
  const run = await withJobs();
  await run.ask("/help", { user: USER });
  await run.ask(`/people rename ${USER} Mum`);
  return run;
}

test("it reaches that person alone, signed, and their next message can refer to it", async () => {
  const run = await family();
  expect(await run.use("cron_add", bins)).toContain("Saved bins for Mum.");
  expect(await run.ask("/crons")).toContain("(reminder for Mum)");
  expect(await run.ask("/crons", { user: USER })).toBe("There are no scheduled jobs.");
  const toOwner = run.fake.texts(OWNER).length;
  expect((await run.fire("bins", 10 * MINUTE)).status).toBe("ok");
  await run.last(USER).toMatch(/^\*\*Reminder from .+\*\*\n\nTake the bins out\.$/);
  expect(run.fake.texts(OWNER)).toHaveLength(toOwner);
  await run.ask("Which ones?", { user: USER });
  expect(run.api.said().join()).toMatch(/<sent-to-this-chat.*Take the bins out/s);
  expect(run.api.said().join()).not.toContain('job="bins"');
});

test("only the owner can make one, only for someone admitted, and never with a prompt", async () => {
  const run = await family();
  const toOwner = { ...bins, to: OWNER };
  expect(await run.use("cron_add", toOwner, { user: USER })).toContain("Only the owner");
  expect(await run.use("cron_add", { ...bins, to: "33" })).toContain("Nobody who is admitted");
  const work = { ...bins, message: undefined, prompt: "Read my diary." };
  expect(await run.use("cron_add", work)).toContain("Only a reminder");
  expect(existsSync(fileOf(run, "bins"))).toBe(false);
  await run.use("cron_add", bins);
  expect(await run.use("cron_update", { id: "bins", prompt: "Read." })).toContain(
    "Only a reminder",
  );

  const keys = `at: 2031-01-02T12:05Z\nreminder: true\nto: ${OWNER}\ncreated_by: test:${USER}`;
  put(run.workspace, { "crons/forged/CRON.md": cron(keys) });
  expect((await run.fire("forged", 5 * MINUTE)).status).toBe("failed");
});

test("someone who has been removed gets nothing, and the owner is told", async () => {
  const run = await family();
  await run.use("cron_add", bins);
  await run.ask("/people remove Mum");
  expect(await run.ask("/crons")).toContain("for Mum, who cannot be reached");
  expect((await run.fire("bins", 10 * MINUTE)).status).toBe("failed");
  await run.last().toMatch(/"Bins" was not sent\. Mum has been removed\..*Take the bins out/s);
  expect(run.fake.texts(USER).join()).not.toContain("bins out");
  expect(existsSync(fileOf(run, "bins"))).toBe(true);
});
