// Work that one agent hands to another. The helper keeps the sender and their role, and `Delegate`
// records what else it inherits, so that a helper can never do more than its caller.
import type { Message } from "../../../src/core/model.ts";
import type { Delegate, Origin } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import { ourName } from "./toolbox.ts";

export function delegated({ delegate: above, conversation }: Origin, session: Session): Delegate {
  return {
    depth: (above?.depth ?? 0) + 1,
    parent: session.id,
    root: above?.root ?? session.id,
    agent: above?.agent ?? session.agent.id,
    conversation: above?.conversation ?? conversation,
    cwd: session.cwd,
    tools: session.agent.tools,
  };
}

/** The session with the working folder, tools and persona that the helper inherits. */
export function asDelegated(session: Session, { delegate }: Origin): Session {
  if (!delegate) return session;
  const { agent } = session;
  const { member, tools: allowed, cwd } = delegate;
  const isAllowed = (name: string) => allowed?.map(ourName).includes(ourName(name)) ?? true;
  const tools = agent.tools?.filter(isAllowed) ?? allowed;
  if (!member) return session.withAgent({ ...agent, tools }, cwd);

  // Nobody types /model to a teammate, so its own session holds no choices.
  const { name, persona, choices } = member;
  const llmWith = () => agent.llmWith(choices);
  return session.withAgent({ ...agent, name, persona, tools, llmWith }, cwd);
}

/** The title of a teammate's session, whose first message has no typed text. */
export function teammateTitle(first: Message): string {
  const name = first.role === "user" && first.sender?.delegate?.member?.name;
  return name ? `Teammate ${name}` : "";
}
