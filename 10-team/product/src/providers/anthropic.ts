// A Model that calls Anthropic's Messages API, or any server that speaks it.
import type Anthropic from "@anthropic-ai/sdk";
import type { Model, ModelRequest, Reply, ReplyBlock, Stream } from "../../../src/core/model.ts";
import { clientOptions, explain } from "./anthropic-client.ts";
import { inputReader } from "./anthropic-inputs.ts";
import {
  asksForRemarks,
  noteRefusal,
  REMARKS_BETA,
  remarkBefore,
  remarksAsThinking,
  withoutCopies,
} from "./anthropic-remarks.ts";
import { withCacheMarks } from "./cache-marks.ts";
import { plainFetch } from "./plain-fetch.ts";
import { thinkingFields } from "./thinking-levels.ts";

let loading: Promise<typeof import("./anthropic-sdk.ts")> | undefined;

/** The SDK takes longer to load than all the rest of Brine, so it loads after the prompt is up. */
export function loadSdk() {
  loading ??= import("./anthropic-sdk.ts");
  return loading;
}

export function messagesBody(request: ModelRequest): Anthropic.MessageCreateParamsStreaming {
  const { model, max_tokens } = request.llm;
  // The SDK has this value of `display` only in the types of its beta client.
  const remarks: object = { thinking: { type: "adaptive", display: "updates" } };
  return {
    model,
    max_tokens,
    tools: request.tools.length > 0 ? request.tools : undefined,
    ...thinkingFields(request.llm),
    ...(asksForRemarks(request) && remarks),
    ...withCacheMarks({ ...request, messages: request.messages.map(withoutCopies) }),
    stream: true,
  };
}

/** The latest client. Most calls have the same settings, and a client is slow to build. */
let latest: { settings: string; fetch: typeof fetch; messages: Anthropic.Messages } | undefined;

export const anthropic: Model = async (request, { signal, onDelta, wrapFetch }) => {
  const sdk = await loadSdk();
  const fetch = wrapFetch?.(plainFetch) ?? plainFetch;
  const options = clientOptions(request.llm);
  const settings = JSON.stringify(options);
  if (latest?.settings !== settings || latest.fetch !== fetch) {
    const client = new sdk.BaseAnthropic({ ...options, fetch });
    latest = { settings, fetch, messages: new sdk.Messages(client) };
  }
  const { messages } = latest;
  const asked = asksForRemarks(request);
  // Some servers map Claude's name to another model, whose thinking blocks are not remarks.
  const hasRemarks = ({ model }: Anthropic.Message) => asked && remarksAsThinking(model);
  try {
    const headers = asked ? REMARKS_BETA : {};
    const stream = messages.stream(messagesBody(request), { signal, headers });
    stream.on("streamEvent", inputReader());
    stream.on("streamEvent", deltasFor(onDelta, hasRemarks));
    const message = await stream.finalMessage();
    return toReply(message, hasRemarks(message));
  } catch (error) {
    const isRefusal = asked && error instanceof sdk.BadRequestError;
    if (isRefusal && noteRefusal(request, error.apiMessage ?? "")) {
      return await anthropic(request, { signal, onDelta, wrapFetch });
    }
    throw explain(error, request.llm, sdk);
  }
};

/** Thinking that may be a remark is held until the next block shows whether it introduces a call. */
function deltasFor(onDelta: Stream["onDelta"], hasRemarks: (sofar: Anthropic.Message) => boolean) {
  /** Each remark adds a block to the reply. */
  let added = 0;
  return (event: Anthropic.MessageStreamEvent, sofar: Anthropic.Message) => {
    if (event.type === "content_block_start" && hasRemarks(sofar)) {
      const delta = remarkBefore(sofar.content, event.index);
      const before = sofar.content[event.index - 1];
      if (delta) {
        onDelta({ type: "text_delta", contentIndex: event.index + added++, delta });
      } else if (before?.type === "thinking" && before.thinking) {
        const contentIndex = event.index - 1 + added;
        onDelta({ type: "thinking_delta", contentIndex, delta: before.thinking });
      }
    }
    if (event.type !== "content_block_delta") return;
    const { delta } = event;
    const contentIndex = event.index + added;
    if (delta.type === "text_delta") {
      onDelta({ type: delta.type, contentIndex, delta: delta.text });
    } else if (delta.type === "thinking_delta" && !hasRemarks(sofar)) {
      onDelta({ type: delta.type, contentIndex, delta: delta.thinking });
    }
  };
}

function toReply(message: Anthropic.Message, hasRemarks: boolean): Reply {
  const { usage, content } = message;
  return {
    role: "assistant",
    content: content.flatMap((block, index): ReplyBlock[] => {
      const text = hasRemarks && remarkBefore(content, index);
      return text ? [{ type: "text", text }, ...toBlock(block)] : toBlock(block);
    }),
    model: message.model,
    stopReason: message.stop_reason ?? "end_turn",
    errorMessage: message.stop_details?.explanation ?? undefined,
    usage: {
      input: usage.input_tokens ?? 0,
      output: usage.output_tokens ?? 0,
      cacheRead: usage.cache_read_input_tokens ?? 0,
      cacheWrite: usage.cache_creation_input_tokens ?? 0,
    },
  };
}

function toBlock(block: Anthropic.ContentBlock): ReplyBlock[] {
  switch (block.type) {
    case "text":
      return [{ type: "text", text: block.text }];
    case "tool_use":
      return [{ type: "tool_use", id: block.id, name: block.name, input: block.input }];
    case "thinking":
    case "redacted_thinking":
      return [block];
    default:
      return [];
  }
}
