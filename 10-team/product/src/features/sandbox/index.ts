// Confines shell commands, if the config asks for it. The sandbox loads with the first command.

import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineFeature } from "../../base/definition.ts";
import type { Sandbox } from "../../base/shell/sandbox.ts";
import { Reach } from "../../core/reach.ts";
import { resolvePath } from "../../lib/paths.ts";
import type { Enclosure } from "./enclosure.ts";
import { type Setting, sandboxSetting } from "./settings.ts";

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: { sandbox: sandboxSetting },
  start: ({ config, reach, workspace }) => sandboxing(config.sandbox, reach, workspace),
  async doctor({ config, options, env }) {
    const { sandboxCheck } = await import("./doctor.ts");
    const reach = new Reach(options.workspace, [], () => []);
    return [sandboxCheck(sandboxing(config.sandbox, reach, options.workspace), env)];
  },
});

function sandboxing(setting: Setting, reach: Reach, workspace: string): Feature {
  if (!setting) return {};
  const hosts = setting === true ? [] : setting.allow_hosts;
  const listed = setting === true ? undefined : setting.only_read;
  const onlyRead = listed?.map((path) => resolvePath(workspace, path));
  const network = hosts.length > 0 ? `only HTTP(S) to ${hosts.join(", ")}` : "no network";
  let loading: Promise<Enclosure> | undefined;
  const sandbox: Sandbox = {
    description:
      " It is sandboxed: it can write only in the working folder and in $TMPDIR (new for each " +
      `call), cannot read secrets or change git's config and hooks, and has ${network}.`,
    async enclose(start, place) {
      loading ??= import("./enclosure.ts").then(
        ({ Enclosure }) => new Enclosure(hosts, reach, onlyRead),
      );
      return await (await loading).enclose(start, place);
    },
  };
  return { sandbox, stop: async () => await (await loading)?.stop() };
}
