// /update. The new copy is fetched and tested while Brine runs, but is installed only as Brine stops,
// since a running Brine loads some of its files lazily.

import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { placeOf, type Sender, TERMINAL } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import { post } from "../../core/outbox.ts";
import { describeError } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import type { Prepared } from "./trial.ts";

export default defineFeature({ start: updating });

function updating({ options, terminal, outbox, storage }: App): Feature {
  const { host, screen } = terminal;
  const serving = options.command === "server";

  /** The command line to restart with. Undefined if a program drives this run. */
  async function argumentsFor({ id }: Session): Promise<string[] | undefined> {
    const flags = options.lastingFlags;
    if (serving) return ["server", ...flags];
    if (options.print || !terminal.interactive) return undefined;
    if (options.session === false) return ["chat", ...flags, "--no-session"];
    // A session is first stored with its first message.
    return ["chat", ...flags, ...((await storage.sessions.has(id)) ? [`--session=${id}`] : [])];
  }

  /** Reports to the sender of /update, in their chat. */
  async function report(text: string, sender: Sender): Promise<void> {
    screen.note(text);
    // The outbox outlives the restart, so this also shows that the server is back.
    const place = serving && placeOf(sender);
    if (place) await post(outbox, place, { text });
  }

  let waiting: { prepared: Prepared; sender: Sender; restart?: () => void } | undefined;

  const command: Command = {
    name: "update",
    usage: "[source]",
    description: `Upgrade ${NAME} from where it was installed, and restart`,
    role: "owner",
    async execute(args, session, { sender, signal }) {
      const { prepare } = await import("./prepare.ts");
      const { readyToRestart, SIGNALS } = await import("./restart.ts");
      let words = await argumentsFor(session);
      // A server that is told to stop in the meantime must stay stopped.
      const stayStopped = () => (words = undefined);
      const signals = serving ? SIGNALS : [];
      for (const name of signals) host.on(name, stayStopped);
      const looking = `Looking for a newer ${NAME}. That can take a few minutes.`;
      if (sender.platform === TERMINAL.platform) screen.note(looking);
      else await report(looking, sender);
      const prepared = await prepare(args, options.typedIn, host, signal)
        .catch((error) => {
          throw new Error(`${NAME} was not updated. ${describeError(error)}`);
        })
        .finally(() => {
          for (const name of signals) host.off(name, stayStopped);
        });
      if (!prepared) return `${NAME} is up to date.`;

      // The server finishes this turn before it stops, so the command is not run again.
      if (serving && words) host.emit("SIGTERM");
      waiting = { prepared, sender, restart: words && readyToRestart(words) };
      const next = words ? "Restarting." : "It takes this one's place when this run ends.";
      return { text: `The new copy (${prepared.name}) starts. ${next}`, exit: words && !serving };
    },
  };

  return {
    stages: { stop: "restart" },
    commands: () => [command],
    async stop() {
      if (!waiting) return;
      const { prepared, sender, restart } = waiting;
      waiting = undefined;
      const text = await prepared.apply().then(
        () => `${NAME} is updated to ${prepared.name}.`,
        (error) => `${NAME} was not updated. ${describeError(error)}`,
      );
      await report(text, sender).finally(restart);
    },
  };
}
