// /reload applies the memory section of the config, and the thresholds in .env.
import { expect, test } from "vitest";
import { put } from "../../../../test/support/files.ts";
import { timedChats } from "../../../../test/support/timed-chats.ts";
import { stages } from "./learning-helpers.ts";
import { FOOD, lastRequest } from "./memory-helpers.ts";

test("memory can be turned on and off", async () => {
  const run = await timedChats({ files: FOOD, config: { memory: { enabled: false } } });
  const channels = { test: run.fake.settings };
  for (const enabled of [true, false]) {
    put(run.workspace, { "config.user.yaml": JSON.stringify({ channels, memory: { enabled } }) });
    for (const line of ["/reload", "/clear", "Any peanuts?"]) await run.ask(line);
    const parts = ["Allergic", "## Memory", '"name":"remember"'];
    expect(parts.filter((part) => lastRequest(run).includes(part))).toEqual(enabled ? parts : []);
    expect((await run.ask("/recall dill")).includes("Likes dill")).toBe(enabled);
  }
});

test("a threshold follows .env, and a wrong one leaves the last in use", async () => {
  const run = await timedChats();
  for (const [index, value] of ["1", "never"].entries()) {
    put(run.workspace, { ".env": `REFLECT_TRANSCRIPT_THRESHOLD=${value}\n` });
    await run.ask("/reload");
    await run.ask("I keep bees.");
    await run.clock.eventually(() => stages(run)).toHaveLength(index + 1);
  }
  expect(run.stderr).toContain("The earlier values stay in use");
});
