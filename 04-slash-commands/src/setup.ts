// Opens the workspace: reads its secrets and its config, and fills in any files that it lacks.
import type * as z from "zod";
import type { Options } from "./arguments.ts";
import { type CoreConfig, readConfig } from "./core/config.ts";
import { foldersOf } from "./core/folders.ts";
import { openProject } from "./features/project/index.ts";
import { withProjectSettings } from "./features/project/settings.ts";
import { type Env, loadEnv, markBorrowed } from "./lib/env.ts";
import { fillFolder } from "./lib/scaffold.ts";
import type { Terminal } from "./terminal/terminal.ts";

export async function setUp<Config extends CoreConfig>(
  options: Options,
  settings: z.ZodType<Config>,
  terminal: Terminal,
) {
  const { workspace } = options;
  const { warn } = terminal.screen;
  const project = await openProject(options, { ui: terminal.ui, warn });

  function read() {
    const { env, config } = readSettings(options, settings, terminal.host.env, warn);
    return { env, config: withProjectSettings(config, project, settings, warn) };
  }
  const { env, config } = read();
  const reading = { env, warn, maxBytes: config.limits.file_bytes };
  terminal.screen.verbose = !/^(false|0|no|off)$/i.test(env.VERBOSE ?? "");

  const folders = foldersOf(workspace, config);
  fillFolder(workspace, options.template, warn, {
    agents: folders.agents_path,
    skills: folders.skills_path,
    prompts: folders.prompts_path,
  });
  const hidden = [
    ...options.envFiles,
    ...project.privatePaths,
    folders.agents_path,
    folders.history_path,
  ];
  return { env, config, reading, folders, project, hidden, read };
}

/** Reads the workspace's secrets and config, and writes nothing. */
function readSettings<Config extends CoreConfig>(
  options: Pick<Options, "workspace" | "envFiles">,
  settings: z.ZodType<Config>,
  real: Env,
  warn: (text: string) => void,
) {
  const { workspace } = options;
  const [ownFile = "", ...nearby] = options.envFiles;
  const own = loadEnv(real, [ownFile], warn);
  const env = loadEnv(own, nearby, warn);
  const config = readConfig(workspace, settings, { env, warn });
  // The folder where the command was typed may be anyone's, so it cannot redirect our key.
  const keyIsOurs = own.ANTHROPIC_API_KEY || config.llm.api_key;
  if (keyIsOurs && env.ANTHROPIC_BASE_URL !== own.ANTHROPIC_BASE_URL) {
    warn(`ANTHROPIC_BASE_URL in ${nearby} is ignored. Set it in the same place as the key.`);
    delete env.ANTHROPIC_BASE_URL;
  }
  if (env.ANTHROPIC_BASE_URL !== own.ANTHROPIC_BASE_URL) markBorrowed(env, "ANTHROPIC_BASE_URL");
  return { env, config };
}
