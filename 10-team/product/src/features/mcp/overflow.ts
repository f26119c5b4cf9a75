// For MCP tools that do not fit in a request, or that the model's server refuses. Their definitions
// are not sent. The model finds them with `mcp_search`, and runs them with `mcp_call`.

import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Llm } from "../../../../src/core/model.ts";
import type { Session } from "../../../../src/core/session.ts";
import { defineTool, type Tool, type ToolCall } from "../../../../src/core/tool.ts";
import { MOST_TOOLS } from "../../config/limits.ts";
import { parseLoosely } from "../../core/call-input.ts";
import { windowOf } from "../../core/catalogue.ts";
import { faultOf } from "../../core/faults.ts";
import { definitionOf } from "../../core/toolbox.ts";
import { inputFor } from "../../engine/fit-call.ts";
import { describeError } from "../../lib/errors.ts";
import { isMap } from "../../lib/json.ts";
import { didYouMean } from "../../lib/nearest.ts";
import { count, excerpt } from "../../lib/text.ts";

const MOST_FOUND = 5;

const searchInput = z.object({
  query: z.string().describe("Words for what you want to do, or a tool's name. Empty lists all."),
});
const callInput = z.object({
  name: z.string().describe("The tool's full name, from mcp_search"),
  // Text, since some models send nothing for an object whose properties are not declared.
  arguments: z.preprocess(
    (value) => (isMap(value) ? JSON.stringify(value) : (value ?? "{}")),
    z.string().describe("Its input, as a JSON object"),
  ),
});

const isMcp = ({ group }: Tool) => group?.startsWith("mcp__") ?? false;
const modelOf = ({ api_base, model }: Llm) => `${api_base} ${model}`;

export function overflow(warn: (text: string) => void) {
  /** The models whose server rejected a request with MCP tools, and accepted it without them. */
  const refusing = new Set<string>();
  /** For each turn's `mcp_search` and `mcp_call`, the tools that they reach. */
  const reached = new WeakMap<Tool, Tool[]>();

  /** Decides which of a turn's tools are sent. The others can still be called, through `mcp_call`. */
  function fit(tools: Tool[], session: Session): Tool[] {
    const own = tools.filter(isMcp);
    if (own.length === 0) return tools;
    const sent = thoseThatFit(own, MOST_TOOLS - (tools.length - own.length), session.llm);
    const unsent = own.filter((tool) => !sent.has(tool));
    if (unsent.length > 0) {
      const names = unsent.map(({ name }) => name).join(", ");
      const tools = count(unsent.length, "MCP tool");
      warn(`A request has no room for ${tools}, so the model must search for those: ${names}.`);
    }
    const isRefused = () => refusing.has(modelOf(session.llm));
    const indirect = [searchTool(own), callTool].map((tool) => {
      const copy = { ...tool, isSent: () => unsent.length > 0 || isRefused() };
      reached.set(copy, own);
      return copy;
    });
    const marked = (tool: Tool) => ({ ...tool, isSent: () => sent.has(tool) && !isRefused() });
    return [...tools.map((tool) => (isMcp(tool) ? marked(tool) : tool)), ...indirect];
  }

  const resolveCall: Feature["wrapTool"] = (next) => async (call, context) => {
    const tools = call.tool.name === callTool.name && reached.get(call.tool);
    return await next(tools ? unwrapped(call, tools) : call, context);
  };

  const retryingWithoutTools: NonNullable<Feature["wrapModel"]> =
    (next, turn) => async (request, stream) => {
      try {
        return await next(request, stream);
      } catch (error) {
        const names = new Set(turn.tools.filter(isMcp).map(({ name }) => name));
        const others = request.tools.filter(({ name }) => !names.has(name));
        // Servers seldom say which part of a request they refuse, so the only test is to try again.
        const reason = faultOf(error)?.reason;
        const isRefusal = reason === "request" || reason === "overflow";
        if (!isRefusal || others.length === request.tools.length) throw error;
        const indirect = turn.tools.filter((tool) => reached.has(tool)).map(definitionOf);
        const tools = new Map([...others, ...indirect].map((tool) => [tool.name, tool]));
        const reply = await next({ ...request, tools: [...tools.values()] }, stream);
        refusing.add(modelOf(request.llm));
        warn(
          `${request.llm.model} refused the MCP tools' definitions, so it must search for those tools. Its server said: ${excerpt(describeError(error), 400)}`,
        );
        return reply;
      }
    };

  return { fit, resolveCall, retryingWithoutTools, forgetRefusals: () => refusing.clear() };
}

