// The subcommands that do one job and exit. They need no model, so the app is not built for them.
import type { Command } from "commander";
import * as z from "zod";
import type { Options, Run, Subcommand } from "../arguments.ts";
import { coreSettings, readConfig } from "../core/config.ts";
import { declareApprovals } from "../features/approvals/cli/flags.ts";
import { loadEnv } from "../lib/env.ts";
import type { Terminal } from "../terminal/terminal.ts";

export const SUBCOMMANDS: Subcommand[] = [approvals];

function approvals(program: Command, choose: (run: Run) => void): void {
  declareApprovals(program, (call) => {
    choose(async (options, terminal) => {
      const { runApprovals } = await import("../features/approvals/cli/run.ts");
      const limits = limitsOf(options, terminal);
      return await runApprovals(call, { ...options, limits, screen: terminal.screen });
    });
  });
}

/** Reads no other part of the config, so that a key which is not set here stops nothing. */
function limitsOf({ workspace, envFiles }: Options, { host, screen: { warn } }: Terminal) {
  const env = loadEnv(host.env, envFiles, warn);
  const settings = z.looseObject({ limits: coreSettings.limits });
  return readConfig(workspace, settings, { env, warn }).limits;
}
