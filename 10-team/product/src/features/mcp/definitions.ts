// Gives a server's tools names, descriptions and schemas that every model server accepts.

import { hash } from "node:crypto";
import * as z from "zod";
import { isMap } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { unknownName } from "../../lib/nearest.ts";
import { count, excerpt } from "../../lib/text.ts";
import { portableSchema, type Schema } from "./schema.ts";
import type { Entry } from "./settings.ts";

const LONGEST_NAME = 64;
const LONGEST_DESCRIPTION = 4000;
const LONGEST_SCHEMA = 32 * 1024;

const listedTool = z.object({
  name: z.string().min(1),
  description: z.string().catch(""),
  inputSchema: z.custom<Schema>(isMap).catch({}),
  execution: z.object({ taskSupport: z.string().optional() }).catch({}),
});

/** A tool as its server describes it. */
export type Listed = z.infer<typeof listedTool>;

export interface Definition {
  name: string;
  description: string;
  schema: Schema;
  original: Listed;
}

/** `warn` is told of each tool that cannot be offered. */
export function definitionsOf(listed: unknown[], entry: Entry, warn: (text: string) => void) {
  const valid = listed.flatMap((tool) => listedTool.safeParse(tool).data ?? []);
  if (valid.length < listed.length) {
    warn(`It lists ${count(listed.length - valid.length, "tool")} with no name.`);
  }
  const byName = new Map(valid.map((tool) => [tool.name, tool]));
  for (const name of entry.tools?.filter((each) => !byName.has(each)) ?? []) {
    warn(unknownName("tool", name, [...byName.keys()].slice(0, 100)));
  }
  // Sorted, because a list that came in another order would lose the prompt cache.
  const tools = [...byName.values()]
    .filter(({ name }) => entry.tools?.includes(name) ?? true)
    .sort((first, second) => (first.name < second.name ? -1 : 1));

  const plainName = (name: string) => `${entry.group}__${name.replace(/[^\w-]/g, "_")}`;
  // Permission rules ignore letter case, so names must differ by more than case.
  const alike = Map.groupBy(tools, ({ name }) => plainName(name).toLowerCase());
  function nameFor(original: string): string {
    const name = plainName(original);
    if (name.length <= LONGEST_NAME && alike.get(name.toLowerCase())?.length === 1) return name;
    return `${name.slice(0, LONGEST_NAME - 9)}_${hash("sha256", original).slice(0, 8)}`;
  }

  return tools.flatMap((original): Definition[] => {
    const { name, description } = original;
    try {
      const shown = (description.trim() || name).slice(0, LONGEST_DESCRIPTION);
      return [{ name: nameFor(name), description: shown, schema: schemaOf(original), original }];
    } catch (error) {
      const reason = error instanceof RangeError ? "its schema is too deep" : Object(error).message;
      warn(`${excerpt(name, 64)} is left out, as ${reason}.`);
      return [];
    }
  });
}

function schemaOf({ inputSchema, execution }: Listed): Schema {
  if (execution.taskSupport === "required") {
    throw new Error(`it runs only as an MCP task, which ${NAME} does not support`);
  }
  if (JSON.stringify(inputSchema).length > LONGEST_SCHEMA) {
    throw new Error("its schema is over 32 KiB");
  }
  return portableSchema(inputSchema);
}
