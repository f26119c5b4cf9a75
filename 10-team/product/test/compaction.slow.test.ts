import { expect, test } from "vitest";
import { text, thinking } from "./support/fake-api.ts";
import { keepGoing, OVERFLOW, reading } from "./support/keep-going.ts";
import { linesIn, sessionFiles } from "./support/sessions.ts";

test("200 turns of tools and thinking fit a small window, and all stay in the log", {
  timeout: 120_000,
}, async () => {
  const turns = Array.from({ length: 200 }, (_, at) => at);
  const replies = turns.flatMap((at) => [
    ...Array(at % 3).fill(reading("small")),
    ...(at % 20 === 19 ? [OVERFLOW] : []),
    [thinking("Hm."), text(`answer ${at}`)],
  ]);
  const { api, run, asked, workspace } = await keepGoing({
    config: "llm: {context_window: 12000}",
    replies,
  });
  api.window = 12_000;
  const { code, stdout } = await run(
    turns.map((at) => `question ${at} ${"and more ".repeat(at % 40)}`),
    "--tools=read",
  );

  expect([code, api.overflows, replies.length]).toEqual([0, 0, 0]);
  expect(stdout.match(/answer \d+/g)).toEqual(turns.map((at) => `answer ${at}`));
  expect(asked().length).toBeGreaterThan(10);

  const stored = linesIn(sessionFiles(workspace)[0]).flatMap(
    ({ message }) => message?.content ?? [],
  );
  const results = stored.filter(({ type }) => type === "tool_result");
  expect(stored.filter(({ text }) => /^(question|answer)/.test(text))).toHaveLength(400);
  expect(results.map(({ content }) => content[0].text.length)).toEqual(Array(199).fill(2000));
});
