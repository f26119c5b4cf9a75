// /recall, /memory, /axioms and /dream. Each works on the sender's own scope.

import type { Command } from "../../../../src/core/command.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { App } from "../../base/app.ts";
import { columns } from "../../lib/columns.ts";
import { count } from "../../lib/text.ts";
import { bulletsIn } from "./bullet.ts";
import { journalOf } from "./journal.ts";
import { isObservation } from "./learned.ts";
import type { Learning } from "./learning.ts";
import { isStable } from "./operations.ts";
import { listed } from "./recall.ts";
import type { MemoryStore } from "./store.ts";

export function memoryCommands(
  { zones }: App,
  { scopes, learned, search, embeddings }: MemoryStore,
  learning: Learning,
): Command[] {
  const scopeOf = (session: Session, { sender }: Caller) => scopes.of(session.agent.id, sender);

  const recall: Command = {
    name: "recall",
    usage: "<words>",
    description: "Search the memory",
    readOnly: true,
    role: "user",
    async execute(args, session, caller) {
      if (!args) throw new Error("Say what to look for, as in /recall tea.");
      const asker = { session, sender: caller.sender };
      return listed(await search(scopeOf(session, caller), args, 5, asker));
    },
  };

  const memory: Command = {
    name: "memory",
    description: "Show how much has been learned, and when",
    readOnly: true,
    role: "user",
    alone: true,
    async execute(_args, session, caller) {
      const scope = scopeOf(session, caller);
      const all = learned.memories.read(scope);
      const observations = all.filter(isObservation).length;
      const { lastReflection, lastDream } = learning.progressOf(scope);
      const stable = all.filter(isStable).length;
      const when = (time: number) => (time ? zones.show(time, caller.sender) : "never");
      const rows: [string, string][] = [
        ["New turns", `${journalOf(scope).names().length}`],
        ["Observations", `${observations}`],
        ["Memories", `${all.length - observations}, of which ${stable} stable`],
        ["Last reflection", when(lastReflection)],
        ["Last dream", when(lastDream)],
      ];
      const isPrivate = caller.sender.role !== "user" && !scope.shared;
      const vectors = await (await embeddings())?.describe(scope, isPrivate);
      if (vectors) rows.push(["Embeddings", vectors]);
      if (isPrivate) rows.push(["Folder", scope.folder]);
      return columns(rows);
    },
  };

  const axioms: Command = {
    name: "axioms",
    description: "Show the stable facts that the agent is always given",
    readOnly: true,
    role: "user",
    alone: true,
    execute: async (_args, session, caller) =>
      bulletsIn(learned.validAxioms(scopeOf(session, caller))) || "There are no axioms yet.",
  };

  const dream: Command = {
    name: "dream",
    description: "Reflect, consolidate and distil now",
    alone: true,
    async execute(_args, session, caller) {
      const changes = await learning.dream(scopeOf(session, caller), caller);
      if (changes.length === 0) return "Nothing changed.";
      return `${count(changes.length, "change")}:\n${columns(changes.map(({ kind, text }) => [kind, text]))}`;
    },
  };

  return [recall, memory, axioms, dream];
}
