// What goes to the client: replies, events and questions, one JSON object to a line.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Dialogs } from "../core/dialogs.ts";
import type { Output } from "../lib/host.ts";
import { jsonForTerminal } from "../lib/json.ts";
import type { AgentSessionEvent } from "../sdk/types.ts";

export type Wire = ReturnType<typeof wireTo>;

export function wireTo(output: Output) {
  const asked = new Map<unknown, (answer: string | undefined) => void>();

  function write(value: object): void {
    output.write(`${jsonForTerminal(value)}\n`);
  }

  /** To repeat the reply so far with each piece of it would take quadratic time. */
  function writeEvent(event: AgentSessionEvent): void {
    if (event.type === "message_update") {
      const { partial, ...assistantMessageEvent } = event.assistantMessageEvent;
      write({ type: event.type, usage: partial.usage, assistantMessageEvent });
    } else write(event);
  }

  /** Waits until the client has read what it was sent. */
  async function drained(signal: AbortSignal): Promise<void> {
    if (output.writableNeedDrain) await once(output, "drain", { signal }).catch(() => {});
  }

  async function ask(question: object, signal: AbortSignal): Promise<string | undefined> {
    const id = randomUUID();
    const { promise, resolve } = Promise.withResolvers<string | undefined>();
    const forget = () => asked.delete(id);
    asked.set(id, resolve);
    signal.addEventListener("abort", forget);
    write({ type: "extension_ui_request", id, ...question });
    return await promise.finally(() => signal.removeEventListener("abort", forget));
  }

  /** An answer that comes after its turn was stopped is of no use, and is no fault. */
  function answered({ id, value, cancelled }: Record<string, unknown>): void {
    asked.get(id)?.(typeof value === "string" && !cancelled ? value : undefined);
    asked.delete(id);
  }

  const dialogs: Dialogs = {
    select: (title, options, { signal }) => ask({ method: "select", title, options }, signal),
    input: (title, placeholder, { signal }) => ask({ method: "input", title, placeholder }, signal),
  };
  return { write, writeEvent, drained, answered, dialogs };
}
