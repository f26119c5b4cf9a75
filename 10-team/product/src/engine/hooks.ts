// The hooks that the product adds to the kernel's `Feature`. All are optional.

import type { AgentEvent } from "../../../src/core/events.ts";
import type { Incoming } from "../../../src/core/inbox.ts";
import type { Turn } from "../../../src/core/loop.ts";
import type { CallBlock } from "../../../src/core/model.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Tool, ToolResult } from "../../../src/core/tool.ts";
import type { Activity } from "../core/activity.ts";
import type { Platform, Services } from "../core/channel.ts";
import type {} from "../core/operations.ts";
import type { Asker, OpenFolder } from "../core/reach.ts";
import type { Routes } from "../http/routes.ts";
import type { Execute } from "./command-registry.ts";
import type { Stages } from "./pipelines.ts";
import type { Send } from "./turn.ts";

declare module "../../../src/core/feature.ts" {
  interface Feature {
    /** Where each of its hooks runs. See pipelines.ts. */
    stages?: Stages;
    /** Set if it is not part of Brine. */
    addedBy?: "extension" | "program";

    /** Tools that come later, or change. Called every turn: a change loses the prompt cache. */
    moreTools?(): Tool[];
    /** Whether a tool of this name may come later, so that a rule which names it is no mistake. */
    mayBring?(name: string): boolean;
    /** Changes the list of tools that a turn has been offered. */
    fitTools?(tools: Tool[], session: Session): Tool[];
    /** The folders that the file tools may use, besides the working folder. */
    openFolders?(asker: Asker): OpenFolder[];
    /** Sees the result of each of the model's calls, even one that was refused, and may add to it. */
    reviewResult?(result: ToolResult, call: CallBlock, turn: Omit<Turn, "model">): ToolResult;

    /** Wraps each turn. */
    wrapSend?(next: Send): Send;
    /** Wraps each slash command that runs in a session. */
    wrapCommand?(next: Execute): Execute;
    /** Sees every event, after the front end has. */
    observe?(event: AgentEvent, session: Session): void;

    /**
     * Whether it may change what a model says to a person. A chat then sees no reply as it grows.
     * The default is true if it has an `output` hook at the stage "filter" or "other".
     */
    rewritesReplies?(): boolean;

    /** Channels that need more than `defineChannel` gives. They are opened under `server`. */
    channels?: Platform[];
    /** Adds its routes to the HTTP API, under `server`. */
    routes?: Routes;
    /** Called when the HTTP API starts to listen. `link` may hold the token, so never log it. */
    apiListening?(link: string, services: Services): void;

    /** Called once, when every feature has been added. */
    started?(): Promise<void>;
    /** Starts slow work early, when a front end knows that a turn is likely. */
    warmUp?(): unknown;
    /** Each turn waits for this before its tools are chosen. */
    ready?(signal: AbortSignal): Promise<void>;
    /** What it has under way outside any turn, for /running to list and /stop to end. */
    running?(): Promise<Activity[]>;
    /** What a conversation waits for between turns, such as "waiting for approval". */
    whyWaiting?(conversation: string): Promise<string | undefined>;
    /** Called before a helper's queued job runs. Returns true if it has put the job back to wait. */
    pauseJob?(job: Job<Incoming>): Promise<boolean>;
    /** Why work for this sender is no longer wanted, such as "The job was deleted." */
    whyCancelled?(from: Origin): string | undefined;
    /** Ends whatever is still running, as the program ends. */
    stop?(): Promise<void>;
  }
}
