// A scope is one agent's memory of one person or group. Each has its own folder and index, so that
// privacy does not depend on a filter that a query might leave out.

import { hash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { Folders } from "../../config/folders.ts";
import { isMainConversation } from "../../core/origins.ts";
import { createFile } from "../../lib/atomic.ts";
import { diskCache } from "../../lib/disk-cache.ts";
import { entriesOf } from "../../lib/paths.ts";
import { readTextFile } from "../../lib/text-file.ts";

export const OWNER = "owner";
/** Folders beside the owner's notes that hold other scopes and profiles. The owner's index skips them. */
export const NOT_NOTES = ["agents", "people", "groups", "users"];

export interface Scope {
  agent: string;
  /** `owner`, `people/<id>` or `groups/<id>`. */
  who: string;
  /** True for a group's scope. */
  shared: boolean;
  /** The folder of Markdown files, which a person can read and correct. */
  folder: string;
  /** The folder of the index and the journal. */
  state: string;
}

export type Scopes = ReturnType<typeof memoryScopes>;

export function memoryScopes(folders: Folders, defaultAgent: () => string) {
  const root = folders.memories_path;
  const states = join(folders.workspace, ".state", "memory");
  /** Names the agent that owns the top folder, so that a change of default agent moves no memory. */
  const marker = join(root, ".agent");
  const cached = diskCache<string>();

  /** The agent whose memory is the top folder. */
  function topAgent(): string {
    const marked = cached(marker, (watch) => {
      watch(marker);
      return existsSync(marker) ? readTextFile(marker).trim() : "";
    });
    return (marked || defaultAgent()).toLowerCase();
  }

  const agentFolder = (agent: string) =>
    topAgent() === agent ? root : join(root, "agents", agent);

  function named(agentId: string, who: string): Scope {
    const agent = agentId.toLowerCase();
    const folder = join(agentFolder(agent), who === OWNER ? "" : who);
    const state = join(states, agent, encodeURIComponent(who));
    return { agent, who, shared: who.startsWith("groups/"), folder, state };
  }

  /** Call before writing in a scope's folder. */
  function prepare({ folder }: Scope): void {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!existsSync(marker)) createFile(marker, `${defaultAgent()}\n`);
  }

  return {
    of: (agent: string, sender: Sender) => named(sender.delegate?.agent ?? agent, whoIs(sender)),
    named,
    topAgent,
    prepare,
    trash: join(root, ".trash"),
    profileOf: ({ agent, who }: Pick<Scope, "agent" | "who">) =>
      join(agentFolder(agent), "users", `${who.replace("people/", "")}.md`),
    /** Every scope that has been used. */
    all: () =>
      entriesOf(states).flatMap((agent) =>
        entriesOf(join(states, agent)).map((who) => named(agent, decodeURIComponent(who))),
      ),
  };
}

/** Names the person or group whose memory this sender uses. */
export function whoIs(sender: Sender): string {
  if (!sender.group) return personOf(sender);
  // With `dm_scope: main`, groups share a memory as they share a session.
  if (isMainConversation((sender.delegate ?? sender).conversation)) return "groups/main";
  return `groups/${safeName(`${sender.platform}:${sender.chat}`)}`;
}

/** Uses the platform's user id, and never a display name, which anyone can take. */
export function personOf(sender: Pick<Sender, "platform" | "user" | "role">): string {
  return sender.role === "owner" ? OWNER : `people/${safeName(identityOf(sender))}`;
}

/** `platform-42`. Any unusual id gains a hash, so no two collide, even where file names ignore case. */
function safeName(id: string): string {
  const plain = id.toLowerCase().replace(/[^a-z\d-]/g, "-");
  if (/^[a-z]+:[a-z\d-]{1,40}$/.test(id)) return plain;
  return `${plain.slice(0, 40)}_${hash("sha256", id).slice(0, 16)}`;
}
