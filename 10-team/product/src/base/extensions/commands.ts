// Extensions' slash commands, and what extensions see of every command.

import { type Command, namesOf, type Outcome } from "../../../../src/core/command.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Session } from "../../../../src/core/session.ts";
import { fromPiMessage } from "../../compat/from-pi.ts";
import type { AgentMessage } from "../../compat/pi-types.ts";
import { CancelledError } from "../../core/changes.ts";
import { typedIn } from "../../core/message-text.ts";
import type { Execute } from "../../engine/command-registry.ts";
import { describeError } from "../../lib/errors.ts";
import { beforeIn } from "./changes.ts";
import { contextOf, gathering } from "./context.ts";
import type { Host } from "./host.ts";
import { sendUserMessage } from "./send.ts";
import type { ExtensionCommand, ExtensionCommandContext } from "./types.ts";
import type { InSession } from "./visits.ts";

export function wrapCommand(host: Host, next: Execute): Execute {
  return (session, caller) => {
    const { sender, ui, signal } = caller;
    const scope = { session, sender, ui, signal };
    return host.visits.during(scope, async () => {
      const outcome = await next(session, { ...caller, before: beforeIn(host, scope) });
      if (outcome.session) {
        await host.visits.move(session, outcome.session, sender);
        await host.visits.atRest({ ...scope, session: outcome.session });
      }
      return outcome;
    });
  };
}

/** None replaces a built-in command. Those that share a name become `name:1` and `name:2`. */
export function commandsOf(host: Host): Command[] {
  const all = host.extensions.flatMap(({ file, commands }) =>
    [...commands].map(([name, command]) => ({ file, name, command })),
  );
  const taken = all.length > 0 ? host.parts().builtIn.commands().flatMap(namesOf) : [];
  return [...Map.groupBy(all, ({ name }) => name)].flatMap(([name, alike]) =>
    alike.map(({ file, command }, index): Command => {
      const own = alike.length > 1 || taken.includes(name) ? `${name}:${index + 1}` : name;
      if (taken.includes(name))
        host.front.warn(`/${name} is built in, so that of ${file} is /${own}.`);
      return {
        name: own,
        description: String(command.description ?? ""),
        role: command.role,
        execute: (...given) => execute(host, file, command, ...given),
      };
    }),
  );
}

async function execute(
  host: Host,
  file: string,
  command: ExtensionCommand,
  args: string,
  session: Session,
  caller: Caller,
): Promise<Outcome> {
  const { sender, ui, signal } = caller;
  const scope: InSession = { session, sender, ui, signal };
  host.visits.of(session).streak = 0;
  let failure = "";
  const said = await gathering(host, scope, () =>
    host
      .call(scope, () => command.handler(args, commandContext(host, file, scope)))
      .catch((error) => {
        failure = host.filtered(describeError(error), session) || "It failed.";
        host.front.emit({
          type: "extension_error",
          extensionPath: file,
          event: "command",
          error: failure,
        });
      }),
  );
  const text = [said, failure].filter(Boolean).join("\n") || undefined;
  // Once it has gone to another session, the front end has to follow, whatever came after.
  if (failure && scope.session === session) return { text, failed: true };

  await host.visits.caughtUp(scope);
  // With no inbox to start a turn, the command itself has to.
  const { waiting } = host.visits.of(scope.session);
  const first = waiting[0]?.message.content.length === 1 ? waiting.shift() : undefined;
  return { text, session: scope.session, prompt: first && typedIn(first.message) };
}

function commandContext(host: Host, file: string, scope: InSession): ExtensionCommandContext {
  const newSession: ExtensionCommandContext["newSession"] = async (options = {}) => {
    const old = scope.session;
    try {
      await beforeIn(host, scope)({ type: "switch", reason: "new" });
    } catch (error) {
      if (error instanceof CancelledError) return { cancelled: true };
      throw error;
    }
    const given: AgentMessage[] = [];
    await options.setup?.({ appendMessage: (message) => void given.push(message) });
    const messages = await Promise.all(host.filtered(given, old).map(fromPiMessage));

    const session = await host.parts().sessions.create(old.agent.id, [], options.parentSession);
    await session.choose(old.choices);
    for (const message of messages) if (message) await session.append(message);
    scope.session = session;
    await host.visits.move(old, session, scope.sender);
    // The front end closes only the session that it knows of.
    if (!host.visits.of(old).scope) await old.log.close();
    await host.visits.caughtUp(scope);
    await options.withSession?.(
      Object.assign(commandContext(host, file, scope), {
        sendUserMessage: sendUserMessage.bind(undefined, host, file, scope),
      }),
    );
    return { cancelled: false };
  };
  return Object.assign(contextOf(host, scope), { newSession, waitForIdle: async () => {} });
}
