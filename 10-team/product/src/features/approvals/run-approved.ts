// Runs a call that the owner has approved, outside any turn.

import type { Entry } from "../../../../src/core/entries.ts";
import type { ToolResult } from "../../../../src/core/tool.ts";
import { textResult } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { outsideInResult } from "../../core/addresses.ts";
import { asDelegated } from "../../core/delegate.ts";
import { StoredSession } from "../../core/stored-session.ts";
import { describeError } from "../../lib/errors.ts";
import type { SettleOptions } from "./settle.ts";

export const SHUT_OUT = "Whoever asked for it is no longer admitted.";

/** The real session may be busy with another turn, so the tool gets a copy that is not stored. */
export function runningApproved({
  engine,
  agents,
  people,
  storage,
  cwd,
  now,
}: App): SettleOptions["run"] {
  return async ({ from, session: header, folder, call }, signal) => {
    const role = people.roleOf(from);
    if (!role) throw new Error(`Not run. ${SHUT_OUT}`);
    const { sessions } = storage;
    const stored = (await sessions.has(header.id)) ? (await sessions.read(header.id)).entries : [];
    const entries = [...stored];
    const append = async (entry: Entry) => void entries.push(entry);
    const log = { header, entries, append, close: async () => {} };
    const session = asDelegated(new StoredSession(agents.load(header.agent), cwd, log, now), from);
    if (folder !== session.cwd)
      throw new Error(`Not run: it was asked for in ${folder}, not in ${cwd}.`);
    const sender = { ...from, role };
    await engine.hooks().ready(signal);
    const tool = engine.toolsFor(session, sender).find(({ name }) => name === call.name);
    if (!tool) throw new Error(`Not run: the agent no longer has ${call.name}.`);
    const result = await engine
      .hooks()
      .runTool({ ...call, tool, approved: true }, { sender, session, signal })
      .catch((error): ToolResult => ({ ...textResult(describeError(error)), isError: true }));
    const added = entries.slice(stored.length);
    return { ...result, outside: outsideInResult(call, result, added, { sender, session }) };
  };
}
