// How the allowance of model calls for a message applies to subagents.

import { describe, expect, test } from "vitest";
import { chat, eventually, KEYS, terminal } from "../../../../test/support/brine.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";

const dispatch = () => [call("subagent_dispatch", { agent_id: "pickle", task: "More" })];
const limited = (calls) => ({ "config.user.yaml": `limits: { model_calls: ${calls} }` });

describe("one allowance covers a message and", () => {
  test("all its subagents, with no setting changed", async () => {
    const api = await fakeApi();
    api.otherwise = dispatch;
    const run = await chat([], { ...api, args: ["-p", "Go"] });
    expect([run.code, api.requests.length]).toEqual([1, 100]);
    expect(run.stderr).toContain("has made 100 model calls");
  });
});

describe("in the terminal", () => {
  test("a question comes in the midst of a subagent, and a no is not asked again", async () => {
    const api = await fakeApi();
    api.otherwise = dispatch;
    const tty = await terminal({ ...api, workspace: folder(limited(3)) });
    await tty.say("Go", /^choose>$/);
    expect(api.requests).toHaveLength(3);
    tty.press(`1${KEYS.enter}`);
    await eventually(async () => (await tty.screen()).match(/as many again/g)).toHaveLength(2);
    await eventually(tty.lastLine).toBe("choose>");
    await tty.say("2");
    expect(api.requests).toHaveLength(6);
    expect((await tty.screen()).match(/as many again/g)).toHaveLength(2);
  });
});
