// The `sandbox` setting. The sandbox itself loads with the first command that needs it.

import { join } from "node:path";
import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineFeature } from "../../base/definition.ts";
import type { Sandbox } from "../../base/shell/sandbox.ts";
import { Reach } from "../../core/reach.ts";
import { NEEDS_RESTART } from "../../lib/settings.ts";
import type { Enclosure } from "./enclosure.ts";

const host = z
  .string()
  .regex(/^((\*\.)?[\w.-]+|\[[\da-f:]+\])(:\d{1,5})?$/i, {
    error: "must be a host, such as example.com, *.example.com or localhost:8080",
  })
  .refine((text) => URL.canParse(`http://${text}`), { error: "must be a valid host and port" });

const sandboxSettings = {
  sandbox: z
    .union([z.boolean(), z.object({ allow_hosts: z.array(host).default([]) })], {
      error: "must be true, false, or allow_hosts with a list of hosts",
    })
    .default(false)
    .meta(NEEDS_RESTART),
};

type Setting = z.infer<typeof sandboxSettings.sandbox>;

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: sandboxSettings,
  start: ({ config, reach }) => sandboxing(config.sandbox, reach),
  async doctor({ config, options, env }) {
    const { sandboxCheck } = await import("./doctor.ts");
    return [
      sandboxCheck(sandboxing(config.sandbox, new Reach(options.workspace, [], () => [])), env),
    ];
  },
});

function sandboxing(setting: Setting, reach: Reach): Feature {
  if (!setting) return {};
  const hosts = setting === true ? [] : setting.allow_hosts;
  const network = hosts.length > 0 ? `only HTTP(S) to ${hosts.join(", ")}` : "no network";
  let loading: Promise<Enclosure> | undefined;
  const sandbox: Sandbox = {
    description:
      " It is sandboxed: it can write only in the working folder and in $TMPDIR (new for each " +
      `call), cannot read secrets or change git's config and hooks, and has ${network}.`,
    async enclose(start, place) {
      loading ??= import("./enclosure.ts").then(({ Enclosure }) => new Enclosure(hosts, reach));
      return await (await loading).enclose(start, place);
    },
  };
  return { sandbox, stop: async () => await (await loading)?.stop() };
}
