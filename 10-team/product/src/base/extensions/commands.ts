// Extensions' slash commands, and the session events around every slash command.

import { type Command, namesOf, type Outcome } from "../../../../src/core/command.ts";
import { fromPiMessage } from "../../compat/from-pi.ts";
import type { AgentMessage } from "../../compat/pi-types.ts";
import { CancelledError } from "../../core/changes.ts";
import { typedIn } from "../../core/message-text.ts";
import type { Execute } from "../../engine/command-registry.ts";
import { describeError } from "../../lib/errors.ts";
import { beforeHook } from "./changes.ts";
import { collectNotices, contextOf } from "./context.ts";
import type { Host } from "./host.ts";
import { sendUserMessage } from "./send.ts";
import type { SessionScope } from "./sessions.ts";
import type { ExtensionCommand, ExtensionCommandContext } from "./types.ts";

export function wrapCommand(host: Host, next: Execute): Execute {
  return (session, caller) => {
    const { sender, ui, signal } = caller;
    const scope = { session, sender, ui, signal };
    return host.sessions.during(scope, async () => {
      const outcome = await next(session, { ...caller, before: beforeHook(host, scope) });
      if (outcome.session) {
        await host.sessions.move(session, outcome.session, sender);
        await host.sessions.settle({ ...scope, session: outcome.session });
      }
      return outcome;
    });
  };
}

/** No built-in command can be replaced. Commands that share a name become `name:1` and `name:2`. */
export function commandsOf(host: Host): Command[] {
  const all = host.extensions.flatMap(({ file, commands }) =>
    [...commands].map(([name, command]) => ({ file, name, command })),
  );
  const taken = all.length > 0 ? host.builtIn().commands().flatMap(namesOf) : [];
  return [...Map.groupBy(all, ({ name }) => name)].flatMap(([name, alike]) =>
    alike.map(({ file, command }, index): Command => {
      const own = alike.length > 1 || taken.includes(name) ? `${name}:${index + 1}` : name;
      if (taken.includes(name))
        host.front.warn(`/${name} is built in, so that of ${file} is /${own}.`);
      return {
        name: own,
        description: String(command.description ?? ""),
        role: command.role,
        execute: (args, session, { sender, ui, signal }) =>
          execute(host, file, command, args, { session, sender, ui, signal }),
      };
    }),
  );
}

async function execute(
  host: Host,
  file: string,
  command: ExtensionCommand,
  args: string,
  scope: SessionScope,
): Promise<Outcome> {
  const { session } = scope;
  host.sessions.of(session).messagesInARow = 0;
  let failure = "";
  const said = await collectNotices(host, scope, async () => {
    try {
      await host.call(scope, () => command.handler(args, commandContext(host, file, scope)));
    } catch (error) {
      failure = host.redacted(describeError(error), session) || "It failed.";
      host.emitError(file, "command", failure);
    }
  });
  const text = [said, failure].filter(Boolean).join("\n") || undefined;
  // If the command has switched sessions, the front end must switch too, even after a failure.
  if (failure && scope.session === session) return { text, failed: true };

  await host.sessions.drain(scope);
  // A message that no inbox will deliver is returned as the command's prompt.
  const { waiting } = host.sessions.of(scope.session);
  const first = waiting[0]?.message.content.length === 1 ? waiting.shift() : undefined;
  return { text, session: scope.session, prompt: first && typedIn(first.message) };
}

function commandContext(host: Host, file: string, scope: SessionScope): ExtensionCommandContext {
  const newSession: ExtensionCommandContext["newSession"] = async (options = {}) => {
    const old = scope.session;
    try {
      await beforeHook(host, scope)({ type: "switch", reason: "new" });
    } catch (error) {
      if (error instanceof CancelledError) return { cancelled: true };
      throw error;
    }
    const given: AgentMessage[] = [];
    await options.setup?.({ appendMessage: (message) => void given.push(message) });
    const messages = await Promise.all(host.redacted(given, old).map(fromPiMessage));

    const session = await host.app().sessions.create(old.agent.id, [], options.parentSession);
    await session.choose(old.choices);
    for (const message of messages) if (message) await session.append(message);
    scope.session = session;
    await host.sessions.move(old, session, scope.sender);
    // The front end closes only the session in which the command started, so close any other here.
    if (!host.sessions.of(old).scope) await old.log.close();
    await host.sessions.drain(scope);
    const send = sendUserMessage.bind(undefined, host, file, scope);
    const next = Object.assign(commandContext(host, file, scope), { sendUserMessage: send });
    await options.withSession?.(next);
    return { cancelled: false };
  };
  return Object.assign(contextOf(host, scope), { newSession, waitForIdle: async () => {} });
}
