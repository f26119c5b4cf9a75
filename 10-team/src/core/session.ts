// One conversation with one agent. Its log is a tree, and the model sees one branch of it.
import { randomUUID } from "node:crypto";
import type { Agent } from "./agent.ts";
import { type Choices, type Llm, likelyProvider, parseProvider } from "./config.ts";
import { contextOf, type Item } from "./context.ts";
import type { Message } from "./model.ts";
import type { Entry, EntryData, Log } from "./session-store.ts";

export class Session {
  readonly id: string;
  readonly agent: Agent;
  /** The folder that its tools work in. */
  readonly cwd: string;
  readonly log: Log;
  /** The messages on the current branch. */
  messages: Message[];
  readonly #byId: Map<string, Entry>;
  readonly #now: () => Date;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(agent: Agent, cwd: string, log: Log, now: () => Date) {
    this.id = log.header.id;
    this.agent = agent;
    this.cwd = cwd;
    this.log = log;
    this.#now = now;
    this.#byId = new Map(log.entries.map((entry) => [entry.id, entry]));
    this.messages = messagesOn(this.branch());
  }

  async append(message: Message): Promise<void> {
    await this.add({ type: "message", message });
  }

  /** What the model sees of the current branch. */
  get context(): Item[] {
    return contextOf(this.branch());
  }

  /** The agent's model, as changed by the user's choices. */
  get llm(): Llm {
    return this.agent.llmWith(this.choices);
  }

  /** The latest on any branch: to go back in the conversation is not to change model. */
  get choices(): Choices {
    const { entries } = this.log;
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
    } = parseProvider(choices);
    if (model && (model !== old.model || provider !== old.provider)) {
      await this.add({ type: "model_change", provider, modelId: model });
    }
    if (thinking && thinking !== old.thinking) {
      await this.add({ type: "thinking_level_change", thinkingLevel: thinking });
    }
  }

  /** The same conversation, with an agent that has been read afresh. */
  withAgent(agent: Agent, cwd = this.cwd): Session {
    return new Session(agent, cwd, this.log, this.#now);
  }

  /** Where the conversation stands: the entry that was written last, or the one it went back to. */
  get leafId(): string | null {
    const last = this.log.entries.at(-1);
    return (last?.type === "branch" ? last.parentId : last?.id) ?? null;
  }

  /** The entries from a root down to a leaf. */
  branch(leafId = this.leafId): Entry[] {
    const path: Entry[] = [];
    let entry = this.#byId.get(leafId ?? "");
    while (entry) {
      path.push(entry);
      entry = this.#byId.get(entry.parentId ?? "");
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
    const branching = parentId !== this.leafId;
    const entry = { ...data, id: this.#newId(), parentId, timestamp: this.#now().toISOString() };
    // Stored first: nothing acts on an entry that a crash could still take back.
    await this.log.append(entry);
    this.#byId.set(entry.id, entry);
    if (branching) this.messages = messagesOn(this.branch());
    else this.messages.push(...messagesOn([entry]));
    return entry;
  }

  #newId(): string {
    const id = randomUUID().slice(0, 8);
    return this.#byId.has(id) ? this.#newId() : id;
  }
}

function messagesOn(entries: Entry[]): Message[] {
  return entries.flatMap((entry) => (entry.type === "message" ? entry.message : []));
}
