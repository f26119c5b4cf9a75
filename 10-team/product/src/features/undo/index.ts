// /undo, /redo and /diff: what a turn changed in the working folder can be put back.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Sender } from "../../../../src/core/sender.ts";
import { placeOf } from "../../../../src/core/sender.ts";
import { defineFeature } from "../../base/definition.ts";
import { fileLock } from "../../base/files/lock.ts";
import type { Rules } from "../../base/search/gitignore.ts";
import type { Limits } from "../../config/limits.ts";
import { kindOf } from "../../core/origins.ts";
import { post } from "../../core/outbox.ts";
import { live } from "../../lib/live.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { undo } from "./record.ts";
import type { IgnoreRules } from "./scan.ts";
import { undoSettings } from "./settings.ts";

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: undoSettings,
  start({
    options,
    workspace,
    config,
    engine,
    terminal,
    reach,
    limits,
    outbox,
    sessionStore,
    secretsOf,
    now,
  }) {
    const isSaved = options.session !== false;
    const worktrees = () => realPath(join(workspace, ".worktrees"));

    async function tell(text: string, sender: Sender): Promise<void> {
      const to = options.command === "server" && placeOf(sender);
      if (to) await post(outbox, to, { text });
      else terminal.screen.note(text, "warning");
    }

    return undo({
      settings: live(() => config.undo),
      env: terminal.host.env,
      inTurn: fileLock(workspace),
      now,
      secretsOf,
      tell,
      folder: isSaved ? join(workspace, ".state", "undo") : undefined,
      isCommand: async ({ tool, input }) =>
        engine.isAdded(tool.name) || ((await tool.changesFiles?.(input)) ?? tool.asks ?? false),
      // A teammate's worktree is on a branch of its own. After an unsaved `-p`, nobody could undo.
      isRecorded: ({ sender, session }) =>
        !(kindOf(sender) === "teammate" && isInside(worktrees(), realPath(session.cwd))) &&
        (isSaved || !options.print),
      hiding() {
        const [isPrivate, trees] = [reach.hiding(), worktrees()];
        return (path) => path === trees || isPrivate(path);
      },
      ignoreRules: (folder, signal) => ignoreRules(folder, signal, limits),
      entriesOf: async (id) =>
        (await sessionStore.has(id)) ? (await sessionStore.read(id)).entries : [],
    });
  },
});

/** Undo ignores what the search tools do. */
async function ignoreRules(top: string, signal: AbortSignal, limits: Limits) {
  const { descend, Gitignore } = await import("../../base/search/gitignore.ts");
  const { Pace } = await import("../../base/search/pace.ts");
  const pace = new Pace(signal, Number.POSITIVE_INFINITY);
  const gitignore = new Gitignore(pace, limits.file_bytes, () => {});

  async function rulesIn(folder: string, inherited: Rules): Promise<IgnoreRules> {
    const isRepository = existsSync(join(folder, ".git"));
    const rules = await gitignore.adding(folder, isRepository ? [] : inherited);
    return {
      ignores: (name, isFolder) => gitignore.ignores(rules, name, isFolder),
      within: (name) => rulesIn(join(folder, name), descend(rules, name)),
    };
  }
  return await rulesIn(top, await gitignore.above(top, top));
}
