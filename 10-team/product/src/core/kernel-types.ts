// What the product adds to the kernel's types. The kernel passes these values on and never builds
// one, so it runs unchanged. A file that exports types to other projects must import this one.

import type { Entry, EntryData } from "../../../src/core/entries.ts";
import type { Message, Reply, UserMessage } from "../../../src/core/model.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Choices, ChosenLlm } from "../config/config.ts";
import type { Limits } from "../config/limits.ts";
import type { AgentSettings } from "./agent.ts";
import type { Before } from "./changes.ts";
import type { About } from "./channel.ts";
import type { Concern } from "./concern.ts";
import type { Reason } from "./faults.ts";
import type { Handback } from "./handback.ts";
import type { Outside } from "./outside.ts";
import type { LimitReached } from "./spending.ts";
import type { StoredSession } from "./stored-session.ts";

export type Purpose = "summary" | "reflection" | "consolidation" | "distillation";
export type CompactionReason = "manual" | "threshold" | "overflow";

interface Compacted {
  summary: string;
  firstKeptEntryId: string;
  tokensBefore: number;
  estimatedTokensAfter: number;
}

declare module "../../../src/core/model.ts" {
  interface Llm extends ChosenLlm {}

  interface UserMessage {
    /** For mail between agents: how many letters have led to it since a person last spoke. */
    hops?: number;
    /** Set if it brings outside text into the session. */
    outside?: Outside;
    /** The chat messages that it holds and that can be edited, each by id with a hash of its text. */
    versions?: Record<string, string>;
  }

  interface Reply {
    /** The call was not made, because an allowance is used up. */
    limit?: LimitReached;
    /** On a turn's last reply: the parts of the answer that the model gave before its calls. */
    earlierText?: string;
    /** A hash of the request that its thinking was signed against. */
    prefix?: string;
    /** What its server attached to it, and wants back in later requests. */
    handback?: Handback;
    /** The API refused the thinking that came before this, so that is never sent again. */
    thinkingReset?: boolean;
    /** The turn ended only to wait for the owner's answer to an approval request. */
    awaitsOwner?: boolean;
  }

  interface ModelRequest {
    /** Set when Brine is asking for itself, and not for the next reply in the conversation. */
    purpose?: Purpose;
  }

  interface Delta {
    contentIndex: number;
  }

  interface Stream {
    /** If given, a provider wraps its own `fetch` in this, which can see or change each request. */
    wrapFetch?(send: typeof fetch): typeof fetch;
  }
}

declare module "../../../src/core/session.ts" {
  interface Agent extends AgentSettings {}
  interface Session extends StoredSession {
    branch(leafId?: string | null): Entry[];
    add(data: EntryData, parentId?: string | null): Promise<Entry>;
  }
}

declare module "../../../src/core/entries.ts" {
  interface Header {
    /** The session that this one was forked from, or was given its task by. */
    parentSession?: string;
  }

  interface EntryTypes {
    modelChange: { type: "model_change"; provider?: Choices["provider"]; modelId: string };
    thinkingLevelChange: { type: "thinking_level_change"; thinkingLevel: Choices["thinking"] };
    /** The tool results in these entries are cut to their first `keep` characters. */
    trim: { type: "trim"; entryIds: string[]; keep: number };
    /** The session takes in outside text here: the result of `call`, or a helper's report. */
    outside: { type: "outside"; call?: string } & Outside;
    branchSummary: {
      type: "branch_summary";
      fromId: string | null;
      summary: string;
      /** Set if it was made from the view of someone other than the owner. */
      audience?: string;
    };
    /** A summary of what one audience may see. Other readers pass over it. */
    partialCompaction: Omit<EntryTypes["compaction"], "type"> & {
      type: "partial_compaction";
      audience: string;
    };
    /** The summary so far of a transcript that is read in pieces. `digest` says of which. */
    summaryPiece: {
      type: "summary_piece";
      summary: string;
      line: number;
      offset: number;
      digest: string;
    };
    /** An automatic summary failed here. */
    summaryFailure: { type: "summary_failure" };
    sessionInfo: { type: "session_info"; name: string };
    label: { type: "label"; targetId: string; label?: string };
    /** The conversation went back to this entry's parent, leaving `fromId` behind. */
    branch: { type: "branch"; fromId: string | null };
  }
}

declare module "../../../src/core/events.ts" {
  interface Events {
    agentStart: { type: "agent_start" };
    agentEnd: { type: "agent_end"; messages: Message[] };
    // These two enclose a round, not a turn. They are named as in the protocol of Pi, another agent.
    roundStart: { type: "turn_start" };
    roundEnd: { type: "turn_end"; message: Reply; toolResults: UserMessage[] };
    messageStart: { type: "message_start"; message: Pick<Message, "role" | "content"> };
    compactionStart: { type: "compaction_start"; reason: CompactionReason };
    compactionEnd: {
      type: "compaction_end";
      reason: CompactionReason;
      result?: Compacted;
      aborted: boolean;
      errorMessage?: string;
    };
    retryStart: {
      type: "auto_retry_start";
      attempt: number;
      maxAttempts: number;
      delayMs: number;
      errorMessage: string;
      reason: Reason;
      /** What the next attempt uses, where that has changed. */
      model?: string;
      profile?: string;
    };
    retryEnd: { type: "auto_retry_end"; success: boolean; attempt: number; finalError?: string };
  }
}

