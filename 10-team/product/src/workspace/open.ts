// Opens the workspace: reads its secrets and its config, and brings its default files up to date.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import type { Options } from "../cli/arguments.ts";
import { type CoreConfig, readConfig } from "../config/config.ts";
import { type Folders, foldersOf } from "../config/folders.ts";
import { CONFIG_LIMITS } from "../config/limit-settings.ts";
import { PROVIDER_NAMES, providerOf } from "../core/providers.ts";
import { type Env, loadEnv, markBorrowed } from "../lib/env.ts";
import { findEntry, foldersWith, resolvePath } from "../lib/paths.ts";
import { useProxy } from "../lib/proxy.ts";
import { fillFolder, type Scaffold } from "../lib/scaffold.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { currentSettings } from "./current.ts";
import { nameUnusedVariables } from "./env-file/unused.ts";
import { openProject } from "./project/index.ts";
import { withProjectSettings } from "./project/settings.ts";
import type { Person } from "./project/trust.ts";

export async function openWorkspace<Config extends CoreConfig>(
  options: Options,
  settings: z.ZodType<Config> & z.ZodObject,
  terminal: Terminal,
  decide?: Person["decide"],
) {
  const { workspace } = options;
  const { warn } = terminal.screen;
  const project = await openProject(options, { ui: terminal.ui, warn, decide });

  function read() {
    const { env, spares, config } = readSettings(options, settings, terminal.host.env, warn);
    return { env, spares, config: withProjectSettings(config, project, settings, warn) };
  }
  const first = read();
  const { spares } = first;
  const { config, limits, env, reload } = currentSettings(first, read, settings);
  const reading = {
    env,
    warn,
    keepsGood: options.command === "server",
    get maxBytes() {
      return limits.file_bytes;
    },
  };
  terminal.screen.verbose = !/^(false|0|no|off)$/i.test(env.VERBOSE ?? "");

  const folders = foldersOf(workspace, config);
  addDefaults(options, folders, warn);
  const hidden = [
    ...options.envFiles,
    spares,
    ...project.privatePaths,
    folders.agents_path,
    folders.history_path,
    folders.logging_path,
    folders.crons_path,
    folders.memories_path,
  ];
  return { env, config, limits, reading, folders, project, hidden, spareKeys: spares, reload };
}

/** Reads the workspace's secrets and config, and writes nothing. */
export function readSettings<Config extends CoreConfig>(
  options: Pick<Options, "workspace" | "envFiles" | "definitions">,
  settings: z.ZodType<Config>,
  real: Env,
  warn: (text: string) => void,
) {
  const { workspace } = options;
  const [ownFile = "", ...nearby] = options.envFiles;
  const own = loadEnv(real, [ownFile], warn);
  const env = loadEnv(own, nearby, warn);
  for (const name of options.definitions.flatMap((each) => each.trustedVariables ?? [])) {
    if (!own[name]) delete env[name];
  }
  const config = readConfig(workspace, settings, { env, warn, limitKeys: CONFIG_LIMITS });
  // A proxy sees all traffic, so it is never taken from the folder where the command was typed.
  useProxy(own);
  const spares = resolvePath(workspace, own.KEYS_FILE_PATH ?? "keys.json");
  if (own.KEYS_FILE_PATH && !existsSync(spares)) {
    warn(`There are no spare keys, as ${spares} does not exist. Check KEYS_FILE_PATH.`);
  }
  const agents = resolvePath(workspace, config.agents_path);
  const places = { workspace, file: ownFile, agents, spareKeys: spares };
  const alsoKnown = options.definitions.flatMap(({ variables }) => variables ?? []);
  nameUnusedVariables({ ...places, alsoKnown }, real, warn);
  // The folder where the command was typed is untrusted, so it may not redirect the user's key.
  for (const { env: prefix } of PROVIDER_NAMES.map(providerOf)) {
    const address = `${prefix}_BASE_URL`;
    const keyIsNearby =
      env[`${prefix}_API_KEY`] !== own[`${prefix}_API_KEY`] && !config.llm.api_key;
    if (env[address] === own[address]) continue;
    if (keyIsNearby) {
      markBorrowed(env, address);
    } else {
      warn(`${address} in ${nearby} is ignored. Set it in the same place as the key.`);
      delete env[address];
    }
  }
  return { env, spares, config };
}

export function scaffoldOf({ definitions }: Options, folders: Folders): Scaffold {
  const { agents_path: agents, skills_path: skills, prompts_path: prompts } = folders;
  // The parts of config.example.yaml are joined in this order. The base's part ends with `channels:`,
  // so the platforms' parts must come next.
  const [base = {}, ...features] = definitions;
  const platformsFirst = features.toSorted((a, b) => Number(!a.channel) - Number(!b.channel));
  const templates = [base, ...platformsFirst].flatMap(({ defaults }) => defaults ?? []);
  return { folder: folders.workspace, templates, moved: { agents, skills, prompts } };
}

/** With `restore`, the default files that the user has deleted come back too. */
export function addDefaults(
  options: Options,
  folders: Folders,
  warn: (text: string) => void,
  restore = false,
): void {
  const scaffold = scaffoldOf(options, folders);
  const isShipped = (id: string) =>
    scaffold.templates.some((each) => existsSync(join(each, "agents", id)));
  const hasNoOwnAgent = foldersWith(folders.agents_path, "AGENT.md").every(({ id }) =>
    isShipped(id),
  );
  const isGone = !findEntry(join(folders.agents_path, "pickle"), "AGENT.md");
  const noFiles = !existsSync(join(folders.workspace, "files"));
  // Nothing works without an agent and a working folder, so these come back even if deleted.
  const isNeeded = (name: string) =>
    (hasNoOwnAgent && isGone && name.startsWith("agents/pickle/")) ||
    (noFiles && name.startsWith("files/"));
  fillFolder(scaffold, warn, (name) => restore || isNeeded(name));
}

export type Workspace = Awaited<ReturnType<typeof openWorkspace>>;
