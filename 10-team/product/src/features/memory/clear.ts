// /reset and /clean. They ask first, and only ever move things to the trash.

import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Command } from "../../../../src/core/command.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { entriesOf } from "../../lib/paths.ts";
import { dayOf } from "../../lib/text.ts";
import { journalOf } from "./journal.ts";
import type { Learning } from "./learning.ts";
import { NOT_NOTES, OWNER, personOf, type Scope } from "./scope.ts";
import type { MemoryStore } from "./store.ts";

export function clearCommands(
  { now, zones }: App,
  { scopes, files, learned }: MemoryStore,
  learning: Learning,
): Command[] {
  /** Includes the journal, or the next reflection would learn it all again. */
  const learnedIn = (scope: Scope) => [
    learned.memories.fileOf(scope),
    learned.axioms.fileOf(scope),
    journalOf(scope).folder,
  ];

  function allIn(scope: Scope): string[] {
    const isOthers = (name: string) =>
      scope.who === OWNER && (name.startsWith(".") || NOT_NOTES.includes(name.toLowerCase()));
    const own = entriesOf(scope.folder).filter((name) => !isOthers(name));
    const profile = scope.shared ? [] : [scopes.profileOf(scope)];
    return [...own.map((name) => join(scope.folder, name)), ...profile, journalOf(scope).folder];
  }

  function scopeNamed(agent: string, sender: Sender, identity?: string): Scope {
    if (!identity) return scopes.of(agent, sender);
    if (sender.role !== "owner")
      throw new Error("Only the owner can clear another person's memory.");
    const [platform = "", user = ""] = identity.split(/:(.*)/);
    return scopes.named(agent, personOf({ platform, user, role: "user" }));
  }

  function moveToTrash(scope: Scope, paths: string[]): string {
    mkdirSync(scopes.trash, { recursive: true, mode: 0o700 });
    const day = dayOf(now(), zones.workspace());
    const folder = mkdtempSync(join(scopes.trash, `${day}-${scope.agent}-${basename(scope.who)}-`));
    // Copy and then remove, since a rename fails if the journal is on another disk.
    for (const [index, path] of paths.entries()) {
      const copy = join(folder, basename(path));
      cpSync(path, existsSync(copy) ? `${copy}-${index}` : copy, { recursive: true });
    }
    for (const path of paths) rmSync(path, { recursive: true });
    // The index holds a copy of the text.
    files.close();
    for (const name of entriesOf(scope.state).filter((name) => name.startsWith("index."))) {
      rmSync(join(scope.state, name), { force: true });
    }
    return folder;
  }

  function clearing(name: string, what: string, pathsIn: (scope: Scope) => string[]): Command {
    return {
      name,
      usage: "[platform:id]",
      description: `Move ${what} to the trash`,
      async execute(args, session, { sender, ui, signal }) {
        const [whole, identity, confirmed] = /^(\w+:\S+)?\s*(confirm)?$/i.exec(args) ?? [];
        if (whole === undefined) throw new Error(`Write /${name}, or /${name} platform:123.`);
        const scope = scopeNamed(session.agent.id, sender, identity);
        const found = () => pathsIn(scope).filter((path) => existsSync(path));
        if (found().length === 0) return "There is nothing to clear.";

        const whose = identity ?? (scope.shared ? "this chat" : "you");
        const question = `Move ${what} to the trash, for ${session.agent.name} and ${whose}?`;
        const again = [`/${name}`, identity, "confirm"].filter(Boolean).join(" ");
        if (!confirmed && !ui) return `${question} To do it, send ${again}`;
        if (!confirmed && (await ui?.select(question, ["no", "yes"], signal)) !== 1) return "Kept.";

        const move = async () => moveToTrash(scope, found());
        const folder = await learning.withLock(scope, () => files.withLock(move));
        const where = scope.shared ? basename(folder) : folder;
        return `Moved to ${where}. Saved chats, this one included, still hold what was said in them, and can be searched. /clear starts a new one.`;
      },
    };
  }

  return [
    clearing("reset", "what was learned", learnedIn),
    clearing("clean", "notes, profile and all that was learned", allIn),
  ];
}
