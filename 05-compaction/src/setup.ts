// Opens the workspace: reads its secrets and its config, and fills in any files that it lacks.
import { existsSync } from "node:fs";
import type * as z from "zod";
import type { Options } from "./arguments.ts";
import { type CoreConfig, readConfig } from "./core/config.ts";
import { foldersOf } from "./core/folders.ts";
import { PROVIDER_NAMES, providerOf } from "./core/providers.ts";
import { openProject } from "./features/project/index.ts";
import { withProjectSettings } from "./features/project/settings.ts";
import { type Env, loadEnv, markBorrowed } from "./lib/env.ts";
import { resolvePath } from "./lib/paths.ts";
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
    const { env, spares, config } = readSettings(options, settings, terminal.host.env, warn);
    return { env, spares, config: withProjectSettings(config, project, settings, warn) };
  }
  const { env, config, spares } = read();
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
    spares,
    ...project.privatePaths,
    folders.agents_path,
    folders.history_path,
  ];
  return { env, config, reading, folders, project, hidden, read, spares };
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
  const spares = resolvePath(workspace, own.KEYS_FILE_PATH ?? "keys.json");
  if (own.KEYS_FILE_PATH && !existsSync(spares)) {
    warn(`There are no spare keys, as ${spares} does not exist. Check KEYS_FILE_PATH.`);
  }
  // The folder where the command was typed may be anyone's, so it cannot redirect our key.
  for (const { env: prefix } of PROVIDER_NAMES.map(providerOf)) {
    const address = `${prefix}_BASE_URL`;
    const keyIsTheirs =
      env[`${prefix}_API_KEY`] !== own[`${prefix}_API_KEY`] && !config.llm.api_key;
    if (env[address] === own[address]) continue;
    if (keyIsTheirs) {
      markBorrowed(env, address);
    } else {
      warn(`${address} in ${nearby} is ignored. Set it in the same place as the key.`);
      delete env[address];
    }
  }
  return { env, spares, config };
}
