// What a test chat adds to an ordinary one: a harmless tool, a guard that lets no other tool run,
// limits on time and calls, and a record of each turn.

import { randomInt } from "node:crypto";
import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import { textOf } from "../../../../src/core/messages.ts";
import type { Reply, UserBlock, UserMessage } from "../../../../src/core/model.ts";
import { TERMINAL } from "../../../../src/core/sender.ts";
import { defineTool, type Tool, textResult } from "../../../../src/core/tool.ts";
import { MOST_TOOLS } from "../../config/limits.ts";
import { faultOf, type Reason } from "../../core/faults.ts";

export const TOOL_NAME = "connection_test";
const CALLS_PER_TURN = 4;
/** A local model may have to load first, and then read the whole prompt. */
const SECONDS_PER_CALL = 120;

export interface TestTurn {
  text: string;
  /** How many pieces of text the last reply arrived in. */
  pieces: number;
  /** One for each call to the model. */
  replies: Reply[];
  /** What the test tool returned, if the model called it. */
  code?: string;
  /** Why the turn did not end with an answer. */
  error?: string;
  reason?: Reason;
  /** The errors of calls that were retried. */
  retried: string[];
}

export function createProbe() {
  let current = emptyTurn();

  const tool = defineTool({
    name: TOOL_NAME,
    description: "Returns a code. Use it only when you are asked to test the connection.",
    input: z.strictObject({ word: z.string().describe("Any word") }),
    readOnly: true,
    async run() {
      current.code ??= String(randomInt(100_000, 1_000_000));
      return `The code is ${current.code}.`;
    },
  });

  const feature: Feature = {
    stages: { wrapTool: "test", wrapModel: "test" },
    fitTools: withTestTool,
    wrapTool: () => async (call, context) => {
      if (call.tool !== tool) throw new Error(`Not run. Only ${TOOL_NAME} works in this test.`);
      return textResult(String(await call.tool.run(call.input, context)));
    },
    wrapModel: (next) => async (request, stream) => {
      if (current.replies.length >= CALLS_PER_TURN) {
        throw new Error(`The model made ${CALLS_PER_TURN} rounds of tool calls, and no answer.`);
      }
      current.pieces = 0;
      const timeout = AbortSignal.timeout(SECONDS_PER_CALL * 1000);
      try {
        const signal = AbortSignal.any([stream.signal, timeout]);
        const reply = await next(request, { ...stream, signal });
        current.replies.push(reply);
        return reply;
      } catch (error) {
        current.reason = timeout.aborted ? "timeout" : faultOf(error)?.reason;
        if (!timeout.aborted) throw error;
        const cause = current.retried.at(-1) ?? "Check the address and the network.";
        throw new Error(`There was no whole reply in ${SECONDS_PER_CALL} seconds. ${cause}`);
      }
    },
  };

  function asker(
    send: (message: UserMessage, caller: Caller) => Promise<Reply>,
    signal: AbortSignal,
  ) {
    const emit: Caller["emit"] = (event) => {
      if (event.type === "auto_retry_start") current.retried.push(event.errorMessage);
      if (event.type !== "message_update") return;
      if (event.assistantMessageEvent.type === "text_delta") current.pieces++;
    };
    return async (text: string, ...attached: UserBlock[]): Promise<TestTurn> => {
      current = emptyTurn();
      const message: UserMessage = { role: "user", content: [...attached, { type: "text", text }] };
      const reply = await send(message, { sender: TERMINAL, signal, emit });
      signal.throwIfAborted();
      return { ...current, text: textOf(reply).trim(), error: errorIn(reply) };
    };
  }

  /** An empty list stays empty, and a full one loses its last tool, so the API accepts what it would in a chat. */
  function withTestTool(offered: Tool[]): Tool[] {
    const last = offered.filter(({ isSent }) => isSent?.() ?? true)[MOST_TOOLS - 1];
    return offered.length === 0 ? [] : [...offered.filter((each) => each !== last), tool];
  }

  return { feature, asker };
}

function emptyTurn(): TestTurn {
  return { text: "", pieces: 0, replies: [], retried: [] };
}

function errorIn(reply: Reply): string | undefined {
  const { stopReason, errorMessage } = reply;
  if (stopReason === "refusal") return `The model refused. ${errorMessage ?? ""}`.trim();
  if (stopReason === "error" || stopReason === "rejected") return errorMessage ?? "It failed.";
  if (textOf(reply).trim()) return undefined;
  if (stopReason === "max_tokens") return "The reply was cut off. Raise llm.max_tokens.";
  return "The reply had no text.";
}