/** Small servers go first, so that one with hundreds of tools does not crowd out the others. */
function thoseThatFit(tools: Tool[], slots: number, llm: Llm): Set<Tool> {
  const servers = [...Map.groupBy(tools, ({ group }) => group).values()];
  const ordered = servers.sort((first, second) => first.length - second.length).flat();
  // Allow one character for each token of the window, which fills about a quarter of the window.
  let room = windowOf(llm);
  const fitting = ordered.slice(0, Math.max(slots, 0)).filter((tool) => {
    const size = JSON.stringify(definitionOf(tool)).length;
    if (size > room) return false;
    room -= size;
    return true;
  });
  // If any tool is left out, `mcp_search` and `mcp_call` need two of the slots.
  const leavingTwoSlots = fitting.slice(0, Math.max(slots - 2, 0));
  return new Set(fitting.length === tools.length ? fitting : leavingTwoSlots);
}

function searchTool(tools: Tool[]): Tool {
  const servers = new Set(tools.map(({ group }) => group?.slice("mcp__".length)));
  return defineTool({
    name: "mcp_search",
    description: `Find more tools of these MCP servers, with their input schemas: ${[...servers].join(", ")}. Not all of their tools are listed here, so search before you say that one is missing. Run what you find with mcp_call.`,
    input: searchInput,
    readOnly: true,
    outside: () => ({ source: "an MCP server's list of tools" }),
    async run({ query }) {
      const found = matching(tools, query);
      if (found.length === 0) return `All tools: ${tools.map(({ name }) => name).join(", ")}`;
      const whole = found.slice(0, MOST_FOUND).map((tool) => JSON.stringify(definitionOf(tool)));
      const more = found.slice(MOST_FOUND, 50).map(({ name }) => name);
      return [...whole, more.length > 0 ? `Also: ${more.join(", ")}` : ""].join("\n").trim();
    },
  });
}

/** Best first. A word counts for more in a name than in a description. */
function matching(tools: Tool[], query: string): Tool[] {
  const wanted = query.trim().toLowerCase();
  const words = wanted.match(/[\p{L}\p{N}]+/gu)?.slice(0, 20) ?? [];
  const scored = tools.map((tool) => {
    const [name, description] = [tool.name.toLowerCase(), tool.description.toLowerCase()];
    const hits = (text: string) => words.filter((word) => text.includes(word)).length;
    const isNamed = name === wanted || name.endsWith(`__${wanted}`);
    return { tool, score: (isNamed ? 100 : 0) + 3 * hits(name) + hits(description) };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((first, second) => second.score - first.score)
    .map(({ tool }) => tool);
}

const callTool: Tool = {
  name: "mcp_call",
  description: "Run a tool that mcp_search has found.",
  input: callInput,
  run: () => Promise.reject(new Error("mcp_call was not resolved to an MCP tool.")),
};

function unwrapped(call: ToolCall, tools: Tool[]): ToolCall {
  const { name, arguments: json } = callInput.parse(call.input);
  const tool = tools.find((each) => each.name === name);
  if (!tool) {
    const names = tools.map((each) => each.name);
    throw new Error(
      `There is no MCP tool "${excerpt(name, 80)}".${didYouMean(name, names)} Use mcp_search.`,
    );
  }
  const input = parseLoosely(json.trim() || "{}");
  if (!isMap(input)) throw new Error("Wrong input. arguments must be a JSON object.");
  return { ...call, tool, input: inputFor(tool, input) };
}
