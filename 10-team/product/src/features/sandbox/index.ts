// Confines shell commands, if the config asks for it. The sandbox loads with the first command.

import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineFeature } from "../../base/definition.ts";
import type { Sandbox } from "../../base/shell/sandbox.ts";
import type { Options } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { folderSettings } from "../../config/folders.ts";
import { Reach } from "../../core/reach.ts";
import { resolvePath } from "../../lib/paths.ts";
import type { Enclosure } from "./enclosure.ts";
import { type Setting, sandboxSetting } from "./settings.ts";

type Folders = Pick<Options, "workspace" | "cwd">;

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: { sandbox: sandboxSetting },
  start: ({ config, reach, workspace, cwd }) =>
    sandboxing(config.sandbox, reach, { workspace, cwd }),
  sandbox(options, terminal) {
    const sections = { ...folderSettings, sandbox: sandboxSetting };
    const { config, env } = readSections(sections, options, terminal, () => {});
    const { workspace, envFiles } = options;
    const { agents_path, history_path, logging_path, crons_path, memories_path } = config;
    const moved = [agents_path, history_path, logging_path, crons_path, memories_path];
    const hidden = [...envFiles, ...moved, env.KEYS_FILE_PATH ?? "keys.json"];
    const paths = hidden.map((path) => resolvePath(workspace, path));
    return sandboxing(config.sandbox, new Reach(workspace, paths, () => []), options).sandbox;
  },
  async doctor({ config, options, env }) {
    const { sandboxCheck } = await import("./doctor.ts");
    const reach = new Reach(options.workspace, [], () => []);
    return [sandboxCheck(sandboxing(config.sandbox, reach, options), env)];
  },
});

function sandboxing(setting: Setting, reach: Reach, { workspace, cwd }: Folders): Feature {
  if (!setting) return {};
  const hosts = setting === true ? [] : setting.allow_hosts;
  const listed = setting === true ? undefined : setting.only_read;
  const onlyRead = listed?.map((path) => resolvePath(workspace, path));
  const network = hosts.length > 0 ? `only HTTP(S) to ${hosts.join(", ")}` : "no network";
  let loading: Promise<Enclosure> | undefined;
  function load(): Promise<Enclosure> {
    const worktrees = join(workspace, ".worktrees");
    loading ??= import("./enclosure.ts").then(
      ({ Enclosure }) => new Enclosure({ hosts, reach, onlyRead, cwd, worktrees }),
    );
    return loading;
  }
  const sandbox: Sandbox = {
    description:
      " It is sandboxed: it can write only in the working folder and in $TMPDIR (new for each " +
      `call), cannot read secrets or change git's config and hooks, and has ${network}.`,
    enclose: async (start, place) => (await load()).enclose(start, place),
    runGit: async (words, place, options) => (await load()).runGit(words, place, options),
    closedToGit: async (paths, place) => (await load()).closedToGit(paths, place),
    trustedEnv: async (place) => (await load()).trustedEnv(place),
  };
  return { sandbox, stop: async () => await (await loading)?.stop() };
}
