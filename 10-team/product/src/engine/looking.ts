// Read-only commands during a turn. They join the inbox like any message, and whoever runs the turn
// answers them from there. One that is missed is answered in its usual place, after the turn.

import { parseCommand } from "../../../src/core/command.ts";
import type { AgentEvent } from "../../../src/core/events.ts";
import type { Incoming } from "../../../src/core/inbox.ts";
import type { Job } from "../../../src/core/queue.ts";
import { typedIn } from "../core/message-text.ts";
import { kindOf } from "../core/origins.ts";
import { speakerKey } from "../core/steering.ts";
import type { Commands } from "./command-registry.ts";

/**
 * The read-only commands among a lane's waiting jobs that may be answered now. None overtakes a
 * change that its own sender has asked for, so /clear and then /session shows the new session.
 */
export function dueLooks(waiting: Job<Incoming>[], commands: Commands, agent?: string) {
  const changing = new Set<string>();
  const due: Job<Incoming>[] = [];
  for (const job of waiting) {
    const { from, message } = job.data;
    if (kindOf(from) !== "person") continue;
    const typed = parseCommand(typedIn(message));
    const command = typed && commands.find(typed.name);
    const { readOnly } = command ?? {};
    const onlyLooks = typeof readOnly === "function" ? readOnly(typed?.args ?? "") : readOnly;
    // Naming another agent starts a new session.
    const changesAgent = from.agent !== undefined && from.agent !== agent;
    if (changesAgent || (command && !onlyLooks)) changing.add(speakerKey(from));
    else if (onlyLooks && !changing.has(speakerKey(from))) due.push(job);
  }
  return due;
}

export type TurnClock = ReturnType<typeof turnClock>;

/** Follows a turn's events, to say how far it has got. A call's input may be private, and is left out. */
export function turnClock(now: () => Date) {
  const began = now().getTime();
  const calls = new Map<string, string>();
  let rounds = 0;
  let step = "waiting to start";

  function observe(event: AgentEvent): void {
    if (event.type === "turn_start") rounds++;
    if (event.type === "tool_execution_start") calls.set(event.toolCallId, event.toolName);
    if (event.type === "tool_execution_end") calls.delete(event.toolCallId);
    step = stepAfter(event) ?? step;
  }

  /** A tool's name can reveal which outside service is used, so a caller may hide it. */
  function describe({ namesTools = true } = {}): string {
    const seconds = Math.floor((now().getTime() - began) / 1000);
    const time =
      seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
    const tools = namesTools ? [...new Set(calls.values())].join(", ") : "a tool";
    const doing = calls.size > 0 ? `using ${tools}` : step;
    return `running for ${time}: ${doing}${rounds > 0 ? ` (step ${rounds})` : ""}`;
  }

  return { observe, describe };
}

function stepAfter(event: AgentEvent): string | undefined {
  switch (event.type) {
    case "turn_start":
    case "compaction_end":
      return "waiting for the model";
    case "message_update":
      return event.assistantMessageEvent.type === "text_delta" ? "writing" : "thinking";
    case "compaction_start":
      return "summarising the older messages";
    case "auto_retry_start":
      return "trying a failed call again";
    default:
      return undefined;
  }
}
