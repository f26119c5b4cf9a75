// Checks of the machine, the workspace's folder, and its default files.

import { accessSync, constants, statSync } from "node:fs";
import { COMMAND } from "../../lib/name.ts";
import { findEntry } from "../../lib/paths.ts";
import { type Scaffold, surveyFolder } from "../../lib/scaffold.ts";
import { type Check, listOf } from "./checks.ts";

const OLDEST_NODE = 24;

/** These hold secrets or conversations, so other users must not read them. */
const PRIVATE = [".env", "keys.json", "config.user.yaml", "config.user.yml", ".state", ".history"];
/** These say who has the owner's rights, so other users must not write them. */
const GUARDED = ["owner.md", "config.runtime.yaml"];

export function nodeCheck(version: string): Check {
  return {
    name: "node",
    fix: `Install Node ${OLDEST_NODE} or later.`,
    run(say) {
      if (Number.parseInt(version, 10) >= OLDEST_NODE) say.ok(`Node ${version}`);
      else say.fault(`Node ${version} is too old.`);
    },
  };
}

export function workspaceCheck(workspace: string): Check {
  return {
    name: "workspace",
    fix: `Run \`${COMMAND} init\`, or name another folder with -w.`,
    run(say) {
      const stats = statSync(workspace, { throwIfNoEntry: false });
      if (!stats?.isDirectory()) return say.fault(`There is no folder ${workspace}.`);
      try {
        accessSync(workspace, constants.W_OK);
        say.ok(workspace);
      } catch {
        const fix = "Give this user write permission. Until then, chat with --no-session.";
        say.warning(`${workspace} is read-only, and a server cannot run on it.`, fix);
      }
      // Windows has no such modes.
      if (process.platform === "win32") return;

      const isOpen = (path: string, bits: number) =>
        Boolean((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & bits);
      const inside = (names: string[]) => names.flatMap((name) => findEntry(workspace, name) ?? []);
      const readable = inside(PRIVATE).filter((path) => isOpen(path, 0o077));
      const writable = [workspace, ...inside(GUARDED)].filter((path) => isOpen(path, 0o002));
      for (const path of readable) {
        say.warning(`${path} is open to other users.`, `chmod go-rwx "${path}"`);
      }
      for (const path of writable) {
        say.warning(`Any user can change ${path}.`, `chmod o-w "${path}"`);
      }
    },
  };
}

export function defaultsCheck(scaffold: Scaffold): Check {
  return {
    name: "defaults",
    fix: "Until that is done, no default file is added or upgraded.",
    run(say) {
      const files = surveyFolder(scaffold);
      const named = (...states: string[]) =>
        files.filter(({ state }) => states.includes(state)).map(({ name }) => name);
      const [due, deleted] = [named("new", "outdated"), named("deleted")];
      say.ok(`${named("current").length} as shipped, ${named("edited").length} edited`);
      if (due.length > 0) say.note(`The next start adds or upgrades ${listOf(due, "file")}`);
      if (deleted.length > 0) {
        say.note(`\`${COMMAND} init --restore\` would bring back ${listOf(deleted, "file")}`);
      }
    },
  };
}
