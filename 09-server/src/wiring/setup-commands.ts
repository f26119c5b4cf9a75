// The subcommands that set a workspace up, and check it.
import type { Subcommand } from "../arguments.ts";

export const SETUP_COMMANDS: Subcommand[] = [];
