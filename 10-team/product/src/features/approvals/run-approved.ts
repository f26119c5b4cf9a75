import type { ToolResult } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { inMemory } from "../../base/sessions/memory-store.ts";
import { outsideInResult } from "../../core/addresses.ts";
import { asDelegated } from "../../core/delegate.ts";
import { failedResult } from "../../core/message-text.ts";
import type { Outside } from "../../core/outside.ts";
import { StoredSession } from "../../core/stored-session.ts";
import type { Call, Held } from "./held.ts";
import { NOT_ADMITTED } from "./requests.ts";

export type Ran = ToolResult & { outside?: Outside };

export const NOT_BEGUN = "Not run: it had not begun.";

/** The call goes through every check but consent, with the role that its sender has now. */
export async function runApproved(
  { engine, agents, people, storage: { sessions }, cwd, now }: App,
  { from, session: header, folder }: Held,
  call: Call,
  signal: AbortSignal,
): Promise<Ran> {
  const role = people.roleOf(from);
  if (!role) throw new Error(`Not run. ${NOT_ADMITTED}`);
  // The real session may be busy with another turn, so the tool gets a copy that is not stored.
  const stored = (await sessions.has(header.id)) ? (await sessions.read(header.id)).entries : [];
  const entries = [...stored];
  const log = inMemory({ header, entries });
  const session = asDelegated(new StoredSession(agents.load(header.agent), cwd, log, now), from);
  if (folder !== session.cwd)
    throw new Error(`Not run: it was asked for in ${folder}, not in ${cwd}.`);
  const sender = { ...from, role };
  await engine.hooks().ready(signal);
  const tool = engine.toolsFor(session, sender).find(({ name }) => name === call.name);
  if (!tool) throw new Error(`Not run: the agent no longer has ${call.name}.`);
  if (signal.aborted) throw new Error(NOT_BEGUN);
  const result = await engine
    .hooks()
    .runTool({ ...call, tool, approved: true }, { sender, session, signal })
    .catch(failedResult);
  const added = entries.slice(stored.length);
  return { ...result, outside: outsideInResult(result, added, { sender, session }) };
}
