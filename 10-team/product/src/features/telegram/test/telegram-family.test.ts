import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { serveOn } from "../../../../test/support/channel-contract.ts";
import { familyContract } from "../../../../test/support/family-contract.ts";
import { fakeTelegram } from "./fake-telegram.ts";

familyContract(fakeTelegram, { newcomer: "33" });

test("an invitation has a deep link, which admits whoever presses Start", async () => {
  const fake = await fakeTelegram();
  const { clock } = await serveOn(fake);
  fake.hear({ text: "/invite" });
  await eventually(() => fake.texts()).toHaveLength(1);
  const [, code] = /https:\/\/t\.me\/brine_bot\?start=(\w+) /.exec(fake.texts()[0]);
  fake.hear({ user: "33", text: `/start ${code}` });
  await clock.eventually(() => fake.texts().join(), 200).toContain("Welcome!");
  expect(fake.fetched).toEqual([]);
});
