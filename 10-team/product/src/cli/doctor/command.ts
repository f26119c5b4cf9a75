// Declares `doctor`. Its checks load only when it runs.

import type { Subcommand } from "../arguments.ts";

export interface DoctorFlags {
  live?: boolean;
  test?: boolean;
  json?: boolean;
}

export const doctorCommand: Subcommand = (program, choose) => {
  program
    .command("doctor")
    .description("check the whole set-up")
    .option("--live", "also try the model and each channel's login; it first says what that costs")
    .option("--test", "also make a tool round with each agent's model, of about 8,000 tokens")
    .option("--json", "as JSON")
    .action((flags: DoctorFlags) =>
      choose(async (...given) => await (await import("./run.ts")).doctor(flags, ...given)),
    );
};
