// The product's Session. Its log is a tree, and the model sees one branch of it.
import { randomUUID } from "node:crypto";
import type { Item } from "../../../src/core/context.ts";
import type { Entry, EntryData } from "../../../src/core/entries.ts";
import type { Llm, Message } from "../../../src/core/model.ts";
import { type Sender, TERMINAL } from "../../../src/core/sender.ts";
import type { Agent } from "../../../src/core/session.ts";
import { type Choices, likelyProvider, parseProvider } from "../config/config.ts";
import { audienceOf, viewOf } from "./audience.ts";
import { contextOf } from "./branch-context.ts";
import type { Contents, Log } from "./session-store.ts";

/** State derived from the log. It is updated incrementally, since a log can be very long. */
interface Index {
  byId: Map<string, Entry>;
  /** The current branch, and the messages on it. */
  path: Entry[];
  messages: Message[];
  /** The changes of model and thinking level, on any branch. */
  choices: Entry[];
  /** The latest write. The next one waits for it. */
  writing: Promise<unknown>;
}

export class StoredSession {
  readonly id: string;
  readonly agent: Agent;
  /** The folder that its tools work in. */
  readonly cwd: string;
  readonly log: Log;
  readonly #index: Index;
  readonly #now: () => Date;
  /** Whose view `context` gives. */
  #reader = TERMINAL;

  constructor(agent: Agent, cwd: string, log: Log, now: () => Date, index?: Index) {
    this.id = log.header.id;
    this.agent = agent;
    this.cwd = cwd;
    this.log = log;
    this.#now = now;
    this.#index = index ?? indexOf(log.entries);
    if (!index) this.#followLeaf();
  }

  /** The messages on the current branch. */
  get messages(): Message[] {
    return this.#index.messages;
  }

  async append(message: Message): Promise<void> {
    await this.add({ type: "message", message });
  }

  /** What the model sees of the current branch. */
  get context(): Item[] {
    return contextOf(this.view().entries);
  }

  /** The same conversation, with a context that holds only what this person may see. */
  seenBy(reader: Sender): StoredSession {
    if (audienceOf(reader) === this.audience) return this;
    const session = this.withAgent(this.agent);
    session.#reader = reader;
    return session;
  }

  /** Names the readers who get this view of it. Undefined for the owner. */
  get audience(): string | undefined {
    return audienceOf(this.#reader);
  }

  /** As much of a branch as its reader may see. */
  view(branch = this.#index.path): ReturnType<typeof viewOf> {
    return viewOf(branch, this.#reader, (leafId) => this.branch(leafId));
  }

  /** The agent's model, as changed by the user's choices. */
  get llm(): Llm {
    return this.agent.llmWith(this.choices);
  }

  /** The latest on any branch: going back in the conversation does not change the model. */
  get choices(): Choices {
    const entries = this.#index.choices;
    const change = entries.findLast((entry) => entry.type === "model_change");
    return {
      provider: change?.provider,
      model: change?.modelId,
      thinking: entries.findLast((entry) => entry.type === "thinking_level_change")?.thinkingLevel,
    };
  }

  async choose(choices: Choices): Promise<void> {
    const old = this.choices;
    const {
      provider = likelyProvider(choices.model, this.llm.wanted),
      model,
      thinking,
    } = parseProvider(choices, this.llm.routes);
    if (model && (model !== old.model || provider !== old.provider)) {
      await this.add({ type: "model_change", provider, modelId: model });
    }
    if (thinking && thinking !== old.thinking) {
      await this.add({ type: "thinking_level_change", thinkingLevel: thinking });
    }
  }

  /** The same conversation, with an agent that has been read afresh. */
  withAgent(agent: Agent, cwd = this.cwd): StoredSession {
    const session = new StoredSession(agent, cwd, this.log, this.#now, this.#index);
    session.#reader = this.#reader;
    return session;
  }

  /** The conversation as it is now. Adding to the copy throws. */
  readOnlyCopy(): StoredSession {
    return new StoredSession(this.agent, this.cwd, readOnlyLog(this.log), this.#now);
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
    const added = this.#index.writing.then(() => this.#write(data, parentId));
    this.#index.writing = added.catch(() => {});
    return added;
  }

  async #write(data: EntryData, parentId = this.leafId): Promise<Entry> {
    const entry = { ...data, id: this.#newId(), parentId, timestamp: this.#now().toISOString() };
    // Stored first: nothing acts on an entry that a crash could still take back.
    await this.log.append(entry);
    this.#index.byId.set(entry.id, entry);
    if (isChoice(entry)) this.#index.choices.push(entry);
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

export function readOnlyLog({ header, entries }: Contents): Log {
  const append = () => Promise.reject(new Error("This copy of the session is read-only."));
  return { header, entries: [...entries], append, async close() {} };
}

function indexOf(entries: Entry[]): Index {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const choices = entries.filter(isChoice);
  return { byId, path: [], messages: [], choices, writing: Promise.resolve() };
}

function isChoice({ type }: Entry): boolean {
  return type === "model_change" || type === "thinking_level_change";
}

function messagesOn(entries: Entry[]): Message[] {
  return entries.filter((entry) => entry.type === "message").map((entry) => entry.message);
}
