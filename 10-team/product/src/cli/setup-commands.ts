// The subcommands that set a workspace up, and check it.

import type { Command } from "commander";
import type { Definition } from "../base/definition.ts";
import type { Run, Subcommand } from "./arguments.ts";
import type { ChatOpener } from "./doctor/test-chat.ts";
import { declareInit } from "./init/flags.ts";

export function setupCommands(definitions: Definition[], openChat: ChatOpener): Subcommand {
  return (program, choose) => {
    declareInit(program, definitions, (flags) => {
      choose(async (options, terminal) => {
        return await (await import("./init/run.ts")).init(flags, options, terminal, openChat);
      });
    });
    doctor(program, choose, openChat);
  };
}

function doctor(program: Command, choose: (run: Run) => void, openChat: ChatOpener): void {
  program
    .command("doctor")
    .description("check the whole set-up")
    .option("--live", "also try the model and each channel's login; it first says what that costs")
    .option("--test", "also make a tool round with each agent's model, of about 8,000 tokens")
    .option("--json", "as JSON")
    .action((flags: { live?: boolean; test?: boolean; json?: boolean }) => {
      choose(async (options, terminal) => {
        return await (await import("./doctor/run.ts")).doctor(flags, options, terminal, openChat);
      });
    });
}
