// Puts a tool call into the form that its tool takes. This is done before the reply is stored, so
// the guards, the person who is asked, and whatever reads the history all see the call that runs.
import type { CallBlock, Model } from "../../../src/core/model.ts";
import type { Tool } from "../../../src/core/tool.ts";
import { callInput, isUnreadable } from "../core/call-input.ts";
import { definitionOf } from "../core/toolbox.ts";
import { isMap } from "../lib/json.ts";
import { fitInput } from "./fit-input.ts";
import { spelling, toolMeant } from "./other-names.ts";

type Input = Record<string, unknown>;

/** Fields in which a model wraps the whole input. */
const WRAPPERS = ["arguments", "args", "input", "parameters", "params"];

/** For the base's tools: drops or translates options that other agents' versions of them take. */
const ADAPTERS = new Map<string, (input: Input) => Input>([
  ["bash", ({ description, explanation, ...input }) => input],
  ["edit", singleEdit],
  ["grep", flagsInPattern],
]);

export function withCallsFitted(model: Model, tools: Tool[]): Model {
  function fitted(call: CallBlock): CallBlock {
    const input = isMap(call.input) ? call.input : callInput(JSON.stringify(call.input) ?? "");
    const tool = toolMeant(call.name, tools);
    if (!tool) return { ...call, input };
    return { ...call, name: tool.name, input: inputFor(tool, input) };
  }

  return async (request, stream) => {
    const reply = await model(request, stream);
    if (reply.stopReason !== "tool_use") return reply;
    // Thinking is signed over all that precedes it, so a call before it is stored as it came.
    // `runCall` still fits that call's input.
    const signed = reply.content.findLastIndex(({ type }) => type.endsWith("thinking"));
    const content = reply.content.map((block, at) =>
      block.type === "tool_use" && at > signed ? fitted(block) : block,
    );
    return { ...reply, content };
  };
}

/** The input as the tool takes it. Idempotent. */
export function inputFor(tool: Tool, given: unknown): unknown {
  if (!isMap(given) || isUnreadable(given)) return given;
  const schema = definitionOf(tool).input_schema;
  const fields = Object.keys(Object(schema.properties));
  const input = fitInput(unwrapped(given, fields), schema);
  const adapt = tool.adaptInput ?? ADAPTERS.get(tool.name);
  if (!adapt || !isMap(input)) return input;
  // An extension's tool of the same name may have those very options.
  const adapted = adapt(input);
  const takesOwn = fields.some((field) => field in input && !(field in adapted));
  return takesOwn ? input : fitInput(adapted, schema);
}

function unwrapped(input: Input, fields: string[]): Input {
  const [key = "", ...others] = Object.keys(input);
  if (others.length > 0 || !WRAPPERS.includes(key) || fields.includes(key)) return input;
  const value = input[key];
  const inner = typeof value === "string" ? callInput(value) : value;
  return fields.length > 0 && isMap(inner) && !isUnreadable(inner) ? inner : input;
}

/** Pi's `edit` takes a list, which most often has one item. */
function singleEdit(input: Input): Input {
  const { edits, ...rest } = input;
  const list = fitInput(edits, { type: "array" });
  const [only, ...more] = Array.isArray(list) ? list : [];
  const isSingle =
    isMap(only) && more.length === 0 && !Object.keys(only).some((key) => key in rest);
  return isSingle ? { ...rest, ...only } : input;
}

function flagsInPattern(input: Input): Input {
  let { pattern } = input;
  if (typeof pattern !== "string") return input;
  let flags = "";
  const rest: [string, unknown][] = [];
  for (const [key, value] of Object.entries(input)) {
    const setting = fitInput(value, { type: "boolean" });
    const name = typeof setting === "boolean" ? spelling(key) : "";
    if (["i", "ignorecase", "caseinsensitive", "casesensitive"].includes(name)) {
      if (setting === (name !== "casesensitive")) flags = "(?i)";
    } else if (name === "literal") {
      if (setting) pattern = String(pattern).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    } else if (name !== "n" && !(key === "output_mode" && value === "content")) {
      // Lines and their numbers are always shown.
      rest.push([key, value]);
    }
  }
  return { ...Object.fromEntries(rest), pattern: flags + pattern };
}
