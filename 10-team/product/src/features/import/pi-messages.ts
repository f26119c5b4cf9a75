// Turns one of Pi's messages into one of Brine's.
import * as z from "zod";
import { envelope } from "../../../../src/core/envelope.ts";
import type { Message, Reply, ReplyBlock, ResultBlock } from "../../../../src/core/model.ts";
import { imageBlock } from "../../lib/image.ts";
import { excerpt } from "../../lib/text.ts";
import { callBlock, type Losses } from "./source.ts";

const block = z.looseObject({ type: z.string() });
const content = z.union([z.string().transform((text) => [{ type: "text", text }]), z.array(block)]);
type Blocks = z.infer<typeof block>[];

const tokens = z.number().catch(0);
const reply = z.object({
  content,
  model: z.string().catch("unknown"),
  stopReason: z.string().catch("stop"),
  errorMessage: z.string().optional().catch(undefined),
  usage: z
    .object({ input: tokens, output: tokens, cacheRead: tokens, cacheWrite: tokens })
    .optional()
    .catch(undefined),
});
const call = z.object({ id: z.string(), name: z.string(), arguments: z.unknown().default({}) });
const result = z.object({ toolCallId: z.string(), content, isError: z.boolean().catch(false) });
const custom = z.object({ customType: z.string().catch("unknown"), content });
const shell = z.object({
  command: z.string(),
  output: z.string().catch(""),
  exitCode: z.number().optional().catch(undefined),
  excludeFromContext: z.boolean().catch(false),
});

const UNFINISHED = new Map<string, Reply["stopReason"]>([
  ["length", "max_tokens"],
  ["error", "error"],
  ["aborted", "aborted"],
  ["deferred", "aborted"],
]);

/** Undefined if Brine has no equivalent. Throws if the message is damaged. */
export async function messageFromPi(given: unknown, losses: Losses): Promise<Message | undefined> {
  const { role } = z.object({ role: z.string() }).parse(given);
  switch (role) {
    case "user":
      return {
        role,
        content: await textAndImages(z.object({ content }).parse(given).content, losses),
      };
    case "assistant":
      return replyFrom(reply.parse(given), losses);
    case "toolResult": {
      const { toolCallId, content, isError } = result.parse(given);
      const about = { type: "tool_result", tool_use_id: toolCallId, is_error: isError } as const;
      return {
        role: "user",
        content: [{ ...about, content: await textAndImages(content, losses) }],
      };
    }
    case "custom":
    // The name of "custom" before version 3.
    case "hookMessage": {
      const { customType, content } = custom.parse(given);
      const blocks = await textAndImages(content, losses);
      const text = blocks.flatMap((each) => (each.type === "text" ? each.text : [])).join("\n");
      const notes = [envelope("from-extension", text, { name: customType })];
      return { role: "user", content: blocks.filter(({ type }) => type === "image"), notes };
    }
    case "bashExecution": {
      const { command, output, exitCode, excludeFromContext } = shell.parse(given);
      if (excludeFromContext) return void losses.leftOut("shell commands kept from the model");
      const about = { exit: String(exitCode ?? "none") };
      const note = envelope("run-by-user", `$ ${command}\n${output}`, about);
      return { role: "user", content: [], notes: [note] };
    }
    default:
      losses.leftOut(role === "system" ? "system prompts" : `"${excerpt(role, 40)}" messages`);
      return undefined;
  }
}

function replyFrom(given: z.infer<typeof reply>, losses: Losses): Reply {
  const blocks: Blocks = given.content;
  const content = blocks.flatMap((each): ReplyBlock | [] => {
    if (each.type === "text") return { type: "text", text: z.string().parse(each.text) };
    if (each.type === "toolCall") {
      const { id, name, arguments: input } = call.parse(each);
      return callBlock(id, name, input);
    }
    // The signature is only valid with Pi's prompt. Unsigned thinking is shown, but never sent.
    if (each.type === "thinking" && !each.redacted) {
      return { type: "thinking", thinking: z.string().parse(each.thinking), signature: "" };
    }
    const kind = each.redacted ? "redacted thinking" : `"${excerpt(each.type, 40)}"`;
    losses.leftOut(`${kind} blocks`);
    return [];
  });
  const ending = content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
  const stopReason = UNFINISHED.get(given.stopReason) ?? ending;
  return { role: "assistant", ...given, content, stopReason };
}

async function textAndImages(blocks: Blocks, losses: Losses): Promise<ResultBlock[]> {
  const kept: ResultBlock[] = [];
  for (const each of blocks) {
    if (each.type === "text") kept.push({ type: "text", text: z.string().parse(each.text) });
    else if (each.type === "image") kept.push(await imageFrom(String(each.data), losses));
    else losses.leftOut(`"${excerpt(each.type, 40)}" blocks`);
  }
  return kept;
}

async function imageFrom(base64: string, losses: Losses): Promise<ResultBlock> {
  try {
    return await imageBlock(Buffer.from(base64, "base64"), "An image");
  } catch {
    losses.leftOut("images that are damaged or too large");
    return { type: "text", text: "[An image was left out.]" };
  }
}
