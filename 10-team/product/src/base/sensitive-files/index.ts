// Credentials, and files that run code later, need consent even inside the working folder.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { ToolContext } from "../../../../src/core/tool.ts";
import type { Concern } from "../../core/concern.ts";
import { fileUse, isInReach } from "../../core/file-use.ts";
import type { App } from "../app.ts";
import { instructionFolders } from "../outside/files.ts";
import { sensitivePaths } from "./paths.ts";

const CREDENTIALS: Concern = { kind: "credentials", reason: "This file may hold credentials." };
const IN_COMMAND: Concern = {
  kind: "credentials",
  reason: "This command names a file that may hold credentials.",
  overridesSaved: true,
};
const RUNS_LATER: Concern = {
  kind: "runs later",
  reason: "This file can make a program run commands later.",
};

/** The tests for paths in a working folder. Searches use `holdsCredentials` to skip files. */
export function sensitivePathsIn(cwd: string, app: App) {
  const ownFolders = () => [app.workspace, ...instructionFolders(app)];
  return sensitivePaths(cwd, app.terminal.host.env, ownFolders);
}

export function sensitiveFiles(app: App): Feature {
  const { reach, terminal } = app;

  /** A command can open a file without naming it, so this catches only the obvious case. */
  function namesCredentials(command: unknown, { session }: ToolContext): boolean {
    const { holdsCredentials } = sensitivePathsIn(session.cwd, app);
    const home = terminal.host.env.HOME ?? homedir();
    const unquoted = String(command).replace(/["'\\]/g, "");
    return [...new Set(unquoted.split(/[\s=;|&<>()]+/))].some((word) => {
      const path = resolve(session.cwd, word.replace(/^~(?=\/)/, home));
      const isThere = /[*?[]/.test(word) || existsSync(path);
      return word !== "" && isThere && holdsCredentials(path.replace(/\*$/, ""));
    });
  }

  return {
    stages: { wrapTool: "sensitive" },
    wrapTool: (next) => async (call, context) => {
      if (call.tool.name === "bash" && namesCredentials(Object(call.input).command, context)) {
        return await next({ ...call, concern: IN_COMMAND }, context);
      }
      const use = fileUse(call, context);
      if (!use || use.access === "list") return await next(call, context);
      const { holdsCredentials, runsLater } = sensitivePathsIn(context.session.cwd, app);
      const paths = [use.path, use.real];
      const runs = use.access === "write" && paths.some(runsLater);
      const concern = runs ? RUNS_LATER : paths.some(holdsCredentials) ? CREDENTIALS : undefined;
      if (!concern || !isInReach(use, context, reach)) return await next(call, context);
      return await next({ ...call, concern }, context);
    },
  };
}
