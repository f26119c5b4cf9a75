// /stop, with teammates at work.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats, heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { isRunning } from "../../../../test/support/process.ts";
import { teamApi } from "./team.ts";

const requests = ({ api }) => eventually(() => api.requests.length);
const sleeper = () =>
  call("bash", { command: "echo $$ > draft; mv draft pid; sleep 100", background: true });

async function pidIn({ workspace }) {
  const file = join(workspace, "files/pid");
  await eventually(() => existsSync(file)).toBe(true);
  return readFileSync(file, "utf8").trim();
}

describe("in a chat app", () => {
  test("/stop turn leaves helpers and commands; /stop ends them, and nothing wakes", async () => {
    const spawn = call("team_spawn", { name: "ann", prompt: "Begin." });
    const api = await teamApi({ lead: [[spawn, sleeper()], heldReply()], ann: [heldReply()] });
    const run = await chats({ api, args: ["--yes"] });
    await run.tell("Go");
    await requests(run).toBe(3);
    const pid = await pidIn(run);
    expect(await run.ask("/stop turn")).toBe(
      "Stopped. Still running: 2 other tasks. See /running.",
    );
    // A command that changes something waits until the turn is over.
    await run.ask("/name Over");

    expect(await run.ask("/stop")).toMatch(/The teammate ann\n\w+ +In the background: echo/);
    await eventually(() => run.ask("/running")).toBe("Nothing is running.");
    expect(await run.ask("/team")).toMatch(/ann +has been stopped/);
    expect([isRunning(pid), api.requests.length]).toEqual([false, 3]);
    await run.ask("Well?");
    expect(api.heard("lead")).toContain("Stopped by the user");
  });
});
