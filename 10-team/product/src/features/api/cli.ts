// `brine token`.

import type { Subcommand } from "../../cli/arguments.ts";
import { loadEnv } from "../../lib/env.ts";
import { apiToken } from "./token.ts";

export const tokenCommand: Subcommand = (program, choose) => {
  program
    .command("token")
    .description("print the API's token")
    .option("--new", "make a new one, which shuts out whoever has the old")
    .action((flags: { new?: boolean }) => {
      choose(async ({ workspace, envFiles }, { host, screen }) => {
        const own = apiToken(workspace, loadEnv(host.env, envFiles, screen.warn));
        screen.write(`${flags.new ? own.renew() : own.get()}\n`);
        return 0;
      });
    });
};
