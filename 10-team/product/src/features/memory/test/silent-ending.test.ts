// A reply that only records a note needs no further answer.
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { call, fakeApi, text } from "../../../../test/support/fake-api.ts";

const sleep = async () => {};

test("a model that has answered before its last call may end in silence", async () => {
  const api = await fakeApi([text("Four."), call("remember", { text: "Likes sums" })], []);
  const run = await chat(["2+2?"], { env: api.env, sleep });
  expect(run.stdout).toContain("pickle> Four.\n");
  expect(run.stderr).not.toContain("no answer");
  expect(api.requests).toHaveLength(2);
});
