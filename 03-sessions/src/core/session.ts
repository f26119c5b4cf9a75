// One conversation with one agent. Its log is a tree, and the model sees one branch of it.
import { randomUUID } from "node:crypto";
import type { Agent } from "./agent.ts";
import type { Message } from "./model.ts";
import type { Entry, EntryData, Log } from "./session-store.ts";

/** What is worked out from the log. It is kept up as the log grows, since a log can be very long. */
interface Index {
  byId: Map<string, Entry>;
  /** The current branch, and the messages on it. */
  path: Entry[];
  messages: Message[];
}

export class Session {
  readonly id: string;
  readonly agent: Agent;
  /** The folder that its tools work in. */
  readonly cwd: string;
  readonly log: Log;
  readonly #index: Index;
  readonly #now: () => Date;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(agent: Agent, cwd: string, log: Log, now: () => Date) {
    this.id = log.header.id;
    this.agent = agent;
    this.cwd = cwd;
    this.log = log;
    this.#now = now;
    this.#index = indexOf(log.entries);
    this.#followLeaf();
  }

  /** The messages on the current branch. */
  get messages(): Message[] {
    return this.#index.messages;
  }

  async append(message: Message): Promise<void> {
    await this.add({ type: "message", message });
  }

  /** Where the conversation stands: the entry that was written last, or the one it went back to. */
  get leafId(): string | null {
    const last = this.log.entries.at(-1);
    return (last?.type === "branch" ? last.parentId : last?.id) ?? null;
  }

  /** The entries from a root down to a leaf. */
  branch(leafId = this.leafId): Entry[] {
    const { byId, path: current } = this.#index;
    if (leafId === current.at(-1)?.id) return [...current];

    const path: Entry[] = [];
    let entry = byId.get(leafId ?? "");
    while (entry) {
      path.push(entry);
      entry = byId.get(entry.parentId ?? "");
    }
    return path.reverse();
  }

  /** Adds an entry under the leaf, or under `parentId` to start a new branch there. */
  add(data: EntryData, parentId?: string | null): Promise<Entry> {
    // One at a time, or two entries would both take the same leaf for their parent.
    const added = this.#writing.then(() => this.#write(data, parentId));
    this.#writing = added.catch(() => {});
    return added;
  }

  async #write(data: EntryData, parentId = this.leafId): Promise<Entry> {
    const entry = { ...data, id: this.#newId(), parentId, timestamp: this.#now().toISOString() };
    // Stored first: nothing acts on an entry that a crash could still take back.
    await this.log.append(entry);
    this.#index.byId.set(entry.id, entry);
    this.#followLeaf();
    return entry;
  }

  /** Most often the leaf has only moved down by one, and there is no need to walk the tree. */
  #followLeaf(): void {
    const index = this.#index;
    const leaf = index.byId.get(this.leafId ?? "");
    if (leaf && leaf.parentId === index.path.at(-1)?.id) {
      index.path.push(leaf);
      if (leaf.type === "message") index.messages.push(leaf.message);
    } else {
      index.path = this.branch();
      index.messages = messagesOn(index.path);
    }
  }

  #newId(): string {
    const id = randomUUID().slice(0, 8);
    return this.#index.byId.has(id) ? this.#newId() : id;
  }
}

function indexOf(entries: Entry[]): Index {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  return { byId, path: [], messages: [] };
}

function messagesOn(entries: Entry[]): Message[] {
  return entries.filter((entry) => entry.type === "message").map((entry) => entry.message);
}
