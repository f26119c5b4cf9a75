// The subcommands that move data in and out of a workspace.
import type { Subcommand } from "../arguments.ts";

export const DATA_COMMANDS: Subcommand[] = [];
