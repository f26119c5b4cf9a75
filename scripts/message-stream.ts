// One reply of the Messages API, as the server-sent events that carry it.

export type StreamedBlock =
  { type: "text"; text: string } | { type: "tool_use"; id: string; name: string; input: object };

export interface StreamedReply {
  model: string;
  content: StreamedBlock[];
  usage: { input_tokens: number; output_tokens: number; [other: string]: number };
}

export const stopReasonOf = (content: StreamedBlock[]) =>
  content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";

/** `split` cuts a text into the pieces in which it arrives. */
export function streamOf(
  { model, content, usage }: StreamedReply,
  split = (text: string) => [text],
): string[] {
  const message = { id: "msg_1", type: "message", role: "assistant", model, content: [], usage };
  const blocks = content.flatMap((block, index) => {
    const empty = block.type === "text" ? { text: "" } : { input: {} };
    const deltas =
      block.type === "text"
        ? split(block.text).map((text) => ({ type: "text_delta", text }))
        : [{ type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
    return [
      { type: "content_block_start", index, content_block: { ...block, ...empty } },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ];
  });
  const delta = { stop_reason: stopReasonOf(content) };
  return [
    { type: "message_start", message },
    ...blocks,
    { type: "message_delta", delta, usage: { output_tokens: usage.output_tokens } },
    { type: "message_stop" },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}
