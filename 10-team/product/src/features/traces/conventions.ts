// Each span's name, kind and attributes, by OpenTelemetry's conventions for generative AI. None holds
// a message's text. The attributes that begin with `brine.` are our own.

import { type Attributes, SpanKind } from "@opentelemetry/api";
import type { Llm } from "../../../../src/core/model.ts";
import { identityOf } from "../../../../src/core/sender.ts";
import { modelNameOf, type Operation, type Spent } from "../../core/operations.ts";
import { kindOf } from "../../core/origins.ts";

export type Traced = Operation<"message" | "turn" | "model" | "tool" | "approval">;

interface Description {
  name: string;
  kind: SpanKind;
  attributes: Attributes;
}

/** A job's run shows as its turn. A reminder has none, and so no trace. */
export const isTraced = (operation: Operation): operation is Traced => operation.type !== "job";

export function describe(operation: Traced): Description {
  const { from, agent, session, outcome, spent } = operation;
  const { name, kind, attributes } = describeSubject(operation);
  const common = {
    "gen_ai.agent.name": agent,
    "gen_ai.conversation.id": session,
    "user.id": from && identityOf(from),
    "brine.role": from?.role,
    "brine.kind": from && kindOf(from),
    "brine.teammate": from?.delegate?.member?.name,
    "brine.job": from?.schedule?.job,
    "brine.run": from?.schedule?.run,
    "brine.outcome": outcome,
    "brine.usd": spent.calls > 0 ? spent.usd : undefined,
  };
  return { name, kind, attributes: { ...common, ...attributes } };
}

function describeSubject(operation: Traced): Description {
  switch (operation.type) {
    case "message":
      return {
        name: "send inbox",
        kind: SpanKind.PRODUCER,
        attributes: {
          "messaging.system": "brine",
          "messaging.operation.name": "send",
          "messaging.operation.type": "send",
          "messaging.destination.name": "inbox",
        },
      };
    case "turn": {
      const { agent, llm, reply, spent } = operation;
      return {
        name: agent ? `invoke_agent ${agent}` : "invoke_agent",
        kind: SpanKind.INTERNAL,
        attributes: {
          "gen_ai.operation.name": "invoke_agent",
          ...(llm && aboutModel(llm)),
          "gen_ai.response.finish_reasons": reply && [reply.stopReason],
          ...aboutUsage(spent),
        },
      };
    }
    case "model": {
      const { request, reply, firstChunkMs, spent } = operation;
      return {
        name: `chat ${modelNameOf(request.llm)}`,
        kind: SpanKind.CLIENT,
        attributes: {
          "gen_ai.operation.name": "chat",
          ...aboutModel(request.llm),
          ...aboutServer(request.llm),
          "gen_ai.request.max_tokens": request.llm.max_tokens,
          "gen_ai.request.stream": true,
          "gen_ai.response.model": reply?.model,
          "gen_ai.response.finish_reasons": reply && [reply.stopReason],
          "gen_ai.response.time_to_first_chunk": firstChunkMs && firstChunkMs / 1000,
          ...aboutUsage(spent),
          "brine.purpose": request.purpose,
        },
      };
    }
    case "tool": {
      // A name that the model has made up may hold anything that it has read.
      const { call, tool = "unknown" } = operation;
      return {
        name: `execute_tool ${tool}`,
        kind: SpanKind.INTERNAL,
        attributes: {
          "gen_ai.operation.name": "execute_tool",
          "gen_ai.tool.name": tool,
          "gen_ai.tool.call.id": call.id,
          "gen_ai.tool.type": "function",
        },
      };
    }
    case "approval":
      return {
        name: "approval",
        kind: SpanKind.INTERNAL,
        attributes: { "gen_ai.tool.name": operation.tool, "brine.request": operation.request },
      };
  }
}

function aboutModel(llm: Llm): Attributes {
  const provider = llm.provider === "gemini" ? "gcp.gemini" : llm.provider;
  return { "gen_ai.provider.name": provider, "gen_ai.request.model": modelNameOf(llm) };
}

function aboutServer({ provider, api_base }: Llm): Attributes {
  const url = provider === "practice" ? null : URL.parse(api_base ?? "");
  if (!url) return {};
  const port = Number(url.port) || (url.protocol === "https:" ? 443 : 80);
  return { "server.address": url.hostname, "server.port": port };
}

function aboutUsage({ calls, input, output, cacheRead, cacheWrite }: Spent): Attributes {
  if (calls === 0) return {};
  return {
    // The conventions count cached tokens as input too, which Anthropic's API does not.
    "gen_ai.usage.input_tokens": input + cacheRead + cacheWrite,
    "gen_ai.usage.output_tokens": output,
    "gen_ai.usage.cache_read.input_tokens": cacheRead,
    // Both names are in use for this count.
    "gen_ai.usage.cache_creation.input_tokens": cacheWrite,
    "gen_ai.usage.cache_write.input_tokens": cacheWrite,
  };
}
