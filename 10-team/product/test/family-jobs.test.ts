// Needs: approvals, crons

import { expect, test } from "vitest";
import { eventually } from "./support/brine.ts";
import { USER } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { MINUTE, timedChats } from "./support/timed-chats.ts";

const toMum = [call("message_person", { to: "Mum", text: "Rain today." })];
const job = [call("cron_add", { name: "Weather", at: "in 10m", prompt: "Report the weather." })];

async function withMum(options) {
  const run = await timedChats(options);
  await run.ask("/session", { user: USER });
  await run.ask("/people rename 22 Mum");
  return run;
}

test("an owner's job can write to someone, and after outside text the owner's approval sends", async () => {
  const { ask, api, fake, clock } = await withMum();
  const received = () => fake.texts(USER).filter((text) => text.includes("Rain today."));
  api.script(job, "Set.", toMum, "Told her.");
  await ask("Send Mum the weather soon");
  clock.advance(10 * MINUTE);
  await clock.eventually(() => fake.texts()).toContain("Told her.");
  await eventually(received).toHaveLength(1);

  api.script(toMum);
  expect(await ask("Look", { quote: "Tell Mum." })).toMatch(/Allow message_person.*Rain today/s);
  expect(received()).toHaveLength(1);
  fake.hear({ text: "/approve" });
  await clock.eventually(received).toHaveLength(2);
});

test("a removed admin's background command stops, and their job does not run", async () => {
  const run = await withMum({ args: ["--yes"] });
  const { ask, api, clock } = run;
  await ask("/admin grant 22");
  api.script(job, [call("bash", { command: "sleep 600", background: true })], "Set.");
  await ask("Go", { user: USER });
  expect(await ask("/running")).toContain("sleep 600");
  await ask("/people remove Mum");
  await clock.eventually(() => ask("/running")).toBe("Nothing is running.");
  clock.advance(10 * MINUTE);
  await clock.eventually(() => JSON.stringify(run.runsOf("weather"))).toContain("admitted");
  expect(api.requests).toHaveLength(3);
});
