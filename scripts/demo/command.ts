// Runs either command, main.ts or record.ts, and cleans up however it ends.
import { constants } from "node:os";
import type { Command } from "commander";
import { messageOf } from "../steps/errors.ts";
import { closeAll } from "./run.ts";
import { printable } from "./screen.ts";

export async function runCommand(command: Command): Promise<void> {
  let isLeaving = false;
  async function leave(code: number, message?: string): Promise<void> {
    if (isLeaving) return; // A demo that is cut off fails, which is not worth a message.
    isLeaving = true;
    await closeAll();
    if (message) console.error(`\n${printable(message)}`);
    process.exit(code);
  }
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => leave(128 + constants.signals[name]));
  }
  process.stdout.on("error", () => leave(0)); // As when `| head` closes the pipe.
  await command.parseAsync().catch((error) => leave(1, messageOf(error)));
}
