// Checks the workspace's extensions, by loading them as a start would.

import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { type Check, listOf } from "../../cli/doctor/checks.ts";
import type { Subject } from "../../cli/doctor/subject.ts";
import { NAME } from "../../lib/name.ts";
import { realPath } from "../../lib/real-path.ts";
import { secretsIn } from "../../lib/secrets.ts";
import { entryFiles } from "./find.ts";
import type { Front } from "./front.ts";

export function extensionsCheck({ options, env, config, reading, toolNames }: Subject): Check {
  const folder = join(options.workspace, "extensions");
  return {
    name: "extensions",
    fix: "Fix that file, or move it out of extensions/. See docs/extensions.md.",
    async run(say) {
      const skip = (path: string, problem: string) => say.fault(`${path}: ${problem}`);
      const files = existsSync(folder) ? entryFiles([folder], skip) : [];
      if (files.length === 0) return;
      const front: Front = {
        mode: "print",
        cwd: options.cwd,
        env,
        warn: reading(say).warn,
        secrets: () => secretsIn([env, config]),
        notify: say.note,
        ui: () => undefined,
        hasInbox: () => false,
        getEditorText: () => "",
        setEditorText() {},
        emit() {},
      };
      function noApp(): never {
        throw new Error(`That cannot be done until ${NAME} has started.`);
      }
      const { createRuntime } = await import("./runtime.ts");
      const loaded = createRuntime(front, noApp, false);
      const failed = await loaded.load(files);
      toolNames.push(...loaded.toolNames());
      const working = files.filter((file) => !failed.includes(file));
      const names = working.map((file) => relative(realPath(folder), file));
      say.ok(listOf(names, "extension"));
    },
  };
}
