// Which file or folder a call is about, for the features that guard files.
import type { ToolCall, ToolContext } from "../../../src/core/tool.ts";
import { resolvePath } from "../lib/paths.ts";
import { realPath } from "../lib/real-path.ts";
import type { Asker, Reach } from "./reach.ts";

export interface FileUse {
  /** `search` shows lines of the files under the path, and `list` only their names. */
  access: "read" | "search" | "list" | "write";
  /** Absolute, with its links as they were written. */
  path: string;
  real: string;
}

/** Undefined for a tool with no `fileAccess`, and for a path that cannot be resolved. */
export function fileUse({ tool, input }: ToolCall, { session }: Asker): FileUse | undefined {
  const access = tool.fileAccess;
  if (!access) return undefined;
  try {
    const written = String(Object(input).path ?? ".");
    const real = realPath(resolvePath(session.cwd, written));
    // If the path has no link in it, resolving the working folder would change nothing.
    const isPlain = real === resolvePath(session.cwd, written);
    return { access, path: isPlain ? real : resolvePath(realPath(session.cwd), written), real };
  } catch {
    return undefined;
  }
}

/** Check this before asking anyone, since a call that is out of reach will fail. It is the slower check. */
export function isInReach(use: FileUse | undefined, asker: Asker, reach: Reach): boolean {
  try {
    return Boolean(
      use && reach.resolve(asker, use.real, use.access === "write" ? "write" : "read"),
    );
  } catch {
    return false;
  }
}

export interface ShowsPaths extends ToolContext {
  /** A search calls this with the absolute path of each file or folder that its result names. */
  onShown?(path: string): void;
}
