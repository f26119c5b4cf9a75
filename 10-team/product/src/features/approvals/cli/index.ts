// `brine approvals`.

import type { Subcommand } from "../../../cli/arguments.ts";
import { subcommandOf } from "../../../cli/arguments.ts";
import { readSections } from "../../../cli/sections.ts";
import { coreSettings } from "../../../config/config.ts";
import { declareApprovals } from "./flags.ts";

export const approvalsCommand: Subcommand = (program, choose) => {
  declareApprovals(program, (call) => {
    choose(async (options, terminal) => {
      const { runApprovals } = await import("./run.ts");
      const { limits } = readSections({ limits: coreSettings.limits }, options, terminal).config;
      return await runApprovals(call, { ...options, limits, screen: terminal.screen });
    });
  });

  // Pickle has `token` as `approvals token`, so it is offered in both places.
  const token = subcommandOf(program, "token");
  if (!token) return;
  subcommandOf(program, "approvals")?.addCommand(token);
  token.parent = program;
};
