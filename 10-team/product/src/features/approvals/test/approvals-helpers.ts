// A server on the test channel, with ways to file a request and to wait for its outcome.

import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "../../../../test/support/brine.ts";
import { OWNER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { timedChats } from "../../../../test/support/timed-chats.ts";
import { openCollection } from "../collection/index.ts";

export const COMMAND = { command: "echo run >> runs; echo output" };

export async function scene(options) {
  const run = await timedChats(options);
  const { now } = run.clock;
  const limits = { file_bytes: 1e6, attachment_bytes: 1e6 };
  const inbox = openCollection(join(run.workspace, "approvals"), { now, limits, warn() {} });
  const file = join(run.workspace, "files/runs");

  /** How many turns have ended to wait for the owner. */
  const endings = () =>
    globSync(join(run.workspace, ".history/**/*.jsonl"))
      .map((session) => readFileSync(session, "utf8"))
      .join()
      .split('"awaitsOwner"').length - 1;

  /** Has the model make these calls, and returns the request once the turn has ended. */
  async function hold(calls = [call("bash", COMMAND)], from = {}) {
    const chat = from.group ?? from.user ?? OWNER;
    const [before, sent] = [endings(), run.fake.texts(chat).length];
    run.api.script(calls);
    await run.tell("Go", from);
    await eventually(endings).toBe(before + 1);
    // The owner's own chat gets the request, and any other is told that the owner has been asked.
    await eventually(() => run.fake.texts(chat).slice(sent).join()).toMatch(
      /I have asked|\/(approve|approvals|answer) /,
    );
    return (await inbox.list())[0];
  }
  /** Waits for the turn that an answer starts, and returns what the model was told. */
  async function woken() {
    const told = () => run.api.said().findLast((line) => line.includes("<answer-from-owner"));
    await run.clock.eventually(told, 500).toBeDefined();
    return told();
  }
  const runs = () => (existsSync(file) ? readFileSync(file, "utf8") : "");
  return Object.assign(run, { inbox, hold, woken, runs });
}
