// Declares `brine usage`.
import type { Subcommand } from "../../cli/arguments.ts";
import { RANGES } from "./range.ts";

export interface UsageFlags {
  by?: string;
  json?: boolean;
}

export const usageCommand: Subcommand = (program, choose) => {
  program
    .command("usage")
    .description("show tokens and cost by day, model, person and job")
    .argument("[range]", RANGES, "month")
    .option("--by <a,b>", "only these tables: day, month, model, person or job")
    .option("--json", "print every breakdown as JSON")
    .action((range: string, flags: UsageFlags) =>
      choose(async (...given) => await (await import("./print.ts")).print(range, flags, ...given)),
    );
};
