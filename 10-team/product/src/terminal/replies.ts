// How the server's work looks at its own terminal: progress as it happens, and then a whole reply.

import type { Caller } from "../../../src/core/loop.ts";
import type { Agent } from "../../../src/core/session.ts";
import { livelyRenderer } from "./live-renderer.ts";
import { renderer } from "./render.ts";
import type { Screen } from "./screen.ts";

/** Tool lines, notices and a spinner. What the model says is left out: it comes by the outbox. */
export function showProgress(screen: Screen, agent: Agent, until: AbortSignal): Caller["emit"] {
  // The lively one takes a moment to load, in which a question could overtake its tool's line.
  const plain = renderer(screen, agent);
  const spinner = livelyRenderer(screen, agent);
  until.addEventListener("abort", async () => (await spinner)[Symbol.dispose]());
  return (event) => {
    if (!event.type.startsWith("message_")) plain(event);
  };
}

export async function showReply(screen: Screen, agent: Agent, markdown: string): Promise<void> {
  // The server fences a command's columns for the sake of chat apps. Here they line up as they are.
  const [, fence, columns] = /^(`{3,})\n(.*)\n\1$/s.exec(markdown) ?? [];
  if (fence && !columns?.includes(fence)) {
    screen.write(`${agent.id}>`, "agent");
    return screen.write(`\n${columns}\n`);
  }
  {
    using view = await livelyRenderer(screen, agent);
    const whole = { type: "text_delta", contentIndex: 0, delta: markdown } as const;
    view.emit({ type: "message_update", assistantMessageEvent: whole });
  }
  screen.endLine();
}
