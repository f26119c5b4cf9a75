// Sessions and queues in Postgres, so that several machines can share the work. Little of it is
// loaded until `storage.url` is set.

import { join } from "node:path";
import { defineFeature } from "../../base/definition.ts";
import { notInBackup, storageCommand } from "./cli.ts";
import { storageSettings } from "./settings.ts";

declare module "../../cli/arguments.ts" {
  interface Options {
    role?: "gateway" | "worker";
  }
}

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: storageSettings,
  secrets:
    ({ config }) =>
    () => ({ secret: config.storage.url }),
  cli: storageCommand,
  backup: async (options, terminal) => ({ note: notInBackup(options, terminal) }),

  async doctor({ config: { storage }, options }) {
    if (!storage.url) return [];
    return (await import("./doctor.ts")).postgresChecks(storage.url, options.workspace);
  },

  async storage({ storage: { url, turns_per_worker } }, usual) {
    if (!url && usual.options.role) {
      throw new Error("--role needs a database to share. Set storage.url in config.user.yaml.");
    }
    if (!url) return undefined;
    const { openShared } = await import("./open.ts");
    return await openShared({ url, turns_per_worker }, usual);
  },
});
