// --trace: a Model that wraps another, and shows what goes in and what comes out.
import type { Model, Reply, ReplyBlock, RequestMessage, UserBlock } from "../core/model.ts";
import type { Screen } from "./screen.ts";

export function traced(model: Model, screen: Screen): Model {
  return async (request, stream) => {
    const { provider, model: id } = request.llm;
    const lines = [`system: ${request.system}`, ...request.messages.flatMap(describe)];
    screen.note(boxed(`request to ${provider === "practice" ? provider : id}`, lines));

    const reply = await model(request, stream);
    screen.note(boxed(`reply: ${reply.stopReason}`, [...describe(reply), tokens(reply)]));
    return reply;
  };
}

function describe({ role, content }: RequestMessage): string[] {
  return content.map((block) => `${role}: ${describeBlock(block)}`);
}

function describeBlock(block: UserBlock | ReplyBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "thinking":
      return `[thinking] ${block.thinking}`;
    default:
      return `[${block.type}]`;
  }
}

function tokens({ usage, model }: Reply): string {
  if (!usage) return "tokens: not reported";
  if (model === "practice") return `tokens, roughly: ${usage.input} in, ${usage.output} out`;
  const sent = usage.input + usage.cacheRead + usage.cacheWrite;
  const cache = `${usage.cacheRead} read from the cache, ${usage.cacheWrite} written to it`;
  return `tokens: ${sent} in (${cache}), ${usage.output} out`;
}

function boxed(title: string, lines: string[]): string {
  const body = lines.map((line) => `│ ${line.replaceAll("\n", "\n│   ")}`);
  return [`┌ ${title}`, ...body, "└"].join("\n");
}
