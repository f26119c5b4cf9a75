// Reads only some sections of the config, so that a subcommand works even if another is invalid.

import * as z from "zod";
import { readConfig } from "../config/config.ts";
import { loadEnv } from "../lib/env.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { Options } from "./arguments.ts";

export function readSections<Shape extends z.ZodRawShape>(
  shape: Shape,
  { workspace, envFiles }: Options,
  { host, screen }: Terminal,
  warn = screen.warn,
) {
  const env = loadEnv(host.env, envFiles, warn);
  return { env, config: readConfig(workspace, z.looseObject(shape), { env, warn }) };
}
