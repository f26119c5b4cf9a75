import { expect, test } from "vitest";
import { chat } from "../test/support/brine.ts";
import { fakeApi } from "../test/support/fake-api.ts";

test("with --forget, the model is sent only the newest message", async () => {
  const api = await fakeApi();
  const run = await chat(["one", "two"], { ...api, args: ["--forget"] });
  expect(run.stderr).toBe("");
  expect(api.said()).toEqual(["user: two"]);
  expect(api.system()).toContain("You are Pickle");
});

test("without it, the model is still sent everything", async () => {
  const api = await fakeApi();
  await chat(["one", "two"], api);
  expect(api.said()).toHaveLength(3);
});
