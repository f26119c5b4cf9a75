// `brine token`.

import type { Subcommand } from "../../cli/arguments.ts";
import { loadEnv } from "../../lib/env.ts";
import { apiToken } from "./token.ts";

export const tokenCommand: Subcommand = (program, choose) => {
  program
    .command("token")
    .description("print the API's token")
    .option("--new", "replace the token, so that the old one stops working")
    .action((flags: { new?: boolean }) => {
      choose(async ({ workspace, envFiles }, { host, screen }) => {
        const token = apiToken(workspace, loadEnv(host.env, envFiles, screen.warn));
        screen.write(`${flags.new ? token.renew() : token.get()}\n`);
        return 0;
      });
    });
};
