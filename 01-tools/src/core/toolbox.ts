// Which tools an agent is offered, and how they are described to the model.
import type Anthropic from "@anthropic-ai/sdk";
import * as z from "zod";
import { unknownName } from "../lib/nearest.ts";
import { wellFormed } from "../lib/text.ts";
import type { Session } from "./session.ts";
import type { Tool } from "./tool.ts";

/** Other agents' names for our tools. */
const ALIASES = new Map([["find", "glob"]]);

/** A schema never changes, and to convert them all is most of the work of a short request. */
const converted = new WeakMap<z.ZodType, Anthropic.Tool.InputSchema>();

export function definitionOf({ name, description, input }: Tool): Anthropic.Tool {
  const schema = converted.get(input) ?? wellFormed(jsonSchemaOf(input));
  converted.set(input, schema);
  return { name, description: wellFormed(description), input_schema: schema };
}

function jsonSchemaOf(input: z.ZodType): Anthropic.Tool.InputSchema {
  const { $schema, ...schema } = z.toJSONSchema(input, {
    io: "input",
    // zod spells out the largest safe integer, which costs tokens and tells the model nothing.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return { ...schema, type: "object" };
}

/** Returns what picks a session's tools: those that both the flags and its agent allow. */
export function toolChooser(
  all: Tool[],
  flags: { tools?: string[]; builtinTools: boolean },
  permissions: object,
  warn: (text: string) => void,
): (session: Session) => Tool[] {
  const known = all.map((tool) => tool.name);
  const isKnown = isAmong(known);
  function mistakesIn(names: string[] | undefined, where: string): string[] {
    const unknown = names?.filter((name) => !isKnown(name)) ?? [];
    return unknown.slice(0, 10).map((name) => `${where}: ${unknownName("tool", name, known)}`);
  }

  const [mistake] = mistakesIn(flags.tools, "--tools");
  if (mistake) throw new Error(mistake);
  const isFlagged = isAmong(flags.tools ?? (flags.builtinTools ? known : []));

  return (session) => {
    const { id, tools: own = known } = session.agent;
    mistakesIn(Object.keys(permissions), "tools.permissions in config.user.yaml").forEach(warn);
    mistakesIn(own, `tools in ${id}/AGENT.md`).forEach(warn);
    const isOwn = isAmong(own);
    return all.filter(({ name }) => isFlagged(name) && isOwn(name));
  };
}

function isAmong(names: string[]): (name: string) => boolean {
  const ours = new Set(names.map(ourName));
  return (name) => ours.has(ourName(name));
}

export function ourName(typed: string): string {
  const name = typed.trim().toLowerCase();
  return ALIASES.get(name) ?? name;
}
