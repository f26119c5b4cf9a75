import { expect, test } from "vitest";
import { chat } from "./support/brine.ts";
import { call, fakeApi, thinking } from "./support/fake-api.ts";
import { fakeOpenai } from "./support/fake-openai.ts";

const sleep = async () => {};

test.each([
  ["no blocks", [[]]],
  ["only spaces", [" \n"]],
  ["only thinking", [[thinking()]]],
  ["a stop for a call that is missing", [{ content: [], stop: "tool_use" }]],
  ["nothing after a look-up", [[call("ls")], []]],
])("a reply with %s is asked for once more, and both are counted", async (_what, script) => {
  const api = await fakeApi(...script, "Four.");
  const run = await chat(["2+2?", "/usage"], { env: api.env, sleep });
  expect(run.stdout).toContain("pickle> Four.\n");
  expect(run.stdout).toContain(`${script.length + 1} calls`);
  expect(run.stderr).not.toContain("no answer");
  expect(api.requests.at(-1)).toEqual(api.requests.at(-2));
});

test("a second blank reply is the last", async () => {
  const api = await fakeApi([], []);
  const run = await chat(["2+2?"], { env: api.env, sleep });
  expect(run.stderr).toBe("(no answer)\n");
  expect(api.requests).toHaveLength(2);
});

test("a blank reply over chat completions is asked for once more", async () => {
  const api = await fakeOpenai("zai", " ", "Four.");
  const { env } = api;
  const run = await chat(["2+2?"], { env, args: ["--provider", "zai", "--model", "m"], sleep });
  expect(run.stdout).toBe("pickle> Four.\n");
});
