// What `server --chat` shows: progress during a turn, and then the whole reply.

import type { Caller } from "../../../src/core/loop.ts";
import type { Agent } from "../../../src/core/session.ts";
import { liveRenderer } from "./live-renderer.ts";
import { renderer } from "./render.ts";
import type { Screen } from "./screen.ts";

/** Tool lines, notices and a spinner. The model's text arrives later, through the outbox. */
export function showProgress(screen: Screen, agent: Agent, until: AbortSignal): Caller["emit"] {
  // Events use the plain renderer: while the live one loads, a question could overtake its tool
  // line.
  const plain = renderer(screen, agent);
  const spinner = liveRenderer(screen, agent);
  until.addEventListener("abort", async () => (await spinner)[Symbol.dispose]());
  return (event) => {
    if (event.type.startsWith("message_")) return;
    plain(event);
    // The spinner shows a running command's output, until the next step begins.
    if (event.type === "tool_execution_update") void spinner.then((view) => view.emit(event));
    if (event.type === "tool_execution_end") void spinner.then((view) => view.clearOutput());
  };
}

export async function showReply(screen: Screen, agent: Agent, markdown: string): Promise<void> {
  // The server wraps a command's table in a code fence for chat apps. A terminal needs no fence.
  const [, fence, columns] = /^(`{3,})\n(.*)\n\1$/s.exec(markdown) ?? [];
  if (fence && !columns?.includes(fence)) {
    screen.write(`${agent.id}>`, "agent");
    return screen.write(`\n${columns}\n`);
  }
  {
    using view = await liveRenderer(screen, agent);
    const whole = { type: "text_delta", contentIndex: 0, delta: markdown } as const;
    view.emit({ type: "message_update", assistantMessageEvent: whole });
  }
  screen.endLine();
}
