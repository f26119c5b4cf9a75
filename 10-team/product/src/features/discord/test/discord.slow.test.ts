// discord.js waits half a second of real time before it resumes.
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { serveOn } from "../../../../test/support/channel-contract.ts";
import { fakeDiscord } from "./fake-discord.ts";

test("one drop is resumed quietly, and what was said meanwhile is answered", async () => {
  const fake = await fakeDiscord();
  const run = await serveOn(fake);
  fake.dropConnection();
  fake.hear({ text: "Meanwhile" });
  await eventually(() => fake.sent).toHaveLength(1);
  expect(fake.gateway.steps).toEqual(["upgrade", "identify", "upgrade", "resume"]);
  expect(run.stderr).not.toContain("is down");
});

test("when the session is gone, what was said meanwhile is fetched after a fresh login", async () => {
  const fake = await fakeDiscord();
  const run = await serveOn(fake);
  fake.hear({ text: "Before" });
  await eventually(() => fake.sent).toHaveLength(1);
  fake.gateway.forgetSession();
  fake.dropConnection();
  fake.hear({ text: "Meanwhile" });
  await eventually(() => run.stderr).toContain("discord is down");
  await run.clock.eventually(() => fake.sent, 200).toHaveLength(2);
  expect(run.api.said().at(-1)).toBe("user: Meanwhile");
});

test("while Discord closes each resume, the waits grow and each login is fresh", async () => {
  const fake = await fakeDiscord();
  const run = await serveOn(fake);
  const { gateway } = fake;
  gateway.intercept = (step) => (step === "resume" ? 4000 : undefined);
  for (const seconds of [1, 2, 4]) {
    gateway.close(4000);
    await eventually(() => run.stderr).toContain(`keeps closing. Trying again in ${seconds} s.`);
    run.clock.advance(seconds * 1000);
    await eventually(fake.connected).toBe(true);
  }
  fake.hear({ text: "Still there?" });
  await eventually(() => fake.sent).toHaveLength(1);
  // A client that was given up has not come back by itself.
  const round = ["upgrade", "resume", "upgrade", "identify"];
  expect(gateway.steps).toEqual(["upgrade", "identify", ...round, ...round, ...round]);
});
