// What goes to the client: replies, events and questions, one JSON object to a line.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Dialogs } from "../compat/dialogs.ts";
import type { Output } from "../lib/host.ts";
import { jsonForTerminal } from "../lib/json.ts";
import type { AgentSessionEvent } from "../sdk/types.ts";

export type Wire = ReturnType<typeof wireTo>;

export function wireTo(output: Output) {
  const asked = new Map<unknown, (answer: Record<string, unknown>) => void>();
  let onAsk = () => {};

  function write(value: object): void {
    output.write(`${jsonForTerminal(value)}\n`);
  }

  /** Leaves the partial reply out of each delta, since repeating it would take quadratic time. */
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

  function tell(request: object, id = randomUUID()): void {
    write({ type: "extension_ui_request", id, ...request });
  }

  async function ask(question: object, signal: AbortSignal) {
    const id = randomUUID();
    const { promise, resolve } = Promise.withResolvers<Record<string, unknown>>();
    const forget = () => asked.delete(id);
    asked.set(id, resolve);
    signal.addEventListener("abort", forget);
    tell(question, id);
    onAsk();
    return await promise.finally(() => signal.removeEventListener("abort", forget));
  }

  /** An answer that comes after its turn was stopped is ignored. */
  function answered({ id, cancelled, ...answer }: Record<string, unknown>): void {
    asked.get(id)?.(cancelled ? {} : answer);
    asked.delete(id);
  }

  /** Resolves once a question is waiting for the client. */
  async function asking(): Promise<void> {
    if (asked.size === 0) await new Promise<void>((resolve) => (onAsk = resolve));
  }

  async function askForText(question: object, signal: AbortSignal) {
    const { value } = await ask(question, signal);
    return typeof value === "string" ? value : undefined;
  }

  const dialogs: Dialogs = {
    select: (title, options, { signal }) =>
      askForText({ method: "select", title, options }, signal),
    input: (title, placeholder, { signal }) =>
      askForText({ method: "input", title, placeholder }, signal),
    confirm: async (title, message, { signal }) =>
      (await ask({ method: "confirm", title, message }, signal)).confirmed === true,
    notify: (message, notifyType) => tell({ method: "notify", message, notifyType }),
    setEditorText: (text) => tell({ method: "set_editor_text", text }),
  };
  return { write, writeEvent, drained, asking, answered, dialogs };
}
