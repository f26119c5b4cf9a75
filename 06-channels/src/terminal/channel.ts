import type { Platform } from "../core/channel.ts";
import type { Terminal } from "./terminal.ts";

export function terminalPlatform(_terminal: Terminal): Platform {
  throw new Error("Unwritten.");
}
