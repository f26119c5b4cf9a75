// `brine backup` and `brine restore`.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import * as z from "zod";
import type { BackupPart } from "../../base/definition.ts";
import { openDatabase } from "../../base/store/database.ts";
import type { Options, Run, Subcommand } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { folderSettings } from "../../config/folders.ts";
import { resolvePath } from "../../lib/paths.ts";
import { realPath } from "../../lib/real-path.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Target } from "./pending.ts";

export const backupCommands: Subcommand = (program, choose) => {
  backup(program, choose);
  restore(program, choose);
};

type Choose = (run: Run) => void;

function backup(program: Command, choose: Choose): void {
  program
    .command("backup")
    .description("save the workspace in one archive, even while a server runs")
    .argument("[file]", "a new .tar.gz file, or a folder for one", ".")
    .option("--no-secrets", "leave out keys and logins")
    .action((file: string, { secrets }: { secrets: boolean }) => {
      choose(async (options, terminal) => {
        const { backUp } = await import("./backup.ts");
        const { workspace, now } = options;
        const { config: written, env } = readSections(folderSettings, options, terminal);
        const spareKeys = resolvePath(realPath(workspace), env.KEYS_FILE_PATH ?? "keys.json");
        const { warn } = terminal.screen;
        const parts = await partsOf(options, terminal);
        const given = { workspace, written, secrets, spareKeys, parts, now, warn };
        const { report, complete } = await backUp(resolvePath(options.typedIn, file), given);
        terminal.screen.write(
          `${[report, ...parts.flatMap(({ note }) => note ?? [])].join("\n")}\n`,
        );
        return complete ? 0 : 1;
      });
    });
}

function restore(program: Command, choose: Choose): void {
  program
    .command("restore")
    .description("put a backup in the workspace's place, and move what it replaces aside")
    .argument("[file]", "an archive that `backup` made")
    .option("--keep-queues", "do the work that was waiting: only if no server has run since")
    .option("--finish", "apply the restore that is waiting")
    .option("--cancel", "call off the restore that is waiting")
    .action((file: string | undefined, flags: Record<string, boolean | undefined>) => {
      choose(async (options, terminal) => {
        if ([file, flags.finish, flags.cancel].filter(Boolean).length !== 1) {
          throw new Error("Give restore one of these: a backup's file, --finish or --cancel.");
        }
        const target = await targetOf(options, terminal);
        const say = (text: string) => terminal.screen.write(`${text}\n`);
        if (file) {
          const { restore } = await import("./restore.ts");
          say(await restore(resolvePath(options.typedIn, file), target, Boolean(flags.keepQueues)));
          return 0;
        }
        if (!isWaiting(options)) throw new Error("No restore is waiting in this workspace.");
        const { applyPending, setPending } = await import("./pending.ts");
        if (flags.cancel) await setPending(target.folders.workspace);
        const outcome = flags.cancel ? undefined : await applyPending(target);
        say(outcome?.report ?? "The restore is called off.");
        return outcome?.done === false ? 1 : 0;
      });
    });
}

/** Applies a restore that had to wait for a server. Call it before the workspace is read. */
export async function finishRestore(options: Options, terminal: Terminal): Promise<void> {
  if (!isWaiting(options)) return;
  const { applyPending } = await import("./pending.ts");
  const { report } = await applyPending(await targetOf(options, terminal));
  terminal.screen.note(report, "warning");
}

function isWaiting({ workspace }: Options): boolean {
  return existsSync(join(workspace, ".state", "restore"));
}

async function targetOf(options: Options, terminal: Terminal): Promise<Target> {
  const { foldersIn } = await import("./layout.ts");
  let written = z.object(folderSettings).parse({});
  try {
    written = readSections(folderSettings, options, terminal).config;
  } catch {
    // A broken config may be the very reason for the restore.
  }
  const { workspace: named, now } = options;
  const parts = await partsOf(options, terminal);
  return { folders: foldersIn(named, written), named, openDatabase, parts, now };
}

/** What each feature needs of a backup. */
async function partsOf(options: Options, terminal: Terminal): Promise<BackupPart[]> {
  const parts = options.definitions.flatMap(({ backup }) => backup?.(options, terminal) ?? []);
  return await Promise.all(parts);
}
