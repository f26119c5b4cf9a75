// How the allowance of model calls for a message applies to teammates.

import { describe, expect, test } from "vitest";
import { chat, eventually, KEYS, terminal } from "../../../../test/support/brine.ts";
import { chats, OWNER, USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { HOUR } from "../../../lib/duration.ts";
import { teamApi } from "./team.ts";

const spawn = (name) => call("team_spawn", { name, prompt: "Begin." });
const ls = () => [call("ls")];
const limited = (calls) => ({ "config.user.yaml": `limits: { model_calls: ${calls} }` });
const config = { limits: { model_calls: 6 } };

/** A teammate that needs six calls, under a lead that needs two, and one more for the report. */
const longTask = () =>
  teamApi({ lead: [[spawn("ann")], "Started."], ann: [...Array(5).fill(ls), "Finished."] });

describe("in a chat app", () => {
  test("teammates pause, hold no slot, and go on from where they were after a restart", async () => {
    const api = await longTask();
    const files = { "agents/pickle/AGENT.md": "---\nmax_concurrency: 1\n---\nYou are Pickle." };
    let run = await chats({ api, config, files });
    await run.tell("Go");
    await eventually(() => run.fake.texts()).toEqual([
      "Started.",
      expect.stringMatching(/6 model/),
    ]);
    run = await run.restart();
    run.clock.advance(HOUR);
    await eventually(() => run.ask("/running")).toContain("The teammate ann (paused)");
    expect(await run.ask("/team")).toMatch(/ann +out of model calls/);
    // Someone else's message renews only their own.
    await run.ask("go on", { user: USER });
    expect(api.requestsOf("ann")).toHaveLength(4);

    await run.tell("go on");
    await eventually(() => api.heard("lead")).toContain("Finished.");
    expect(api.requestsOf("ann").map(({ messages }) => messages.length)).toEqual([
      1, 3, 5, 7, 9, 11,
    ]);
    expect(run.fake.texts(OWNER).filter((text) => /6 model/.test(text))).toHaveLength(1);
  });
});

describe("in the terminal", () => {
  test("a yes sets a paused team going", async () => {
    const api = await longTask();
    const tty = await terminal({ ...api, workspace: folder(limited(6)) });
    tty.press(`Go${KEYS.enter}`);
    await eventually(tty.screen).toContain("A question is waiting");
    await tty.say("", /^choose>$/);
    tty.press(`1${KEYS.enter}`);
    await eventually(() => api.heard("lead")).toContain("Finished.");
  });

  test("-p stops with the reason, a restart spends nothing, and the next message goes on", async () => {
    const [api, workspace] = [await longTask(), folder(limited(6))];
    const run = (lines, ...args) => chat(lines, { ...api, workspace, args });
    const first = await run([], "-p", "Go");
    expect([first.code, first.stderr]).toEqual([1, expect.stringContaining("6 model calls")]);
    const later = () => new Date(Date.now() + HOUR);
    const listed = await chat(["/running"], { ...api, workspace, args: ["-c"], now: later });
    expect(listed.stdout).toContain("The teammate ann");
    expect(api.requests).toHaveLength(6);

    expect((await run([], "-c", "-p", "go on")).code).toBe(0);
    expect(api.heard("lead")).toContain("Finished.");
  });
});
