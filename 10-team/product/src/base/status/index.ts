// /status: shows the turn that is running, and the agent, model, tools and folders in use.

import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Engine } from "../../engine/index.ts";
import { columns } from "../../lib/columns.ts";
import { count } from "../../lib/text.ts";

export function status(workspace: string, toolsFor: Engine["toolsFor"]): Feature {
  const command: Command = {
    name: "status",
    description: "Show what is running, and the model and tools in use",
    readOnly: true,
    async execute(_args, session, { sender, turnStatus }) {
      const { agent, llm } = session;
      const server = URL.parse(llm.api_base ?? "")?.host ?? "Anthropic";
      const model =
        llm.provider === "practice" ? "the practice model" : `${llm.model}, at ${server}`;
      const tools = toolsFor(session, sender).map(({ name }) => name);
      const turn: [string, string][] = turnStatus ? [["Turn", turnStatus]] : [];
      return columns([
        ...turn,
        ["Agent", `${agent.name} (${agent.id})`],
        ["Model", model],
        ["Thinking", llm.thinking ?? "left to the model"],
        ["Session", `${session.id.slice(0, 8)}, ${count(session.messages.length, "message")}`],
        ["Last call", lastCall(session)],
        ["Tools", tools.join(", ") || "none"],
        ["Folder", session.cwd],
        ["Workspace", workspace],
      ]);
    },
  };
  return { commands: () => [command] };
}

function lastCall({ messages }: Session): string {
  const { usage } = messages.findLast((message) => message.role === "assistant") ?? {};
  if (!usage) return "none";
  const sent = count(usage.input + usage.cacheRead + usage.cacheWrite, "token");
  return `${sent} in (${usage.cacheRead.toLocaleString("en")} cached), ${usage.output} out`;
}
