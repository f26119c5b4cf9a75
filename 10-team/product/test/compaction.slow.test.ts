import { expect, test } from "vitest";
import { text, thinking } from "./support/fake-api.ts";
import { keepGoing, OVERFLOW, reading } from "./support/keep-going.ts";
import { linesIn, sessionFiles } from "./support/sessions.ts";

test("60 turns of tools and thinking fit a small window, and all stay in the log", async () => {
  const turns = Array.from({ length: 60 }, (_, at) => at);
  // After no call, one and two, and in the turn that makes the third summary.
  const overflows = [39, 19, 59, 56];
  const replies = turns.flatMap((at) => [
    ...Array(at % 3).fill(reading("small")),
    ...(overflows.includes(at) ? [OVERFLOW] : []),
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
  expect(asked().length).toBeGreaterThan(2);

  const stored = linesIn(sessionFiles(workspace)[0]).flatMap(
    ({ message }) => message?.content ?? [],
  );
  const results = stored.filter(({ type }) => type === "tool_result");
  expect(stored.filter(({ text }) => /^(question|answer)/.test(text))).toHaveLength(120);
  expect(results.map(({ content }) => content[0].text.length)).toEqual(Array(60).fill(2000));
});
