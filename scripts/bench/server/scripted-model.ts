// A Messages API in this process, for the cases that need more of a model than "pong".
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export interface Asked {
  /** The last text that the user's side sent. */
  words: string;
  /** All the text of the last message, with its notes. */
  whole: string;
  /** The results that the request ends with. */
  results: string[];
  /** Memory's own calls have none. */
  hasTools: boolean;
}
export type Move = string | { tool: string; input: object };

interface Body {
  tools?: object[];
  messages: { role: string; content: { type: string; text?: string; content?: unknown }[] }[];
}

export async function scriptedModel(play: (asked: Asked) => Move | Promise<Move>) {
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return void response.end();
    const move = await play(askedIn(body as Body));
    response.writeHead(200, { "content-type": "text/event-stream" }).end(streamOf(move));
  });
  server.keepAliveTimeout = 60_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${Object(server.address()).port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

function askedIn({ tools, messages }: Body): Asked {
  const said = messages.filter(({ role }) => role === "user").flatMap(({ content }) => content);
  const results = messages.at(-1)?.content.filter(({ type }) => type === "tool_result") ?? [];
  return {
    words: said.findLast(({ text }) => text)?.text ?? "",
    whole:
      messages
        .at(-1)
        ?.content.map(({ text }) => text)
        .join("\n") ?? "",
    results: results.map(({ content }) => JSON.stringify(content)),
    hasTools: Boolean(tools),
  };
}

function streamOf(move: Move): string {
  const usage = { input_tokens: 100, output_tokens: 10 };
  const message = { id: "msg_1", role: "assistant", model: "scripted", content: [], usage };
  const [block, delta, stop_reason] =
    typeof move === "string"
      ? [{ type: "text", text: "" }, { type: "text_delta", text: move }, "end_turn"]
      : [
          { type: "tool_use", id: `toolu_${crypto.randomUUID()}`, name: move.tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(move.input) },
          "tool_use",
        ];
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join("");
}
