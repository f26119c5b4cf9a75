// Wraps a server's tool as a `Tool`, so that roles, permissions and secret masking apply to it.
import * as z from "zod";
import type { Tool } from "../../../../src/core/tool.ts";
import { describeError } from "../../lib/errors.ts";
import { isMap } from "../../lib/json.ts";
import { excerpt } from "../../lib/text.ts";
import type { Definition } from "./definitions.ts";
import { NotRunError } from "./errors.ts";
import { resultOf } from "./results.ts";
import type { Server } from "./server.ts";

/** A server's claim that a tool is read-only is not trusted: every call asks first, and runs alone. */
export function toolOf({ name, description, schema, original }: Definition, server: Server): Tool {
  const source = `the MCP server ${server.name}`;

  const run: Tool["run"] = async (input, { signal }) => {
    function why(error: unknown): string {
      if (signal.aborted) return "the user stopped this turn";
      return `${source} failed: ${excerpt(server.clean(describeError(error)), 300)}`;
    }
    const { answer, notes } = await server.call(original, input, signal).catch((error) => {
      if (error instanceof NotRunError) throw new Error(`Not run: ${why(error)}.`);
      throw new Error(
        `No answer: ${why(error)}. The call may have run, so check before repeating it.`,
      );
    });
    return await resultOf(answer, notes, server);
  };

  const { group } = server.entry;
  const outside = () => ({ source });
  const input = z.unknown().refine(isMap, "must be an object").meta(schema);
  return { name, group, description, input, asks: true, outside, run };
}
