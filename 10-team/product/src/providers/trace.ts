// --trace and --trace-json: wrappers around a model that show what is sent and received.
import type {
  Model,
  ModelRequest,
  Reply,
  ReplyBlock,
  RequestMessage,
  ResultBlock,
  UserBlock,
} from "../../../src/core/model.ts";
import { jsonForTerminal } from "../lib/json.ts";
import { redactAll } from "../lib/secrets.ts";
import type { Screen } from "../terminal/screen.ts";
import { messagesBody } from "./anthropic.ts";

/** Prints the body of each HTTP request on one line. */
export function tracedAsJson(provider: Model, screen: Screen, secrets: () => string[]): Model {
  const show = (body: unknown) => screen.note(jsonForTerminal(redactAll(body, secrets())));

  function showing(send: typeof fetch): typeof fetch {
    return (url, init) => {
      show(JSON.parse(String(init?.body)));
      return send(url, init);
    };
  }

  return (request, stream) => {
    // The practice model sends nothing, so show what the Messages API would get.
    if (request.llm.provider === "practice") show(messagesBody(request));
    // Innermost, so that it shows the body after extensions have changed it.
    const wrapFetch = (send: typeof fetch) => stream.wrapFetch?.(showing(send)) ?? showing(send);
    return provider(request, { ...stream, wrapFetch });
  };
}

/** Prints each request and reply in a box, with token counts. */
export function traced(model: Model, screen: Screen): Model {
  return async (request, stream) => {
    const { provider, model: id } = request.llm;
    const lines = [
      ...request.tools.map(describeTool),
      `system: ${request.system}`,
      ...request.messages.flatMap(describe),
    ];
    screen.note(boxed(`request to ${provider === "practice" ? provider : id}`, lines));

    const reply = await model(request, stream);
    screen.note(boxed(`reply: ${reply.stopReason}`, [...describe(reply), tokens(reply)]));
    return reply;
  };
}

function describeTool({ name, description, input_schema }: ModelRequest["tools"][number]): string {
  const fields = Object.keys(input_schema.properties ?? {});
  return `tool: ${name}(${fields.join(", ")}) ${description}`;
}

function describe({ role, content }: RequestMessage): string[] {
  return content.map((block) => `${role}: ${describeBlock(block)}`);
}

function describeBlock(block: UserBlock | ReplyBlock | ResultBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "thinking":
      return `[thinking] ${block.thinking}`;
    case "tool_use":
      return `[tool_use] ${block.name} ${JSON.stringify(block.input)}`;
    case "tool_result":
      return `[tool_result] ${block.content.map(describeBlock).join("\n")}`;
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
