// Carries out the calls in one reply. Whatever goes wrong, every call gets a result.
import * as z from "zod";
import { clipForModel } from "../lib/clip.ts";
import { describeError } from "../lib/errors.ts";
import { unknownName } from "../lib/nearest.ts";
import type { Turn } from "./loop.ts";
import type { CallBlock, UserMessage } from "./model.ts";
import { type ToolResult, textResult } from "./tool.ts";

/** Yields the results in the order of the calls, each as soon as it is known. */
export async function* runCalls(calls: CallBlock[], turn: Turn): AsyncGenerator<UserMessage> {
  let reading: Promise<UserMessage>[] = [];
  for (const call of calls) {
    if (turn.tools.find((tool) => tool.name === call.name)?.readOnly) {
      reading.push(runCall(call, turn));
    } else {
      // A call that changes something waits for those before it, and runs alone.
      yield* reading;
      reading = [];
      yield runCall(call, turn);
    }
  }
  yield* reading;
}

async function runCall(call: CallBlock, turn: Turn): Promise<UserMessage> {
  const about = { toolCallId: call.id, toolName: call.name };
  turn.emit({ type: "tool_execution_start", ...about, args: call.input });
  const result = await attempt(call, turn).catch((error): ToolResult => {
    return { ...textResult(describeError(error)), isError: true };
  });
  const content = result.content.map((block) =>
    block.type === "text" ? { ...block, text: clipForModel(block.text, turn.limits) } : block,
  );
  const isError = result.isError ?? false;
  turn.emit({ type: "tool_execution_end", ...about, result: { ...result, content }, isError });
  return {
    role: "user",
    content: [{ type: "tool_result", tool_use_id: call.id, content, is_error: isError }],
  };
}

async function attempt(call: CallBlock, turn: Turn): Promise<ToolResult> {
  const { sender, session, signal, ui, tools } = turn;
  if (signal.aborted) throw new Error("Not run: the user stopped this turn.");

  const tool = tools.find(({ name }) => name === call.name);
  const names = tools.map(({ name }) => name);
  if (!tool) throw new Error(unknownName("tool", call.name, names));

  const input = tool.input.safeParse(call.input);
  if (!input.success) throw new Error(`Wrong input.\n${z.prettifyError(input.error)}`);
  const context = { sender, session, signal, ui };
  return await turn.runTool({ id: call.id, tool, input: input.data }, context);
}
