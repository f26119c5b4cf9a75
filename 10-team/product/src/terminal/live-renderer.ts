// Shows a turn on a terminal that can redraw: replies as Markdown, and during waits a spinner,
// under the last lines that a running command has printed.

import type { AgentEvent } from "../../../src/core/events.ts";
import { textOf } from "../../../src/core/messages.ts";
import type { Agent } from "../../../src/core/session.ts";
import { renderer } from "./render.ts";
import type { Screen } from "./screen.ts";
import { outputRows } from "./tool-lines.ts";

const FRAMES = [..."⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"];
const FRAME_MS = 100;
const OUTPUT_ROWS = 5;

/** The renderer for a turn. Dispose of it when the turn is over, however it ends. */
export async function liveRenderer(screen: Screen, agent: Agent) {
  const plain = renderer(screen, agent);
  if (!screen.canRedraw) return { emit: plain, clearOutput() {}, [Symbol.dispose]() {} };

  const { MarkdownStream } = await import("./markdown/stream.ts");
  let reply: { stream: InstanceType<typeof MarkdownStream>; block: number } | undefined;
  let output: string[] = [];
  let frame = 0;
  let since = 0;
  const spinner = setInterval(() => {
    frame++;
    const seconds = Math.floor(((frame - since) * FRAME_MS) / 1000);
    const text = `${FRAMES[frame % FRAMES.length]} ${seconds > 0 ? `${seconds} s` : ""}`;
    if (!reply) screen.showLive([...outputRows(screen, output), screen.paint.muted(text)]);
  }, FRAME_MS);

  function emit(event: AgentEvent): void {
    if (event.type === "tool_execution_update") {
      if (screen.verbose) output = textOf(event.partialResult).split("\n").slice(-OUTPUT_ROWS);
    } else if (event.type !== "message_update") {
      output = [];
      reply?.stream.end();
      reply = undefined;
      since = frame;
      plain(event);
    } else if (event.assistantMessageEvent.type === "text_delta") {
      const { delta, contentIndex } = event.assistantMessageEvent;
      reply ??= { stream: new MarkdownStream(screen, agent.id), block: contentIndex };
      reply.stream.write(reply.block === contentIndex ? delta : `\n${delta}`);
      reply.block = contentIndex;
    }
  }

  return {
    emit,
    clearOutput() {
      output = [];
    },
    [Symbol.dispose]() {
      clearInterval(spinner);
      reply?.stream.end();
      screen.showLive([]);
    },
  };
}
