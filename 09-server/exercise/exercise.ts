import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  tryIt: "server --practice",
  stages: [
    {
      title: "No token, no entry",
      write: { "src/channels/api/guard.ts": ["guard.return", "isSame"] },
      want: "Answer 403 to any request with an `Origin` header, and 401 to any other that lacks the token.",
      details: [
        "To refuse, `return reply.code(401).send({ detail })`. To let a request in, return nothing.",
        "The token comes as `Authorization: Bearer <token>`. Only a WebSocket, for which `request.ws` is true, may send `?token=` instead.",
        "Compare with `timingSafeEqual`. No test can see that you did, but `===` leaks how much of a guess was right.",
      ],
      hints: [
        "Header names are in lower case in `request.headers`, and any of them may be missing. `request.url` is only the path and the query.",
        '`timingSafeEqual` throws unless both sides have the same length. Two hashes always do: `hash("sha256", text, "buffer")`.',
      ],
      mistakes: [
        {
          name: "compares tokens of different lengths, which throws",
          edits: [
            [
              'hash("sha256", given, "buffer"), hash("sha256", token, "buffer")',
              "Buffer.from(given), Buffer.from(token)",
            ],
          ],
        },
        { name: "takes the token from any URL", edits: [["= request.ws", "= request.url"]] },
      ],
    },
    {
      title: "Who is listening",
      write: { "src/channels/api/clients.ts": ["subscribe", "remove", "tell"] },
      want: "Pass an event to every client that is subscribed to its source, and say whether any took it.",
      details: [
        "A client is a function: call it with the event, and it returns whether it took it.",
        "A client may have several sources, and a source several clients. Subscribing twice to one source changes nothing, and `remove` ends all of a client's subscriptions.",
      ],
      hints: [
        "`#sources` maps each client to a Set. A second subscription adds to that Set.",
        "`some` stops at the first client that returns true, and the rest would hear nothing. Call them all, and then look at the results.",
      ],
      mistakes: [
        {
          name: "stops at the first client that takes the event",
          edits: [
            [
              ".map(([client]) => client(event)).includes(true)",
              ".some(([client]) => client(event))",
            ],
          ],
        },
      ],
    },
    {
      title: "POST /chat",
      write: { "src/channels/api/routes.ts": ["addRoutes"] },
      want: "Add a route that hands a message to `receive`, waits for the reply to it, and returns that.",
      details: [
        '`server.post("/chat", async (request, reply) => …)` sends what you return as JSON. If `request.body` does not fit `messageSchema`, answer 422, with a `detail` that names the field.',
        '`receive` takes an `Inbound` with a new id. Its platform is "ws", its `chat`, `user` and `name` are the source, its `text` is the content, and `group` is false.',
        "Subscribe a `Client` to the source before you call `receive`. It returns true for each reply that it takes.",
        "Your reply is the event whose `message_id` is that id. Return its `session_id`, `agent_id` and `content`, and as `others` any other `OutboundEvent` that came first. If it has `error` set, answer 502, with its content as `error`.",
        'Remove your client once you have the reply, and also if the caller hangs up: `reply.raw.on("close", …)`.',
      ],
      hints: [
        "The reply does not come back from `receive`. It comes later, through `clients.tell`, which calls your `Client`.",
        "`Promise.withResolvers()` gives a promise for the route to await, and a `resolve` for the client to call.",
        "A client that returns true has taken the event, and the outbox then forgets it. That is why you must keep the `others`, and why a client must not outlive its request.",
      ],
      mistakes: [
        {
          name: "takes the first reply for its own",
          edits: [["event.message_id === id", 'event.type === "OutboundEvent"']],
        },
      ],
    },
    {
      title: "The WebSocket",
      write: { "src/channels/api/routes.ts": ["addRoutes"] },
      want: "Add /ws, on which a client sends messages and subscriptions, and is sent its sources' events as JSON.",
      details: [
        'The route is `server.get("/ws", { websocket: true }, (socket) => …)`. The socket has `send(text)`, and the events "message" and "close".',
        'What the socket receives is JSON that fits `messageSchema` or `subscribeSchema`. Either kind subscribes the socket to its source, and a message then goes to `receive` with a new id, as in stage 3. If the JSON is bad, or `receive` throws, answer with `{ type: "error", message }`, and stay open.',
        "If `socket.bufferedAmount` is over `MOST_BUFFERED`, `terminate()` the socket. Its client takes an event only while `readyState` is `socket.OPEN`, and otherwise returns false. Remove the client when the socket closes.",
      ],
      hints: [
        'Make one `Client` for each socket, outside its "message" listener. Move the call of `receive` into a function that both routes use.',
        "Nothing awaits a listener, so an error in it would end the whole server. Put the parsing and `await receive` in one `try`.",
      ],
      mistakes: [
        {
          name: "buffers without limit for a client that does not read",
          edits: [["if (socket.bufferedAmount > MOST_BUFFERED) socket.terminate();", ""]],
        },
      ],
    },
    {
      title: "One more channel",
      write: { "src/channels/api/index.ts": ["listen", "send", "watch"] },
      want: "Serve the routes on 127.0.0.1, behind the guard, and pass replies and a turn's events to the clients.",
      details: [
        '`listen` makes a `Fastify({ forceCloseConnections: true })`, awaits `register(websocket, { options: { maxPayload: MOST_BYTES } })`, and adds the guard as an "onRequest" hook. It listens at `env.BRINE_API_PORT` or 8000, prints the address, and closes the server and returns once `signal` is aborted.',
        "`send` passes an `OutboundEvent` to `clients.tell`: see `ApiEvent` in clients.ts. Its `source` is `to.chat`, its `content` is the text, and its three ids and `error` come from `about`. It throws if no client took it.",
        '`watch` does the same for the source `from.chat`, but never throws. A "message_update" becomes a `DeltaEvent`, with the new text as `content`. A "tool_execution_start" becomes a `ToolCallEvent`, with the name as `tool` and the input\'s JSON as `content`. Ignore other events.',
      ],
      hints: [
        'If `listen` returns early, the server calls it again. `await once(signal, "abort")` waits, and `await using server = …` closes the server afterwards.',
        "The outbox lets go of a reply when `send` returns. A piece of text that nobody hears is no loss, so `watch` never throws.",
      ],
      mistakes: [
        { name: "listens on every address", edits: [['host: "127.0.0.1"', 'host: "0.0.0.0"']] },
        {
          name: "drops a reply that nobody is there to take",
          edits: [['throw new Error("No client is connected.");', "return;"]],
        },
      ],
    },
  ],
};
