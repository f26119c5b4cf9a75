// Brine on a workspace that pickle-bot has left. Each feature tests its own part.
import { expect, test } from "vitest";
import { chat } from "./support/brine.ts";
import { doctor } from "./support/doctor.ts";
import { pickleBot } from "./support/pickle-bot.ts";
import { snapshot } from "./support/snapshot.ts";
import { testChannel } from "./support/test-channel.ts";

test("opens in a chat, with its model and its agent", async () => {
  const { workspace, api, expectUnedited } = await pickleBot(testChannel());
  const run = await chat(["Do I like gherkins?"], { workspace });

  expect(run.code).toBe(0);
  expect(run.stderr).not.toContain("Warning");
  expect(api.requests[0]).toMatchObject({ model: "glm-5", max_tokens: 4096, temperature: 0.7 });
  expect(api.sent("system", 0)[0].content).toMatch(/Be a cat.*Purr.*Notes are in \//s);
  expect(await chat([], { workspace, args: ["sessions"] })).toMatchObject({ code: 0 });
  expectUnedited();
});

test("doctor finds no fault in it, and lists what differs", async () => {
  const { workspace } = await pickleBot(testChannel(), { model: "gemini/pro", allowed: [] });
  const before = snapshot(workspace);
  const run = await doctor({ workspace });

  expect(run.of("fault")).toEqual([]);
  const listed = [...run.of("note"), ...run.of("warning")].filter((line) => /^pickle/.test(line));
  const differences = ["admits nobody", "event_path", "sources"];
  for (const difference of [...differences, "will not be sent", "chose the vendor", "load_skill"]) {
    expect(listed.join("\n")).toContain(difference);
  }
  expect(snapshot(workspace)).toEqual(before);
});

test("doctor finds no fault in it when its channels are off", async () => {
  const run = await doctor({
    workspace: (await pickleBot(testChannel(), { on: false })).workspace,
  });
  expect(run.of("fault")).toEqual([]);
});
