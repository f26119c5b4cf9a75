// Some commands need what only the gateway knows, such as how its channels are. A worker that is
// given one of those asks the gateway to run it.

import type { Command } from "../../../../src/core/command.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Sessions } from "../../base/sessions/index.ts";
import { describeError } from "../../lib/errors.ts";
import type { Notices } from "../../server/peers.ts";
import type {} from "./notices.ts";

const PATIENCE_MS = 10_000;

interface Question {
  id: string;
  name: string;
  args: string;
  sender: Sender;
}

interface Answer {
  id: string;
  text: string;
  failed?: boolean;
}

/** Returns what makes a command one that workers can ask for. */
export function servingWorkers(notices: Notices, sessions: Sessions) {
  const shared = new Map<string, Command>();

  async function run({ name, args, sender }: Question): Promise<string> {
    const caller = { sender, signal: AbortSignal.timeout(PATIENCE_MS), emit() {} };
    // The worker has the real session. This one has no message, and so is never stored.
    const outcome = await shared.get(name)?.execute(args, await sessions.create(), caller);
    return typeof outcome === "string" ? outcome : (outcome?.text ?? "");
  }

  notices.hear<Question>("question", async (question) => {
    const answer = await run(question).then(
      (text) => ({ text }),
      (error) => ({ text: describeError(error), failed: true }),
    );
    notices.tell("answer", { id: question.id, ...answer });
  });

  return (command: Command): Command => {
    shared.set(command.name, command);
    return command;
  };
}

/** Returns what turns a command into one that asks the gateway. */
export function askingGateway(notices: Notices) {
  const waiting = new Map<string, (answer: Answer) => void>();
  notices.hear<Answer>("answer", (answer) => waiting.get(answer.id)?.(answer));

  return (command: Command): Command => ({
    ...command,
    async execute(args, _session, { sender }) {
      const id = crypto.randomUUID();
      const { promise, resolve } = Promise.withResolvers<Answer>();
      const silence = { id, text: "The gateway did not answer. Try again.", failed: true };
      const timer = setTimeout(resolve, PATIENCE_MS, silence);
      waiting.set(id, resolve);
      notices.tell("question", { id, name: command.name, args, sender } satisfies Question);
      const { text, failed } = await promise;
      clearTimeout(timer);
      waiting.delete(id);
      if (failed) throw new Error(text);
      return text;
    },
  });
}
