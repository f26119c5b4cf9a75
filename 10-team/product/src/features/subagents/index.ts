// `subagent_dispatch`: another agent does a task in a session of its own, and only its answer comes back.

import { join } from "node:path";
import * as z from "zod";
import { envelope } from "../../../../src/core/envelope.ts";
import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { userMessage, withNote } from "../../../../src/core/messages.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import { handedOn } from "../../core/addresses.ts";
import { answerOf } from "../../core/answer.ts";
import { delegated } from "../../core/delegate.ts";
import { problemWith } from "../../core/message-text.ts";
import { kindOf } from "../../core/origins.ts";
import { recordOutside, withOutside } from "../../core/outside.ts";
import { helperLines } from "../../terminal/tool-lines.ts";

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  tools: ["subagent_dispatch"],
  start: subagents,
});

const ADVICE =
  "## Your caller\n\nAnother agent has given you this task. It sees only your last message, " +
  "so put the whole result in that, and say what you could not do.";

function subagents({ engine, sessions, limits, options, terminal }: App): Feature {
  const show = helperLines(terminal.screen, options);

  const dispatch = defineTool({
    name: "subagent_dispatch",
    step: "Waiting for a helper",
    description: "Give a task to an agent, in a fresh session, and wait for its answer.",
    input: z.strictObject({
      agent_id: z.string(),
      task: z.string().regex(/\S/, "must not be blank"),
      context: z.string().optional().describe("It cannot see this chat"),
    }),
    async run({ agent_id, task, context }, { sender: caller, session: parent, signal, ui }) {
      const sender = { ...caller, delegate: delegated(caller, parent) };
      if (sender.delegate.depth > limits.delegation_depth) {
        throw new Error(
          `Not run: tasks may be handed on ${limits.delegation_depth} deep. Do it yourself.`,
        );
      }
      const session = await sessions.create(agent_id, [], parent.id);
      const asked = context
        ? withNote(userMessage(task), envelope("context", context))
        : userMessage(task);
      const inherited = handedOn(`${task}\n${context ?? ""}`, { session: parent, sender: caller });
      const message = withOutside(asked, inherited);
      try {
        // Runs inside the caller's turn, not through a queue, so it cannot deadlock on a concurrency
        // limit.
        const emit = (event: AgentEvent) => show(session.agent.id, event);
        const reply = await engine.send(session, message, { sender, signal, ui, emit });
        const answer = answerOf(reply);
        const outside = handedOn(answer, { session, sender });
        if (outside) await recordOutside(parent, outside);
        const problem = problemWith(reply);
        if (!problem) return answer;
        throw new Error(`${answer}\n${session.agent.id} did not finish. ${problem}`.trim());
      } finally {
        await session.log.close();
      }
    },
  });

  return {
    stages: { prompt: "delegation" },
    tools: [dispatch],
    prompt: (_session, _tools, sender) => (kindOf(sender) === "subagent" ? [ADVICE] : []),
  };
}
