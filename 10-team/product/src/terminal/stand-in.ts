// The server holds the terminal's session. To name the speaker and to complete commands, an empty
// session with the same agent will do, and one with no messages is never stored.
import type { State } from "../../../src/core/queue.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Routing } from "../base/routing/index.ts";
import type { Sessions } from "../base/sessions/index.ts";

export interface StandInOptions {
  store: State;
  routing: Routing;
  sessions: Sessions;
  config: { default_agent: string };
}

export async function standIn(options: StandInOptions): Promise<Session> {
  const { store, routing, sessions } = options;
  const key = `conversation:${await routing.conversationOf(TERMINAL)}`;
  const agent = (await store.get<{ agent: string }>(key))?.agent;
  // An agent that is broken must not close the channel, where its turn will say what is wrong.
  return await sessions
    .create(agent ?? (await routing.agentFor(TERMINAL)))
    .catch(() => sessions.create(options.config.default_agent));
}
