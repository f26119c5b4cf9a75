// /running and /stop. A front end acts on these as they arrive, so they never wait behind a turn.

import { type Command, parseCommand } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Origin, Sender } from "../../../../src/core/sender.ts";
import type { WorkSource } from "../../core/stopping.ts";
import type { Hooks } from "../../engine/combine.ts";
import { count } from "../../lib/text.ts";
import { type Plan, planStop } from "./plan.ts";
import { isFromChat, listOf, visibleTo } from "./visible.ts";

export type Stopping = ReturnType<typeof createStopping>;

export function createStopping(hooks: () => Hooks) {
  const sources = new Set<WorkSource>([{ activities: () => hooks().running() }]);

  async function dismiss(helper: Origin): Promise<void> {
    for (const hook of hooks().all("dismiss")) await hook(helper);
  }

  async function list(sender: Sender): Promise<string> {
    const all = await visibleTo(sender, [...sources]);
    if (all.length === 0) return "Nothing is running.";
    // A command or a job's name from another chat is not for a group to read.
    const shown = all.filter(({ from }) => !sender.group || isFromChat(from, sender));
    const hidden = all.length - shown.length;
    const elsewhere =
      hidden > 0 && `${count(hidden, "task")} in other chats: ask in a direct chat.`;
    const advice = "/stop <id> stops one, and /stop all stops them all.";
    return [listOf(shown), elsewhere, advice].filter(Boolean).join("\n");
  }

  /** Works out the answer to a /stop or /running line. Nothing stops until `stop` is called. */
  async function plan(line: string, sender: Sender): Promise<Plan> {
    const { name = "", args = "" } = parseCommand(line) ?? {};
    if (name.toLowerCase() === "running") return { report: await list(sender), async stop() {} };
    return await planStop(args.toLowerCase(), sender, { sources: [...sources], dismiss });
  }

  const commands: Command[] = [
    {
      name: "running",
      description: "List all that is running",
      readOnly: true,
      role: "user",
      execute: (_args, _session, { sender }) => list(sender),
    },
    {
      name: "stop",
      usage: "[turn | all | id]",
      description: "Stop what this chat has started, or more, or less",
      role: "user",
      complete: () => ["turn", "all"],
      async execute(args, _session, { sender }) {
        const { report, stop } = await plan(`/stop ${args}`, sender);
        await stop();
        return report;
      },
    },
  ];
  const feature: Feature = { commands: () => commands };
  return { feature, plan, add: (source: WorkSource) => void sources.add(source) };
}
