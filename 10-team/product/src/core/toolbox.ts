// The names of tools, and how tools are described to the model.
import type Anthropic from "@anthropic-ai/sdk";
import * as z from "zod";
import type { Tool } from "../../../src/core/tool.ts";
import { wellFormed } from "../lib/text.ts";

/** Other agents' names for our tools. */
const ALIASES = new Map([["find", "glob"]]);

/** A schema never changes, and to convert them all is most of the work of a short request. */
const converted = new WeakMap<z.ZodType, Anthropic.Tool.InputSchema>();

/** The definitions that a request carries. */
export function definitionsOf(tools: Tool[]): Anthropic.Tool[] {
  return tools.filter((tool) => tool.isSent?.() ?? true).map(definitionOf);
}

const NOT_BLANK = /\S/.source;

export function definitionOf({ name, description, input }: Tool): Anthropic.Tool {
  const schema = converted.get(input) ?? wellFormed(jsonSchemaOf(input));
  converted.set(input, schema);
  return { name, description: wellFormed(description), input_schema: schema };
}

function jsonSchemaOf(input: z.ZodType): Anthropic.Tool.InputSchema {
  const { $schema, ...schema } = z.toJSONSchema(input, {
    io: "input",
    // The largest safe integer, and "not empty", cost tokens and tell the model nothing. Both are still checked.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minLength === 1) delete jsonSchema.minLength;
      if (jsonSchema.pattern === NOT_BLANK) delete jsonSchema.pattern;
    },
  });
  return { ...schema, type: "object" };
}

/** Its own name comes first. */
export function namesFor({ name, group }: Tool): string[] {
  return group ? [name, group] : [name];
}

/** A later tool replaces an earlier one of the same name, and is guarded as that one was. */
export function oneOfEach(tools: Tool[]): Tool[] {
  const byName = new Map<string, Tool>();
  for (const tool of tools) {
    const old = byName.get(tool.name);
    const guards = old && {
      asks: old.asks || tool.asks,
      fileAccess: old.fileAccess ?? tool.fileAccess,
    };
    byName.set(tool.name, guards ? { ...tool, ...guards } : tool);
  }
  return [...byName.values()];
}

export function ourName(typed: string): string {
  const name = typed.trim().toLowerCase();
  return ALIASES.get(name) ?? name;
}
