// Turns the engine's events into the flat JSON events that the API's clients get.

import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Answer } from "../../../../src/core/inbox.ts";
import { textOf } from "../../../../src/core/messages.ts";
import { type Origin, placeOf } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { answerOf } from "../../core/answer.ts";
import type { About } from "../../core/channel.ts";
import { problemWith, typedIn } from "../../core/message-text.ts";
import { API_PLATFORM, kindOf, sourceOf } from "../../core/origins.ts";
import type { Log } from "../../core/session-store.ts";

export interface LiveEvent {
  type: string;
  session_id: string | null;
  agent_id: string | null;
  source: string;
  /** The source whose conversation this event belongs to. */
  conversation: string;
  /** The id of the client's message that caused this event. */
  message_id?: string;
  content: string;
  /** In seconds. */
  timestamp: number;
  [more: string]: unknown;
}

/** The session, agent and queued job that an event comes from. */
type Cause = Partial<About> & { job?: string };

export type Events = ReturnType<typeof liveEvents>;

export function liveEvents(now: () => Date) {
  const listeners = new Set<(event: LiveEvent) => void>();
  /** Whose message each session is answering. */
  const turns = new WeakMap<Log, { from: Origin; job?: string }>();
  /** The conversations in which a turn is under way. */
  const busy = new Set<string>();

  function eventOf(type: string, conversation: string, content: string, cause: Cause): LiveEvent {
    const { session: session_id = null, agent: agent_id = null, job } = cause;
    return {
      type,
      session_id,
      agent_id,
      source: agent_id ? `agent:${agent_id}` : "brine",
      conversation,
      message_id: messageIdIn(job),
      content,
      timestamp: now().getTime() / 1000,
    };
  }

  function publish(event: LiveEvent): void {
    for (const listener of listeners) listener(event);
  }

  function observe(event: AgentEvent, session: Session): void {
    const inbound =
      event.type === "message_end" && event.message.role === "user" ? event.message : undefined;
    if (inbound?.sender) {
      turns.set(session.log, { from: inbound.sender, job: inbound.job });
      busy.add(inbound.sender.conversation);
    }
    const turn = turns.get(session.log);
    if (!turn || listeners.size === 0) return;

    const source = sourceFor(turn.from);
    const emit = (type: string, content: string, more = {}) => {
      const cause = { session: session.id, agent: session.agent.id, job: turn.job };
      publish({ ...eventOf(type, source, content, cause), ...more });
    };
    if (inbound?.sender) {
      const dispatch = {
        type: "DispatchEvent",
        parent_session_id: turn.from.delegate?.parent ?? "",
      };
      const kind = kindOf(turn.from) === "person" ? {} : dispatch;
      emit("InboundEvent", typedIn(inbound), { source, retry_count: 0, ...kind });
    } else if (
      event.type === "message_update" &&
      event.assistantMessageEvent.type === "text_delta"
    ) {
      emit("DeltaEvent", event.assistantMessageEvent.delta);
    } else if (event.type === "agent_end" && turn.from.delegate) {
      const last = event.messages.at(-1);
      const error = (last?.role === "assistant" && problemWith(last)) || null;
      emit("DispatchResultEvent", last?.role === "assistant" ? answerOf(last) : "", { error });
    } else if (event.type === "tool_execution_start") {
      const about = { tool: event.toolName, tool_call_id: event.toolCallId };
      emit("ToolCallEvent", JSON.stringify(event.args), about);
    } else if (event.type === "tool_execution_end") {
      const about = { tool: event.toolName, tool_call_id: event.toolCallId, failed: event.isError };
      emit("ToolResultEvent", textOf(event.result), about);
    }
  }

  function reply(conversation: string, text: string, about?: About, job?: string): LiveEvent {
    const error = about?.failed ? text : null;
    return { ...eventOf("OutboundEvent", conversation, text, { ...about, job }), error };
  }

  /** Publishes replies on other platforms. A reply to an API client goes through the outbox. */
  async function output({ job, text, duringTurn, ...about }: Answer): Promise<string> {
    const { from } = job.data;
    if (!duringTurn) busy.delete(from.conversation);
    const event = reply(sourceFor(from), text, about);
    if (from.schedule) publish({ ...event, type: "DispatchResultEvent" });
    else if (text && placeOf(from)?.platform !== API_PLATFORM) publish(event);
    return text;
  }

  function subscribe(listener: (event: LiveEvent) => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  const isBusy = (conversation: string) => busy.has(conversation);
  return { observe, output, reply, publish, subscribe, isBusy };
}

function sourceFor(from: Origin): string {
  if (from.delegate) return `agent:${from.delegate.agent}`;
  return from.schedule ? `cron:${from.schedule.job}` : sourceOf(from);
}

/** The keys of a message's job and of its reply both begin with `platform:id`. */
function messageIdIn(key = ""): string | undefined {
  const [platform, id] = key.split(":");
  return platform === API_PLATFORM ? id : undefined;
}
