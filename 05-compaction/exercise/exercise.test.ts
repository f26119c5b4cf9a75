import { expect, test } from "vitest";
import { keepGoing } from "../test/support/keep-going.ts";

const LINES = [...Array(6).fill("word ".repeat(300)), "/compact", "hi"];

async function modelsWith(config) {
  const { api, run, turns } = await keepGoing({ config });
  await run(LINES);
  const summary = api.requests.find((request) => !turns().includes(request));
  return { summary: summary.model, chat: api.requests.at(-1).model };
}

test("llm.summary_model writes the summaries, and nothing else", async () => {
  const models = await modelsWith("llm:\n  summary_model: claude-haiku-5-5");
  expect(models).toEqual({ summary: "claude-haiku-5-5", chat: "claude-sonnet-5-6" });
});

test("without it, the chat's own model does", async () => {
  expect((await modelsWith("")).summary).toBe("claude-sonnet-5-6");
});
