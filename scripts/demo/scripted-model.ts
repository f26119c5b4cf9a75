// The scripted model: it gives each speaker the replies that the demo has queued for it.
import type { ServerResponse } from "node:http";
import { type StreamedBlock, stopReasonOf, streamOf } from "../message-stream.ts";
import { messagesText, textOf, tokensIn } from "./blocks.ts";
import type { ModelCall } from "./recording.ts";
import type { Screen } from "./screen.ts";
import type { Says, Scripted, Sent } from "./script.ts";

const LABEL = "[scripted model]";

export class ScriptedModel {
  readonly #queues = new Map<string, Scripted[]>();
  #toolCalls = 0;

  queue(speaker: string, replies: Scripted[]): void {
    this.#queues.set(speaker, [...(this.#queues.get(speaker) ?? []), ...replies]);
  }

  /** The speakers for whom replies are still queued. */
  waiting(): string[] {
    return [...this.#queues].filter(([, replies]) => replies.length > 0).map(([name]) => name);
  }

  async answer(call: ModelCall, response: ServerResponse, screen: Screen): Promise<void> {
    const next = this.#queues.get(call.speaker)?.shift();
    const sent = sentIn(call);
    if (next === undefined) {
      throw new Error(
        `The script has no reply left for "${call.speaker}", who sent:\n${sent.newest}`,
      );
    }
    const content = this.#blocksOf(typeof next === "function" ? await next(sent) : next, call);
    const usage = {
      input_tokens: call.tokens.uncached,
      cache_read_input_tokens: call.tokens.read,
      cache_creation_input_tokens: call.tokens.written,
      output_tokens: tokensIn(JSON.stringify(content)),
    };
    await screen.pause(1400);
    response.writeHead(200, { "content-type": "text/event-stream" });
    const inWords = screen.paced ? (text: string) => text.split(/(?<= )/) : undefined;
    for (const event of streamOf({ model: "scripted", content, usage }, inWords)) {
      await screen.pause(45);
      response.write(event);
    }
    // No session stores these replies, so the probe will not report them.
    if (call.round === null) {
      call.reply = { content, stopReason: stopReasonOf(content) };
      screen.reply(call);
    }
    response.end();
  }

  #blocksOf(says: Says, { purpose }: ModelCall): StreamedBlock[] {
    const { say, calls } = typeof says === "string" ? { say: says, calls: [] } : says;
    // A reflection must be bare JSON.
    const text = purpose === "reflection" ? say : say && `${LABEL} ${say}`;
    const blocks = calls.map(([name, input]): StreamedBlock => {
      return { type: "tool_use", id: `toolu_${++this.#toolCalls}`, name, input };
    });
    return text ? [{ type: "text", text }, ...blocks] : blocks;
  }
}

function sentIn({ request, speaker }: ModelCall): Sent {
  const text = messagesText(request);
  const newest = textOf(request.messages.at(-1)?.content);
  const finderIn = (source: string) => (pattern: RegExp) => {
    const match = pattern.exec(source);
    if (match) return match[1] ?? match[0];
    throw new Error(
      `The script expected ${pattern} in what "${speaker}" sent, which was:\n${source}`,
    );
  };
  return { text, newest, find: finderIn(text), findNewest: finderIn(newest) };
}
