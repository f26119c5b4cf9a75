// Converts a tool in Pi's format, from a program or an extension, into a Brine tool.
import * as z from "zod";
import type { Feature } from "../../../src/core/feature.ts";
import type { RunTool, Tool, ToolContext, ToolResult } from "../../../src/core/tool.ts";
import { describeError } from "../lib/errors.ts";
import { fromPiContent } from "./from-pi.ts";
import type { AgentToolResult, PiEvent } from "./pi-types.ts";

type Details = ToolResult["details"];
type JsonSchema = { type: "object"; properties?: object; required?: readonly string[] };

export interface ToolDefinition<Input = unknown, Context = { cwd: string }> {
  name: string;
  label?: string;
  description: string;
  /** A zod 4 object, or a JSON Schema for one. `execute` only gets input that fits. */
  parameters: z.ZodType<Input> | (JsonSchema & { [keyword: string]: unknown }) | JsonSchema;
  /** It changes nothing, so it may run alongside others like it. */
  readOnly?: boolean;
  /** It needs a person's consent, unless the config says otherwise. */
  asks?: boolean;
  /** Says where its result comes from, if that is outside text. */
  outside?(input: Input): { source: string } | undefined;
  /** Asked while the session holds outside text. To give a reason is to ask for consent. */
  afterOutsideText?(input: Input): string | undefined;
  /** To fail, throw: the model is sent the message. */
  execute(
    toolCallId: string,
    params: Input,
    signal: AbortSignal,
    onUpdate: (partialResult: AgentToolResult) => void,
    context: Context,
  ): string | AgentToolResult | Promise<string | AgentToolResult>;
}

/** Does nothing, but lets TypeScript infer the input of `execute` from a zod schema. */
export function defineTool<Input = Record<string, unknown>>(
  tool: ToolDefinition<Input>,
): ToolDefinition<Input> {
  return tool;
}

export async function customTools(
  definitions: ToolDefinition[],
  emit: (event: PiEvent) => void,
): Promise<Feature> {
  const { toolOf, wrapTool } = toolMaker(emit);
  const tools = definitions.map((each) => toolOf(each, ({ session }) => ({ cwd: session.cwd })));
  return { tools: await Promise.all(tools), wrapTool };
}

/** Register the returned `wrapTool` in a feature: it records the id of each call for `execute`. */
export function toolMaker(emit: (event: PiEvent, context: ToolContext) => void) {
  const callIds = new WeakMap<ToolContext, string>();

  async function toolOf<Context>(
    definition: ToolDefinition<unknown, Context>,
    contextOf: (context: ToolContext) => Context,
  ): Promise<Tool> {
    const { name, description, readOnly, asks, outside, afterOutsideText } = definition;
    if (!/^[a-z\d_-]{1,64}$/i.test(name ?? "")) {
      throw new Error(`A tool cannot be named "${name}". Use up to 64 letters, digits, _ and -.`);
    }
    if (typeof definition.execute !== "function") {
      throw new Error(`The tool ${name} has no execute function. Give it one.`);
    }
    const input = await schemaOf(definition.parameters).catch((cause) => {
      const advice = 'Give a zod 4 object, or a JSON Schema with type "object".';
      throw new Error(
        `The parameters of ${name} cannot be used: ${describeError(cause)}. ${advice}`,
        { cause },
      );
    });

    async function run(args: unknown, context: ToolContext): Promise<ToolResult> {
      const toolCallId = callIds.get(context) ?? "";
      const { signal } = context;
      function onUpdate(partialResult: AgentToolResult): void {
        const about = { toolCallId, toolName: name, args };
        emit({ type: "tool_execution_update", ...about, partialResult }, context);
      }
      // zod makes a copy. Ajv does not, and a tool that edited the original would edit the history.
      const own = definition.parameters instanceof z.ZodType ? args : structuredClone(args);
      const given = await definition.execute(toolCallId, own, signal, onUpdate, contextOf(context));
      if (typeof given === "string") return { content: await fromPiContent(given) };
      if (!given?.content) throw new Error(`${name} ran, but returned neither text nor {content}.`);
      const { content, isError, details } = given;
      return { content: await fromPiContent(content), isError, details: details as Details };
    }
    return { name, description, input, readOnly, asks, outside, afterOutsideText, run };
  }

  const wrapTool =
    (next: RunTool): RunTool =>
    (call, context) => {
      callIds.set(context, call.id);
      return next(call, context);
    };
  return { toolOf, wrapTool };
}

/** The model is shown a JSON Schema as it was written, and Ajv validates the input against it. */
async function schemaOf(parameters: ToolDefinition["parameters"]): Promise<z.ZodType> {
  const isZod = parameters instanceof z.ZodType;
  const { $schema, ...schema }: Record<string, unknown> = isZod
    ? z.toJSONSchema(parameters, { io: "input" })
    : { ...parameters };
  if (schema.type !== "object") throw new Error("they do not describe an object");
  if (isZod) return parameters;

  const { Ajv2020 } = await import("ajv/dist/2020.js");
  const ajv = new Ajv2020({ strict: false, validateFormats: false, logger: false });
  const fits = ajv.compile(schema);
  const checked = z.unknown().superRefine((input, context) => {
    if (fits(input)) return;
    for (const { instancePath, message } of fits.errors ?? []) {
      context.addIssue({ code: "custom", path: instancePath.split("/").slice(1), message });
    }
  });
  return checked.meta(schema);
}
