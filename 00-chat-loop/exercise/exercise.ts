import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  stages: [
    {
      title: "A streamed call",
      write: { "src/providers/anthropic.ts": ["bodyOf", "anthropic.return"] },
      want: "Send a request to the Messages API, pass on its text as it arrives, and return the whole reply.",
      details: [
        "`bodyOf` returns the JSON to send: `model` and `max_tokens` from `llm`, then `system`, `messages` and `stream: true`.",
        '`client.messages.stream(body)` starts the call. It has `on("text", listener)`, and `finalMessage()` gives `content`, `model` and `stop_reason`.',
        "`Delta` and `Reply` are in core/model.ts. A reply keeps only text blocks, and of each only `type` and `text`.",
      ],
      hints: [
        'Add the "text" listener before you await `finalMessage()`. It calls `onDelta({ type: "text_delta", delta })`.',
        "`content[0]` may be thinking, and text may come in several blocks. Filter `content` by `type`, then copy the two fields.",
        'Return `{ role: "assistant", content, model, stopReason }`. The API spells that last one `stop_reason`.',
      ],
      mistakes: [
        {
          name: "takes the first block for the text",
          edits: [['content.filter((block) => block.type === "text")', "content.slice(0, 1)"]],
        },
        {
          name: "says that every reply ended normally",
          edits: [['stop_reason ?? "end_turn"', '"end_turn"']],
        },
      ],
    },
    {
      title: "A turn",
      write: { "src/core/loop.ts": ["runTurn", "callModel", "record"] },
      want: "Record the user's message, call the model, then record its reply and return it.",
      details: [
        '`record` waits for `turn.session.append(message)`, then emits `{ type: "message_end", message }`.',
        '`callModel` gives `turn.request()` to `turn.model`, and emits each delta as `{ type: "message_update", assistantMessageEvent: delta }`.',
        "Leave failures for stage 4.",
      ],
      hints: [
        "`turn.request()` is built from the session as it stands. What must be in the session by then?",
        "`turn.model(request, { onDelta })` returns a promise of the reply. `runTurn` is three awaits and a return.",
      ],
      mistakes: [
        {
          name: "does not record the reply",
          edits: [["  await record(reply, turn);\n", ""]],
        },
        {
          name: "does not wait for the session",
          edits: [["await turn.session.append", "turn.session.append"]],
        },
      ],
    },
    {
      title: "Send it all again",
      write: { "src/request.ts": ["toRequestMessages"], "src/app.ts": ["send"] },
      want: "Make the model remember, by sending the whole conversation in every request.",
      details: [
        "`toRequestMessages` returns messages with only `role` and `content`, the user and the assistant alternating. User messages in a row become one. Build new messages, and leave the history unchanged.",
        "`send` runs a turn and returns its reply. The turn's `request` is a function that gives `llm`, `system` and the messages of the session that it was given. After this stage you can chat.",
      ],
      hints: [
        "Walk the history, and collect the user's blocks until a reply comes. Then add both messages. What is left at the end is the last message.",
        "`runTurn(message, { ...caller, session, model, request })`. Build the messages inside `request`, or the newest one will be missing.",
      ],
      mistakes: [
        {
          name: "builds the request before the message is recorded",
          edits: [
            ["const request = () => ({", "const early = ({"],
            ["model, request }", "model, request: () => early }"],
          ],
        },
      ],
    },
    {
      title: "A failed call",
      write: { "src/core/loop.ts": ["callModel"] },
      want: "When the model throws, return a reply that says so, with any text that had arrived.",
      details: [
        'That reply has `stopReason: "error"`, an `errorMessage` from `errorText(error)`, and the request\'s `llm.model` as its `model`.',
        "Its content is one text block, or no block if no text came. Thinking is not text.",
      ],
      hints: [
        "Add up the text deltas as you emit them, in a variable that a `catch` can see.",
        "`return turn.model(…)` inside a `try` does not catch a rejected promise. Write `return await`.",
      ],
      mistakes: [
        {
          name: "returns the promise from the try without awaiting it",
          edits: [["return await turn.model", "return turn.model"]],
        },
        {
          name: "loses the text seen so far",
          edits: [['text ? [{ type: "text", text }] : []', "[]"]],
        },
      ],
    },
    {
      title: "A history that the API accepts",
      write: { "src/request.ts": ["toRequestMessages"] },
      want: "Leave out of the request what the API would refuse, so that one bad reply cannot end the chat.",
      details: [
        "Of a reply, send only the text blocks that are not blank.",
        "If none is left, drop the reply and also the message that it answered, which may be what caused the failure.",
        "Leave the history itself unchanged, since it is the record of what happened.",
      ],
      hints: [
        "Filter a reply's blocks into a new list first, and only then decide whether there is a reply to send.",
        "Empty your list of the user's waiting blocks at every reply, whether or not you sent the pair.",
      ],
      mistakes: [
        { name: "sends an empty reply", edits: [["content.length > 0", "true"]] },
        { name: "sends blank text", edits: [["block.text.trim()", "block.text"]] },
        {
          name: "repairs the history itself",
          edits: [["const content = message", "const content = message.content = message"]],
        },
      ],
    },
  ],
};
