// What the gateway and the workers ask of each other. A worker asks the gateway to run commands that
// need its channels. The gateway asks the workers to list and stop their background activities.
import type { Command } from "../../../../src/core/command.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Activity } from "../../core/activity.ts";
import { describeError } from "../../lib/errors.ts";
import type { Joining, Notices } from "../../server/peers.ts";
import { requester, serveRequests } from "./requests.ts";

const COMMAND_TIMEOUT_MS = 10_000;
/** /stop must not wait long for a worker that has frozen. */
const LIST_TIMEOUT_MS = 2000;

type CommandCall = { name: string; args: string; sender: Sender };
type CommandResult = { text: string; failed?: boolean };
type Listed = Omit<Activity, "stop">[];

/** Returns a function that registers a command for workers to call. */
export function joinAsGateway(
  notices: Notices,
  server: Joining,
  otherWorkers: () => Promise<number>,
) {
  const commands = new Map<string, Command>();
  const listActivities = requester<null, Listed>(notices, "activities", LIST_TIMEOUT_MS);

  async function run({ name, args, sender }: CommandCall): Promise<CommandResult> {
    const caller = { sender, signal: AbortSignal.timeout(COMMAND_TIMEOUT_MS), emit() {} };
    try {
      // The worker has the real session. This one stays empty, and so is never stored.
      const session = await server.sessions.create();
      const outcome = await commands.get(name)?.execute(args, session, caller);
      return { text: typeof outcome === "string" ? outcome : (outcome?.text ?? "") };
    } catch (error) {
      return { text: describeError(error), failed: true };
    }
  }

  async function activities(): Promise<Activity[]> {
    const expected = await otherWorkers();
    const listed = expected > 0 ? (await listActivities(null, expected)).flat() : [];
    return listed.map((each) => ({ ...each, stop: async () => notices.tell("stop", each.id) }));
  }

  serveRequests(notices, "command", run, (error) => server.log.warn(describeError(error)));
  server.stopping.add({ activities });
  return (command: Command): Command => {
    commands.set(command.name, command);
    return command;
  };
}

/** Returns a function that turns a command into one that runs on the gateway. */
export function joinAsWorker(notices: Notices, { activities, log }: Joining) {
  const warn = (error: unknown) => log.warn(describeError(error));
  const call = requester<CommandCall, CommandResult>(notices, "command", COMMAND_TIMEOUT_MS);
  const list = async () => (await activities()).map(({ id, what, from }) => ({ id, what, from }));
  const stop = async (id: string) => (await activities()).find((each) => each.id === id)?.stop();
  serveRequests<null, Listed>(notices, "activities", list, warn);
  notices.hear<string>("stop", (id) => void stop(id).catch(warn));

  return (command: Command): Command => ({
    ...command,
    async execute(args, _session, { sender }) {
      const [result] = await call({ name: command.name, args, sender }, 1);
      if (!result) throw new Error("The gateway did not answer. Try again.");
      if (result.failed) throw new Error(result.text);
      return result.text;
    },
  });
}
