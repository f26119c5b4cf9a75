// Checks one call against its tool, runs it through the features, and caps what the model is sent.
import * as z from "zod";
import type { Turn } from "../../../src/core/loop.ts";
import type { CallBlock } from "../../../src/core/model.ts";
import type { RunTool, Tool, ToolContext, ToolResult } from "../../../src/core/tool.ts";
import { isUnreadable } from "../core/call-input.ts";
import { failedResult } from "../core/message-text.ts";
import type { UpdatingContext } from "../core/tool-updates.ts";
import { definitionOf } from "../core/toolbox.ts";
import { clipForModel } from "../lib/clip.ts";
import { unknownName } from "../lib/nearest.ts";
import { inputFor } from "./fit-call.ts";

export async function runCall(
  call: CallBlock,
  turn: ToolContext & Pick<Turn, "tools" | "limits"> & Partial<Pick<Turn, "emit">>,
  runTool: RunTool,
  forbidden: Tool[] = [],
): Promise<ToolResult> {
  const { sender, session, signal, ui, tools, limits, emit } = turn;
  function onUpdate(text: string): void {
    const about = { toolCallId: call.id, toolName: call.name, args: call.input };
    const partialResult = { content: [{ type: "text" as const, text }] };
    emit?.({ type: "tool_execution_update", ...about, partialResult });
  }
  const context: UpdatingContext = { sender, session, signal, ui, onUpdate: emit && onUpdate };

  let result: ToolResult;
  try {
    // A call of a forbidden tool goes on to the "authorize" stage, which refuses it and says why.
    const tool = [...tools, ...forbidden].find(({ name }) => name === call.name);
    const names = tools.map(({ name }) => name);
    if (!tool) throw new Error(unknownName("tool", call.name, names));
    const input = checkedInput(tool, call.input);
    result = await runTool({ id: call.id, tool, input }, context);
  } catch (error) {
    result = failedResult(error);
  }
  const content = result.content.map((block) => {
    if (block.type !== "text") return block;
    const text = clipForModel(block.text, limits);
    // An unchanged block keeps its identity, so that it is not scanned for secrets again.
    return text === block.text ? block : { ...block, text };
  });
  return { ...result, content };
}

function checkedInput(tool: Tool, given: unknown): unknown {
  if (isUnreadable(given)) {
    throw new Error("Not run: the input is cut off, or is not a JSON object. Make the call again.");
  }
  const input = tool.input.safeParse(inputFor(tool, given));
  if (input.success) return input.data;
  const fields = Object.keys(Object(definitionOf(tool).input_schema.properties));
  const takes = `${tool.name} takes: ${fields.join(", ") || "no fields"}.`;
  throw new Error(`Wrong input. ${takes}\n${z.prettifyError(input.error)}`);
}
