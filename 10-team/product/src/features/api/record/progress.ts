// Follows a turn's events, and reports what it is doing and the reply so far.
import { randomUUID } from "node:crypto";
import type { AgentEvent } from "../../../../../src/core/events.ts";
import type { Session } from "../../../../../src/core/session.ts";
import type { App } from "../../../base/app.ts";
import { redact, startOfPartialSecret } from "../../../lib/secrets.ts";
import { excerpt } from "../../../lib/text.ts";
import { type Call, stepOf } from "../../../server/progress/steps.ts";
import { isMessage } from "./entries.ts";
import { difference, type Live, REPORT_MS } from "./live.ts";

/** The pieces of a reply that come within this time are reported together. */
const GATHER_MS = 40;
const WAITING = "Waiting for the model";
/** An error ends with what the person can do, which Brine is now doing for them. */
const ADVICE_TO_RETRY = / (Wait a little, then try again\.|Try again, or check .*)$/;

type Retry = Extract<AgentEvent, { type: "auto_retry_start" }>;

export function turnProgress({ engine, secretsOf, now }: App, live: Live, source: string) {
  const run = randomUUID();
  const since = now().toISOString();
  const calls = new Map<string, Call>();
  let activity = "Starting";
  let draft: { text: string; after?: string; isHidden?: boolean } = { text: "" };
  let secrets = secretsOf();
  let reported = "";
  let gathering: NodeJS.Timeout | undefined;
  const heartbeat = setInterval(() => report(""), REPORT_MS).unref();

  function observe(event: AgentEvent, session: Session | undefined): void {
    if (event.type === "turn_start" || event.type === "compaction_end") {
      activity = WAITING;
      secrets = secretsOf(session);
      const after = session?.branch().findLast(isMessage)?.id;
      // A feature that changes replies, as to censor them, has not seen the model's words yet.
      draft = { text: "", after, isHidden: engine.hooks().rewritesReplies() };
    } else if (event.type === "compaction_start") {
      activity = "Summarising the earlier conversation";
    } else if (event.type === "auto_retry_start") {
      activity = retrying(event, secrets);
      // A retry streams only what differs from the failed attempt, so the two do not join up.
      draft.isHidden ||= draft.text !== "";
    } else if (event.type === "message_update") {
      const { type, delta } = event.assistantMessageEvent;
      activity = type === "text_delta" ? "Writing" : "Thinking";
      if (type === "text_delta") draft.text += delta;
    } else if (event.type === "tool_execution_start") {
      calls.set(event.toolCallId, event);
    } else if (event.type === "tool_execution_end") {
      calls.delete(event.toolCallId);
    }
    gathering ??= setTimeout(() => report(reported), GATHER_MS);
  }

  /** `known` is what the gateway is taken to have. */
  function report(known: string): void {
    clearTimeout(gathering);
    gathering = undefined;
    const masked = draft.isHidden ? "" : redact(draft.text, secrets);
    reported = masked.slice(0, startOfPartialSecret(masked, secrets));
    const { keep, text } = difference(known, reported);
    const step = stepOf([...calls.values()], engine.hooks().tools()) ?? activity;
    live.tell({ source, turn: { run, since, step, keep, draft: text, after: draft.after } });
  }

  function end(): void {
    clearTimeout(gathering);
    clearInterval(heartbeat);
    live.tell({ source, ended: run });
  }

  report("");
  return { observe, end };
}

function retrying({ attempt, errorMessage, model }: Retry, secrets: string[]): string {
  const again = model ? `Trying ${model}` : "Trying again";
  const cause = excerpt(redact(errorMessage, secrets).replace(ADVICE_TO_RETRY, ""), 200);
  return `${again} (attempt ${attempt + 1}). The last call failed: ${cause}`;
}
