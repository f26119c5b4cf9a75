// Credentials, and files that run code later, need consent even inside the working folder.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Concern } from "../../core/concern.ts";
import { fileUse, isInReach } from "../../core/file-use.ts";
import type { Asker } from "../../core/reach.ts";
import type { App } from "../app.ts";
import { instructionFolders } from "../outside/folders.ts";
import { type Places, sensitivePaths } from "./paths.ts";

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

function placesOf(app: App): Places {
  return { env: app.terminal.host.env, own: () => [app.workspace, ...instructionFolders(app)] };
}

export function sensitiveFiles(app: App): Feature {
  const { reach } = app;
  const places = placesOf(app);

  /** A command can reach a file without naming it, so this stops only the plain case. */
  function namesCredentials(command: unknown, { session }: Asker): boolean {
    const { holdsCredentials } = sensitivePaths(session.cwd, places);
    const words = new Set(
      String(command)
        .replace(/["'\\]/g, "")
        .split(/[\s=;|&<>()]+/),
    );
    return [...words].some((word) => {
      const path = resolve(session.cwd, word.replace(/^~(?=\/)/, places.env.HOME ?? homedir()));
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
      const { holdsCredentials, runsLater } = sensitivePaths(context.session.cwd, places);
      const paths = [use.path, use.real];
      const runs = use.access === "write" && paths.some(runsLater);
      const concern = runs ? RUNS_LATER : paths.some(holdsCredentials) ? CREDENTIALS : undefined;
      if (!concern || !isInReach(use, context, reach)) return await next(call, context);
      return await next({ ...call, concern }, context);
    },
  };
}

/** For a search, which skips such files unless it was asked to start at one. */
export function credentialsFor(app: App, { session }: Asker): (path: string) => boolean {
  return sensitivePaths(session.cwd, placesOf(app)).holdsCredentials;
}
