// What the `approvals` command is given, and how it prints.
import type { Options } from "../../../cli/arguments.ts";
import { jsonForTerminal } from "../../../lib/json.ts";
import type { Terminal } from "../../../terminal/terminal.ts";
import type { CollectionOptions } from "../collection/model.ts";

export interface Context extends Pick<Options, "workspace" | "cwd" | "typedIn" | "now" | "sleep"> {
  limits: CollectionOptions["limits"];
  screen: Terminal["screen"];
  showTime(iso: string): string;
}

export function printLines({ screen }: Context, lines: string[]): void {
  screen.write(lines.map((line) => `${line}\n`).join(""));
}

/** Prints one line, so that a series of values is JSON Lines. */
export function printJson(context: Context, value: unknown): void {
  printLines(context, [jsonForTerminal(value)]);
}
