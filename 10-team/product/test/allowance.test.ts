import { describe, expect, test } from "vitest";
import { eventually } from "./support/brine.ts";
import { chats, heldReply } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { keepGoing, readings } from "./support/keep-going.ts";

/** Each call differs from the last, or the model would count as stuck. */
const search = ({ messages }) => [call("glob", { pattern: `${messages.length}` })];
const config = { limits: { model_calls: 6 } };

describe("one allowance covers a message and", () => {
  test("its summaries, though /compact works when it is used up", async () => {
    const { api, run, asked } = await keepGoing({
      config: "limits: {model_calls: 12}\ncompact_threshold: 6000\ncompact_micro_age: 1000",
      replies: readings(40),
    });
    await run(["work"], "-p");
    expect([api.requests.length, asked().length > 0]).toEqual([12, true]);
    const { stderr } = await run(["go on", "/compact"], "-c");
    expect(stderr.split("12 model calls").at(-1)).not.toContain("Not compacted");
  });

  test("the turns that its background commands wake, and asks once", async () => {
    const run = await chats({ config, args: ["--yes"] });
    const background = () => call("bash", { command: "sleep 0.05", background: true });
    run.api.otherwise = ({ messages }) =>
      messages.at(-1).content.at(-1).type === "tool_result"
        ? "Wait."
        : [background(), background()];
    await run.tell("Go");
    await eventually(() => run.fake.texts().join()).toContain("6 model calls");
    await eventually(() => run.ask("/running")).toBe("Nothing is running.");
    await run.ask("/name Over");
    expect(run.fake.texts().filter((text) => text.includes("6 model calls"))).toHaveLength(1);
    expect(run.api.requests).toHaveLength(6);
  });
});

describe("in a chat app", () => {
  test("a button allows as many calls again, and a restart does not", async () => {
    let run = await chats({ config });
    const { api, fake } = run;
    api.otherwise = search;
    api.script(search, search, heldReply());
    await run.tell("Go");
    await eventually(() => api.requests.length).toBe(3);
    run = await run.restart();
    await eventually(() => fake.texts()).toEqual([expect.stringContaining('Say "go on"')]);
    expect(api.requests).toHaveLength(6);

    fake.press("Go on");
    await eventually(() => fake.texts()).toHaveLength(2);
    expect(api.requests).toHaveLength(12);
  });
});
