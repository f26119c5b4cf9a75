// `brine backup` and `brine restore`.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Options, Subcommand } from "../../cli/arguments.ts";
import { resolvePath } from "../../lib/paths.ts";
import type { Terminal } from "../../terminal/terminal.ts";

export const backupCommands: Subcommand = (program, choose) => {
  program
    .command("backup")
    .description("save the workspace in one archive, even while a server runs")
    .argument("[file]", "a new .tar.gz file, or a folder for one", ".")
    .option("--no-secrets", "leave out keys and logins")
    .action((file: string, { secrets }: { secrets: boolean }) =>
      choose(async (options, terminal) => {
        const { backUp } = await import("./backup.ts");
        return await backUp(resolvePath(options.typedIn, file), secrets, options, terminal);
      }),
    );
  program
    .command("restore")
    .description("put a backup in the workspace's place, and move what it replaces aside")
    .argument("[file]", "an archive that `backup` made")
    .option("--keep-queues", "do the work that was waiting: only if no server has run since")
    .option("--finish", "apply the restore that is waiting")
    .option("--cancel", "call off the restore that is waiting")
    .action((file: string | undefined, flags: Record<string, boolean>) =>
      choose(async (options, terminal) => {
        const { keepQueues = false, finish, cancel } = flags;
        if ([file, finish, cancel].filter(Boolean).length !== 1)
          throw new Error("Give restore one of these: a backup's file, --finish or --cancel.");
        if (!file && !isWaiting(options))
          throw new Error("No restore is waiting in this workspace.");
        const { applyPending, setPending, targetOf } = await import("./pending.ts");
        const target = await targetOf(options, terminal);
        let outcome = { done: true, report: "The restore is called off." };
        if (file) {
          const { restore } = await import("./restore.ts");
          outcome.report = await restore(resolvePath(options.typedIn, file), target, keepQueues);
        } else if (finish) outcome = await applyPending(target);
        else await setPending(target.folders.workspace);
        terminal.screen.write(`${outcome.report}\n`);
        return outcome.done ? 0 : 1;
      }),
    );
};

/** Applies a restore that had to wait for a server. Call it before the workspace is read. */
export async function finishRestore(options: Options, terminal: Terminal): Promise<void> {
  if (!isWaiting(options)) return;
  const { applyPending, targetOf } = await import("./pending.ts");
  const { report } = await applyPending(await targetOf(options, terminal));
  terminal.screen.note(report, "warning");
}

function isWaiting({ workspace }: Options): boolean {
  return existsSync(join(workspace, ".state", "restore"));
}
