// Runs a tool for the program, through the same guards as a call of the model's.

import { randomUUID } from "node:crypto";
import type { Caller } from "../../../src/core/loop.ts";
import { toPiContent } from "../compat/pi-shapes.ts";
import type { AgentToolResult } from "../compat/pi-types.ts";
import { whoIn } from "../core/operations.ts";
import { measureTool } from "../engine/measure.ts";
import { runCall } from "../engine/run-call.ts";
import type { Conversation } from "./conversation.ts";

export async function callTool(chat: Conversation, name: string, input: object) {
  const { engine, limits } = chat.app;

  async function run({ sender, signal, ui }: Caller): Promise<AgentToolResult> {
    const hooks = engine.hooks();
    await hooks.ready(signal);
    const { session } = chat;
    // The lists in `tools` and AGENT.md limit the model, and not the program.
    const tools = hooks.tools().filter((tool) => tool.offeredTo?.(session, sender) ?? true);
    const call = { type: "tool_use", id: randomUUID(), name, input } as const;
    const context = { sender, session, signal, ui, tools, limits };
    const about = { call, tool: tools.find((tool) => tool.name === name)?.name, ...whoIn(context) };
    const { content, isError = false } = await measureTool(engine.monitor, about, signal, () =>
      runCall(call, context, hooks.runTool),
    );
    return { content: toPiContent(content), isError };
  }

  chat.mustBeOpen();
  return await chat.enqueue(run);
}
