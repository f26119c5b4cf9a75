// `subagent_dispatch`: another agent does a task in a session of its own. Only its answer comes back.
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import type { Feature } from "../../core/feature.ts";
import type { Caller } from "../../core/loop.ts";
import { textOf, userMessage } from "../../core/messages.ts";
import type { Reply, UserMessage } from "../../core/model.ts";
import type { Session } from "../../core/session.ts";
import { defineTool } from "../../core/tool.ts";
import type { Sessions } from "../../sessions.ts";
import { MOST_OUTPUT } from "../../toolbox.ts";
import { delegated } from "./helpers.ts";

const MOST_DEPTH = 3;
const ADVICE =
  "## Your caller\n\nAnother agent has given you this task. It sees what you say, but not your " +
  "calls or their results. So give the whole result, and say what you could not do.";

interface Options {
  workspace: string;
  sessions: Sessions;
  send(session: Session, message: UserMessage, caller: Caller): Promise<Reply>;
}

export function subagents({ workspace, sessions, send }: Options): Feature {
  const agentIds = globSync("*/AGENT.md", { cwd: join(workspace, "agents") })
    .map(dirname)
    .sort();

  const dispatch = defineTool({
    name: "subagent_dispatch",
    description: "Give a task to an agent, in a fresh session, and wait for its answer.",
    input: z.strictObject({
      agent_id: z.enum(agentIds),
      task: z.string().regex(/\S/).describe("It cannot see this chat, so say all that it needs"),
    }),
    offeredTo: (_session, { delegate }) => (delegate?.depth ?? 0) < MOST_DEPTH,
    async run({ agent_id, task }, { sender: parent, signal, ui }) {
      // The same person with the same role, so a subagent can do no more than its caller.
      const sender = { ...parent, delegate: delegated(parent) };
      const session = sessions.open(undefined, agent_id);
      const message = { ...userMessage(task), sender };
      const reply = await send(session, message, { sender, signal, ui, emit() {} });
      if (reply.stopReason !== "end_turn") {
        throw new Error(`${agent_id} did not finish. ${reply.errorMessage ?? reply.stopReason}`);
      }
      // The answer may have come before a last call.
      const said = session.messages.filter((each) => each.role === "assistant" && textOf(each));
      const report = said.map(textOf).join("\n\n");
      return report.slice(0, MOST_OUTPUT).toWellFormed().trim() || "(no answer)";
    },
  });

  return {
    tools: [dispatch],
    prompt: (_session, _tools, { delegate }) => (delegate && !delegate.member ? [ADVICE] : []),
  };
}
