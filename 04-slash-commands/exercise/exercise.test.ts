import { expect, test } from "vitest";
import { chat } from "../test/support/brine.ts";
import { fakeApi } from "../test/support/fake-api.ts";

test("/retry asks the last question again, on a new branch", async () => {
  const api = await fakeApi("Hello.", "A poor joke.", "A better joke.");
  const run = await chat(["hi", "Tell a joke", "/retry", "/tree"], api);

  expect(api.requests).toHaveLength(3);
  expect(api.said()).toEqual(["user: hi", "assistant: Hello.", "user: Tell a joke"]);
  expect(run.stdout).toMatch(/├─.*A poor joke.*└─.*A better joke/s);
});

test("/retry with nothing to retry fails, and says why", async () => {
  const run = await chat("", { args: ["-p", "/retry"] });
  expect(run.code).toBe(1);
  expect(run.stderr.trim()).not.toBe("");
  expect(run.stderr).not.toContain("There is no command");
});
