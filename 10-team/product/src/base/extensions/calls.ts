// Extensions' tools, and the `tool_call` and `tool_result` events.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { RunTool, Tool, ToolCall, ToolResult } from "../../../../src/core/tool.ts";
import { fromPiContent } from "../../compat/from-pi.ts";
import { toPiContent } from "../../compat/pi-shapes.ts";
import { failedResult } from "../../core/message-text.ts";
import { ourName } from "../../core/toolbox.ts";
import type { Host } from "./host.ts";

/** A tool with a built-in tool's name replaces it, and inherits its role and guards. */
export function toolsOf(host: Host): Tool[] {
  const own = host.extensions.flatMap(({ tools }) => [...tools.values()]);
  const builtIn = own.length > 0 ? host.builtIn().tools() : [];
  return own.map(({ tool, definition }) => {
    const old = builtIn.find(({ name }) => ourName(name) === ourName(tool.name));
    return {
      ...old,
      ...tool,
      asks: old?.asks || tool.asks,
      role: old ? old.role : definition.role,
      readOnly: tool.readOnly ?? old?.readOnly,
      outside: old?.outside ?? tool.outside,
      afterOutsideText: old?.afterOutsideText ?? tool.afterOutsideText,
      run: (input, context) => host.call(context, () => tool.run(input, context)),
    };
  });
}

export function guidelinesOf(host: Host, offered: Tool[]): string[] {
  const own = host.extensions.flatMap(({ tools }) => [...tools.values()]);
  const used = own.filter(({ tool }) => offered.some(({ name }) => name === tool.name));
  const lines = used.flatMap(({ definition }) => definition.promptGuidelines ?? []);
  return lines.length > 0 ? [host.redacted(lines.map((line) => `- ${line}`).join("\n"))] : [];
}

/** Copies the input, or a handler could keep it and change it after a person has allowed it. */
function eventOf({ id, tool }: ToolCall, input: unknown) {
  return { toolCallId: id, toolName: tool.name, input: Object(structuredClone(input)) };
}

/** `tool_call`. It runs before consent, so that a person allows the call that really runs. */
export function guardCall(host: Host, next: RunTool): RunTool {
  return async (call, context) => {
    await host.sessions.drain(context);
    let { input } = call;
    let shown = { input };
    let refusal: string | undefined;
    const event = () => (shown = eventOf(call, input));
    await host.emit("tool_call", context, event, (result) => {
      if (result?.block) refusal = result.reason || "An extension has blocked this call.";
      // An approved call was changed before the owner saw it. Now it can only be blocked.
      if (refusal || call.approved || isDeepStrictEqual(shown.input, input))
        return Boolean(refusal);
      const { data, error } = call.tool.input.safeParse(structuredClone(shown.input));
      if (error) throw new Error(`It has made the input wrong.\n${z.prettifyError(error)}`);
      input = data;
      return false;
    });
    if (refusal) throw new Error(`Not run: ${host.redacted(refusal, context.session)}`);
    return await next({ ...call, input }, context);
  };
}

/** `tool_result`. It runs after consent, so it sees only calls that have run. */
export function patchResult(host: Host, next: RunTool): RunTool {
  const run = host.toolMaker.wrapTool(next);
  return async (call, context) => {
    if (!host.handles("tool_result")) return await run(call, context);
    let result = await run(call, context).catch((error): ToolResult => {
      return failedResult(error);
    });
    function event() {
      const { content, details, isError = false } = result;
      const about = { content: toPiContent(content), details: structuredClone(details), isError };
      return { ...eventOf(call, call.input), ...about };
    }
    await host.sessions.drain(context);
    await host.emit("tool_result", context, event, async (given = {}) => {
      const patch = host.redacted(given, context.session);
      const { content, details = result.details, isError = result.isError } = patch;
      const blocks = content ? await fromPiContent(content) : result.content;
      result = { content: blocks, details: details as ToolResult["details"], isError };
    });
    return result;
  };
}
