// `server --role`, `storage migrate`, and the note that a backup leaves the database out.

import { Option } from "commander";
import { fileStore } from "../../base/sessions/file-store.ts";
import { type Options, type Subcommand, subcommandOf } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { folderSettings, foldersOf } from "../../config/folders.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { storageSettings } from "./settings.ts";

export const storageCommand: Subcommand = (program, choose) => {
  subcommandOf(program, "server")?.addOption(
    new Option("--role <role>", "be one of several servers that share storage.url")
      .choices(["gateway", "worker"])
      .conflicts(["chat", "as"]),
  );
  program
    .command("storage")
    .description("look after the database at storage.url")
    .command("migrate")
    .description("copy this workspace's sessions, queues and state to it")
    .action(() => choose(runMigration));
};

async function runMigration(options: Options, terminal: Terminal): Promise<number> {
  const config = configOf(options, terminal, terminal.screen.warn);
  const { url } = config.storage;
  if (!url) throw new Error("There is nowhere to migrate to. Set storage.url in config.user.yaml.");
  let complete = true;
  function warn(text: string): void {
    complete = false;
    terminal.screen.warn(text);
  }
  const { migrateTo } = await import("./open.ts");
  const files = fileStore(foldersOf(options.workspace, config).history_path, warn);
  terminal.screen.write(`${await migrateTo(url, { options, files, warn })}\n`);
  return complete ? 0 : 1;
}

export function notInBackup(options: Options, terminal: Terminal): string | undefined {
  try {
    if (!configOf(options, terminal, () => {}).storage.url) return undefined;
  } catch {
    // The rest of the config was readable, so the error is in a `storage` section. Give the note.
  }
  return (
    "It does not hold the sessions, queues and state that are in Postgres. Save those with: " +
    "pg_dump --format=custom --file=brine.dump <storage.url>"
  );
}

function configOf(options: Options, terminal: Terminal, warn: (text: string) => void) {
  return readSections({ ...storageSettings, ...folderSettings }, options, terminal, warn).config;
}
