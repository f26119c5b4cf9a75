// Opens the workspace: reads its secrets and its config, and fills in any files that it lacks.
import type * as z from "zod";
import type { Options } from "./arguments.ts";
import { type CoreConfig, readConfig } from "./core/config.ts";
import { loadEnv } from "./lib/env.ts";
import { fillFolder } from "./lib/scaffold.ts";
import type { Terminal } from "./terminal/terminal.ts";

export async function setUp<Config extends CoreConfig>(
  options: Options,
  settings: z.ZodType<Config>,
  terminal: Terminal,
) {
  const { workspace } = options;
  const { warn } = terminal.screen;

  function read() {
    const env = loadEnv(terminal.host.env, options.envFiles, warn);
    const config = readConfig(workspace, settings, { env, warn });
    return { env, config };
  }
  const { env, config } = read();
  const reading = { env, warn, maxBytes: config.limits.file_bytes };
  terminal.screen.verbose = !/^(false|0|no|off)$/i.test(env.VERBOSE ?? "");

  fillFolder(workspace, options.template);
  return { env, config, reading };
}
