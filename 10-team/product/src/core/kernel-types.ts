// What the product adds to the kernel's types. The kernel passes these values on and never builds
// one, so it runs unchanged. A file that exports types to other projects must import this one.

import type { Entry, EntryData } from "../../../src/core/entries.ts";
import type { Message, Reply, UserMessage } from "../../../src/core/model.ts";
import type { Session } from "../../../src/core/session.ts";
import type { CompactionResult } from "../compat/pi-types.ts";
import type { Choices, ChosenLlm } from "../config/config.ts";
import type { Limits } from "../config/limits.ts";
import type { AgentSettings } from "./agent.ts";
import type { Before } from "./changes.ts";
import type { About } from "./channel.ts";
import type { Concern } from "./concern.ts";
import type { Reason } from "./faults.ts";
import type { FileUse } from "./file-use.ts";
import type { Handback } from "./handback.ts";
import type { Outside } from "./outside.ts";
import type { LimitReached } from "./spending.ts";
import type { StoredSession } from "./stored-session.ts";

export type CompactionReason = "manual" | "threshold" | "overflow";

declare module "../../../src/core/model.ts" {
  interface Llm extends ChosenLlm {}

  interface UserMessage {
    /** For mail between agents: how many mails have led to it since a person last spoke. */
    hops?: number;
    /** Set if it brings outside text into the session. */
    outside?: Outside;
    /** The chat messages that it holds and that can be edited, each by id with a hash of its text. */
    versions?: Record<string, string>;
    /** The line that was typed, such as `/explain brine`, if a command's prompt took its place. */
    command?: string;
    /** While it is queued: the W3C trace context of what sent it. A session does not keep this. */
    traceparent?: string;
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
    /** The API rejected the earlier thinking blocks, so they are never sent again. */
    thinkingReset?: boolean;
    /** The turn ended only to wait for the owner's answer to an approval request. */
    awaitsOwner?: boolean;
  }

  interface ModelRequest {
    /** Set when Brine is asking for itself, and not for the next reply in the conversation. */
    purpose?: string;
    /** What the practice model answers, for a request whose reply must be in a certain format. */
    practiceReply?(): string;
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
    /** Outside text enters the session here: the result of `call`, or a helper's report. */
    outside: { type: "outside"; call?: string } & Outside;
    branchSummary: {
      type: "branch_summary";
      fromId: string | null;
      summary: string;
      /** Set if it was made from the view of someone other than the owner. */
      audience?: string;
    };
    /** A summary of what one audience may see. Other readers skip it. */
    partialCompaction: Omit<EntryTypes["compaction"], "type"> & {
      type: "partial_compaction";
      audience: string;
    };
    /** The summary so far of a transcript that is read in pieces. `digest` identifies the transcript. */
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
    // These two enclose a round, not a turn. The names come from the protocol of Pi, another agent.
    roundStart: { type: "turn_start" };
    roundEnd: { type: "turn_end"; message: Reply; toolResults: UserMessage[] };
    messageStart: { type: "message_start"; message: Pick<Message, "role" | "content"> };
    /** What a call has produced so far. Each replaces the last, and none is stored. */
    callUpdate: Omit<Events["callStart"], "type"> & {
      type: "tool_execution_update";
      partialResult: { content: { type: "text"; text: string }[] };
    };
    compactionStart: { type: "compaction_start"; reason: CompactionReason };
    compactionEnd: {
      type: "compaction_end";
      reason: CompactionReason;
      result?: CompactionResult;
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
    /** Why the model is called: for a message, or for background work. A command has neither. */
    cause?: "message" | "learning";
    /** Called before the session is switched, forked, rewound or compacted. */
    before?: Before;
    /** For a command under a server: the id of its message, to detect a rerun after a crash. */
    messageId?: string;
    /** For a command that is answered during a turn: how far that turn has got, in words. */
    turnStatus?: string;
    /** Between rounds, adds what the sender has said since. `add` returns false to refuse one. */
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
    /** What other agents call it. A call by one of these names is taken as a call of this tool. */
    otherNames?: string[];
    /** Drops or translates the options that other agents' versions of it take. */
    adaptInput?(input: Record<string, unknown>): Record<string, unknown>;
    /** It checks on something, so the model may repeat it for longer before the turn is stopped. */
    polls?: boolean;
    /** If false, a request leaves out its definition. It can still be called. */
    isSent?(): boolean;
    /** What it does with the file in its `path` input. The guards on files then apply to it. */
    fileAccess?: FileUse["access"];
    /** Its result is stored text, never the model's own, so an address in it may be fetched. */
    returnsStoredText?: boolean;
    /** Says where its result comes from, if that is outside text. */
    outside?(input: Input, context: ToolContext): Outside | undefined;
    /** Asked while the session holds outside text. To give a reason is to ask for consent. */
    afterOutsideText?(
      input: Input,
      context: ToolContext,
    ): string | Omit<Concern, "kind"> | undefined;
    /**
     * Helps to find a turn's answer. "records": it only saves something, so text before the call is part
     * of the answer. "sends": it delivers something, so the turn may end with no text. "sends-answer": as
     * "sends", and short text before the call is left out.
     */
    effect?: "records" | "sends" | "sends-answer";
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
    /**
     * It changes nothing, or nothing with these arguments, so it is answered while a turn runs. It
     * then gets a copy of the session, which cannot be written to, and nobody to ask.
     */
    readOnly?: boolean | ((args: string) => boolean);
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
    /** The agent to use, whatever the bindings say. Chat platforms never set it. */
    agent?: string;
    /** The time zone of the device that sent it, or of its job. It applies if no zone has been set. */
    deviceZone?: string;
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
    /** The session that delegated this work, and the top-level session, in which a person is talking. */
    parent: string;
    root: string;
    /** The top-level session's agent. */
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
    /** A process took it before, and died without finishing it. */
    interrupted?: boolean;
  }

  interface Store {
    /** Changes a value atomically. It survives a crash, though perhaps not a power cut. */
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
    /** The session to answer it in, even if the conversation has moved on to another. */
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
    /** It resumes a turn whose approval request was not granted. This says why. */
    refusal?: string;
  }

  interface Answer extends About {
    /** It failed because an allowance is used up. */
    limit?: LimitReached;
    /** The turn is not over: it goes on when the owner has answered its approval request. */
    awaitsOwner?: boolean;
    /** It answers a read-only command, and the conversation's turn is still running. */
    duringTurn?: boolean;
    /** Set if the session that wrote the text holds outside text. */
    outside?: Outside;
  }
}
