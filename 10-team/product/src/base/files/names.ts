// Gives a file tool the real name of a file that the model has spelled with look-alike characters.

import { existsSync } from "node:fs";
import { relative } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { ToolCall, ToolContext } from "../../../../src/core/tool.ts";
import { fileUse, isInReach } from "../../core/file-use.ts";
import type { Reach } from "../../core/reach.ts";
import { oddCharacters, pathsLike } from "../../lib/look-alike.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isInside } from "../../lib/real-path.ts";
import { callsOf } from "./seen.ts";

/**
 * Runs before the guards, so that they judge the file that is really used. `isReplaced` is true of
 * an extension's tool, which may keep its files elsewhere.
 */
export function lookAlikeNames(reach: Reach, isReplaced: (tool: string) => boolean): Feature {
  const withPath = (call: ToolCall, path: string) => ({
    ...call,
    input: { ...Object(call.input), path },
  });

  /** Returns only paths within reach, so that no private file's name is revealed. */
  function othersLike(call: ToolCall, context: ToolContext): string[] {
    const { path } = Object(call.input);
    const { cwd } = context.session;
    // An approved call already has the path that the owner saw.
    if (call.approved || typeof path !== "string" || !call.tool.fileAccess) return [];
    const typed = resolvePath(cwd, path);
    const canReach = (each: string) =>
      isInReach(fileUse(withPath(call, each), context), context, reach);
    if (existsSync(typed) || !canReach(path)) return [];
    return pathsLike(typed)
      .filter((each) => each !== typed && canReach(each))
      .map((each) => (isInside(cwd, each) ? relative(cwd, each).replace(/^~/, "./~") : each))
      .map((each) => (path.endsWith("/") ? `${each}/` : each));
  }

  return {
    stages: { wrapTool: "correct" },
    wrapTool: (next) => async (call, context) => {
      const others = othersLike(call, context);
      const [real] = others;
      if (!real || isReplaced(call.tool.name)) return await next(call, context);
      const typed: string = Object(call.input).path;
      const described = (path: string) =>
        `${path}, with ${oddCharacters(path, typed) || "no odd character"}`;
      if (others.length > 1) {
        const names = others.slice(0, 5).map(described).join("; ");
        const problem = `There is no ${typed}, and several names look like it: ${names}.`;
        throw new Error(`${problem} Name one.`);
      }
      // If the model has spelled the existing name correctly before, it means a new file here.
      const isNew = call.tool.name === "write" && hasNamed(real, context);
      const result = await next(isNew ? call : withPath(call, real), context);
      const text = isNew
        ? `[This is not the same file as ${described(real)}.]`
        : `[The real name is ${described(real)}.]`;
      return { ...result, content: [...result.content, { type: "text", text }] };
    },
  };
}

function hasNamed(path: string, { session }: ToolContext): boolean {
  const file = resolvePath(session.cwd, path);
  return session.context
    .flatMap(({ message }) => callsOf(message))
    .some(({ input }) => resolvePath(session.cwd, String(Object(input).path)) === file);
}
