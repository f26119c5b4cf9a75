// The hooks of `Feature` that a part of the base calls. Those that the engine calls are in engine/.

import type { Inbox } from "../../../src/core/inbox.ts";
import type { Store } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { ToolCall, ToolContext } from "../../../src/core/tool.ts";
import type { Offer } from "../core/consent.ts";
import type { Converter } from "../core/converter.ts";
import type { Send } from "../engine/turn.ts";
import type { Replacement } from "./files/save.ts";
import type { Sandbox } from "./shell/sandbox.ts";

declare module "../../../src/core/feature.ts" {
  interface Feature {
    /** Sees each change that `write` or `edit` is about to make. */
    beforeSave?(replacement: Replacement, context: ToolContext): Promise<void>;
    /** Reads files that are not text, and scales photos. */
    converter?: Converter;
    /** Confines shell commands. */
    sandbox?: Sandbox;
    /** Saves a call that needs consent when nobody is there to ask, and throws to tell the model. */
    deferCall?(call: ToolCall, context: ToolContext, offer: Offer): Promise<void>;
    /** For how many milliseconds it may keep a turn waiting. A session must be kept for that long. */
    longestPause?(): number;
    /** The present version of a scheduled job, to which a saved permission is tied. */
    versionOfJob?(id: string): string | undefined;
    /** Called when /stop ends a helper, so that no later message wakes it. */
    dismiss?(helper: Origin): Promise<void>;
    /** Outside `server`: an inbox and a store to use in place of those in memory. */
    localQueues?: { inbox: Inbox; state: Pick<Store, "update"> };
    /** For a script: wraps a turn so that it returns only when the work that it started is done. */
    untilDone?(send: Send): Send;
  }
}