declare module "../../../src/core/loop.ts" {
  interface Caller {
    /** Why the model is called: for a message, or to learn unasked. A command has neither. */
    cause?: "message" | "learning";
    /** Is asked before the session is left, forked, taken back or compacted. */
    before?: Before;
    /** For a command under a server: the id of its message, which a crash may have run again. */
    messageId?: string;
    /** Between rounds, adds what the sender has said since. `add` gives false for one it refuses. */
    steer?(add: (message: UserMessage) => Promise<boolean>): Promise<void>;
    /** Whether `steer` has an edit or a late part, which the model must see before it acts. */
    isOutdated?(): Promise<boolean>;
  }

  interface Turn {
    system: string;
    limits: Limits;
  }
}

declare module "../../../src/core/tool.ts" {
  interface Tool<Input> {
    /** A name that stands for it and others like it, in permissions and in lists of tools. */
    group?: string;
    /** Whether a call may change files other than through `write` and `edit`. Default: `asks`. */
    changesFiles?(input: Input): boolean | Promise<boolean>;
    /** If false, a request leaves out its definition. It can still be called. */
    isSent?(): boolean;
    /** Says where its result comes from, if that is outside text. */
    outside?(input: Input, context: ToolContext): Outside | undefined;
    /** Asked while the session holds outside text. To give a reason is to ask for consent. */
    afterOutsideText?(
      input: Input,
      context: ToolContext,
    ): string | Omit<Concern, "kind"> | undefined;
  }

  interface ToolResult {
    /** For the person. The model is not sent this. */
    details?: { diff?: unknown };
  }

  interface ToolCall {
    id: string;
    /** The owner has said yes to this very call. */
    approved?: boolean;
    /** Why this call needs consent, even if its tool does not always ask. */
    concern?: Concern;
  }

  interface Ui {
    /** Like `select`, for a list so long that the person may want to search it. */
    pick(question: string, options: string[]): Promise<number | undefined>;
    /** A line of text, or undefined if the person gave none. */
    input(
      question: string,
      signal?: AbortSignal,
      placeholder?: string,
    ): Promise<string | undefined>;
    /** For a front end that has a dialog of its own for yes or no. */
    confirm?(title: string, message: string, signal?: AbortSignal): Promise<boolean>;
  }
}

declare module "../../../src/core/command.ts" {
  interface Command {
    /** What may follow the name, such as `[id]`. */
    usage?: string;
    /** In a chat app it runs at once, and does not wait behind a turn. It must not use the session. */
    urgent?: boolean;
    /** The arguments that Tab can complete to. */
    complete?(session: Session): string[];
  }

  interface Outcome {
    /** Send this to the model, in place of the line that was typed. A list is several blocks. */
    prompt?: string | string[];
    /** Offer this as the next message, to be edited. */
    draft?: string;
    exit?: boolean;
  }
}

declare module "../../../src/core/sender.ts" {
  interface Place {
    thread?: string;
  }

  interface Origin {
    /** It asks for this agent, whatever the bindings say. Only the API can. */
    agent?: string;
  }

  interface Schedule {
    /** Each run has a session of its own, with this agent. */
    run: string;
    agent: string;
    /** What the job's file held when the run was queued, as a hash. */
    version: string;
    /** Tells this job from one that had its id before, and was deleted. */
    generation?: string;
  }

  interface Delegate {
    /** The session that handed this on, and the one at the top, in which a person is talking. */
    parent: string;
    root: string;
    /** The agent at the top, whose memory is used. */
    agent: string;
    cwd: string;
    /** The only tools that it may have. Undefined means all. */
    tools?: string[];
  }

  interface Member {
    team: string;
    persona: string;
    choices: Choices;
  }
}

declare module "../../../src/core/queue.ts" {
  interface Job<Data> {
    /** It was taken before, by a process that did not live to finish it. */
    interrupted?: boolean;
  }

  interface Store {
    /** Changes a value atomically. It outlives a crash, though perhaps not a power cut. */
    update<Value>(key: string, change: (old?: Value) => Value): Promise<Value>;
  }

  interface Queue<Data> {
    /** Removes a job, unless it has been taken. */
    drop(job: Job<Data>): Promise<void>;
    /** Every job in a lane, oldest first, including one that has been taken. */
    unfinished(lane: string): Promise<Job<Data>[]>;
  }
}

declare module "../../../src/core/inbox.ts" {
  interface Incoming {
    /** It is for this session, even if the conversation has moved on to another. */
    session?: string;
    /** It waits for a turn of its own, and does not steer the one under way. */
    followUp?: boolean;
    /** It belongs to its sender's last message, so a turn that is under way must not end without it. */
    isLate?: boolean;
    /** It is an edit of the message with this id, and starts no turn. */
    edit?: string;
    /** It is a teammate's, and waits for the person to allow more model calls. */
    paused?: boolean;
    /** Its turn was stopped, and must not start again. */
    stopped?: boolean;
    /** How often the server has died while answering it. */
    crashes?: number;
    /** It wakes a turn whose approval request ended with no yes. This says how it ended. */
    refusal?: string;
  }

  interface Answer extends About {
    /** It failed because an allowance is used up. */
    limit?: LimitReached;
    /** The turn is not over: it goes on when the owner has answered its approval request. */
    awaitsOwner?: boolean;
    /** Set if the session that wrote the text holds outside text. */
    outside?: Outside;
  }
}
