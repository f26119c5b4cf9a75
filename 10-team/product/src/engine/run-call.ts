// Checks one call against its tool, runs it through the features, and caps what the model is sent.
import * as z from "zod";
import type { Turn } from "../../../src/core/loop.ts";
import type { CallBlock } from "../../../src/core/model.ts";
import {
  type RunTool,
  type ToolContext,
  type ToolResult,
  textResult,
} from "../../../src/core/tool.ts";
import { isUnreadable } from "../core/call-input.ts";
import { definitionOf } from "../core/toolbox.ts";
import { clipForModel } from "../lib/clip.ts";
import { describeError } from "../lib/errors.ts";
import { unknownName } from "../lib/nearest.ts";
import { inputFor } from "./fit-call.ts";

type Within = ToolContext & Pick<Turn, "tools" | "limits">;

export async function runCall(
  call: CallBlock,
  turn: Within,
  runTool: RunTool,
): Promise<ToolResult> {
  const result = await attempt(call, turn, runTool).catch((error): ToolResult => {
    return { ...textResult(describeError(error)), isError: true };
  });
  const content = result.content.map((block) =>
    block.type === "text" ? { ...block, text: clipForModel(block.text, turn.limits) } : block,
  );
  return { ...result, content };
}

async function attempt(call: CallBlock, turn: Within, runTool: RunTool): Promise<ToolResult> {
  const { sender, session, signal, ui, tools } = turn;
  const tool = tools.find(({ name }) => name === call.name);
  const names = tools.map(({ name }) => name);
  if (!tool) throw new Error(unknownName("tool", call.name, names));

  if (isUnreadable(call.input)) {
    throw new Error("Not run: the input is cut off, or is not a JSON object. Make the call again.");
  }
  const input = tool.input.safeParse(inputFor(tool, call.input));
  if (!input.success) {
    const fields = Object.keys(Object(definitionOf(tool).input_schema.properties));
    const takes = `${tool.name} takes: ${fields.join(", ") || "no fields"}.`;
    throw new Error(`Wrong input. ${takes}\n${z.prettifyError(input.error)}`);
  }
  return await runTool({ id: call.id, tool, input: input.data }, { sender, session, signal, ui });
}
