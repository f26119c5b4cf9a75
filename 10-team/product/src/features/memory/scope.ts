// Whose memory a turn uses. Each scope is a folder with an index of its own, so that keeping people
// apart does not depend on a filter that one query might leave out.
import { hash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { Folders } from "../../config/folders.ts";
import { createFile } from "../../lib/atomic.ts";
import { entriesOf } from "../../lib/paths.ts";
import { readTextFile } from "../../lib/text-file.ts";

export const OWNER = "owner";
/** The folders beside the owner's notes that hold what is not theirs, or is not notes. */
export const NOT_NOTES = ["agents", "people", "groups", "users"];

export interface Scope {
  agent: string;
  /** `owner`, `people/<id>` or `groups/<id>`. */
  who: string;
  /** Several people read what is said in it. */
  shared: boolean;
  /** What a person can read and correct. */
  folder: string;
  /** The index, and the turns that have not been reflected on. */
  state: string;
}

interface Options {
  folders: Folders;
  defaultAgent(): string;
}

export type Scopes = ReturnType<typeof scopes>;

export function scopes({ folders, defaultAgent }: Options) {
  const root = folders.memories_path;
  const states = join(folders.workspace, ".state", "memory");
  /** Says whose the top folder is, so that a change of default agent moves no memory. */
  const marker = join(root, ".agent");

  function whoIs(sender: Sender): string {
    if (!sender.group) return personOf(sender);
    // With `dm_scope: main`, groups share a memory as they share a session.
    if ((sender.delegate ?? sender).conversation.startsWith("main:")) return "groups/main";
    return `groups/${safeName(`${sender.platform}:${sender.chat}`)}`;
  }

  function agentFolder(agent: string): string {
    const first = (existsSync(marker) && readTextFile(marker).trim()) || defaultAgent();
    return first.toLowerCase() === agent ? root : join(root, "agents", agent);
  }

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
    prepare,
    trash: join(root, ".trash"),
    profileOf: ({ agent, who }: Pick<Scope, "agent" | "who">) =>
      join(agentFolder(agent), "users", `${who.replace("people/", "")}.md`),
    /** Those in which anything has been said. */
    all: () =>
      entriesOf(states).flatMap((agent) =>
        entriesOf(join(states, agent)).map((who) => named(agent, decodeURIComponent(who))),
      ),
  };
}

/** By the id that the platform vouches for. A name, which anyone can take, decides nothing. */
export function personOf(sender: Pick<Sender, "platform" | "user" | "role">): string {
  return sender.role === "owner" ? OWNER : `people/${safeName(identityOf(sender))}`;
}

/** `telegram-42`. Any other id gains a hash, so no two share a name, even where case is ignored. */
function safeName(id: string): string {
  const plain = id.toLowerCase().replace(/[^a-z\d-]/g, "-");
  if (/^[a-z]+:[a-z\d-]{1,40}$/.test(id)) return plain;
  return `${plain.slice(0, 40)}_${hash("sha256", id).slice(0, 16)}`;
}
