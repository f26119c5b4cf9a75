import { once } from "node:events";
import { Server } from "node:net";
import websocket from "@fastify/websocket";
import Fastify from "fastify";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { Clients } from "../src/channels/api/clients.ts";
import { guard } from "../src/channels/api/guard.ts";
import { api } from "../src/channels/api/index.ts";
import { addRoutes } from "../src/channels/api/routes.ts";
import { folder } from "../test/support/files.ts";

const TOKEN = "open-sesame";
const BEARER = { authorization: `Bearer ${TOKEN}` };
const HELLO = { source: "me", content: "Hello" };
const eventually = (read, what) => expect.poll(read, { interval: 5, timeout: 5000, message: what });
const outbound = (content, more) => ({ type: "OutboundEvent", source: "me", content, ...more });

async function newServer() {
  const server = Fastify({ forceCloseConnections: true });
  await server.register(websocket);
  onTestFinished(() => server.close());
  return server;
}

/** The routes with no guard. `received` stands for the inbox, and `onReceive` for the turn. */
async function startRoutes(onReceive = () => {}) {
  const server = await newServer();
  const clients = new Clients();
  const received = [];
  async function receive(message) {
    received.push(message);
    onReceive(message, clients);
  }
  addRoutes(server, receive, clients);
  await server.ready();
  const post = (body) => server.inject({ method: "POST", url: "/chat", body });
  return { server, clients, received, post };
}

/** Collects what a socket is sent. */
function talkOn(socket) {
  const events = [];
  socket.on("message", (data) => events.push(JSON.parse(data)));
  onTestFinished(() => socket.terminate());
  return { socket, events, send: (frame) => socket.send(JSON.stringify(frame)) };
}

describe("No token, no entry", () => {
  async function startGuarded() {
    const server = await newServer();
    server.addHook("onRequest", guard(TOKEN));
    const route = vi.fn(async () => "In.");
    server.get("/", route);
    server.get("/ws", { websocket: true }, (socket) => socket.terminate());
    await server.ready();
    return {
      route,
      status: async (headers, url = "/") => (await server.inject({ url, headers })).statusCode,
      connect: (url, headers = {}) =>
        server.injectWS(url, { headers }).then(
          () => "in",
          (error) => error.message.match(/\d+/)?.[0],
        ),
    };
  }

  test("the token lets a request in", async () => {
    expect(await (await startGuarded()).status(BEARER), "the status").toBe(200);
  });

  test("a missing or wrong token, of any length, gets 401, and the route does not run", async () => {
    const { status, route } = await startGuarded();
    expect(await status({}), "the status with no header").toBe(401);
    for (const wrong of ["", "open", "open-sesamE", "open-sesame!", "open-sesamé"]) {
      expect(await status({ authorization: `Bearer ${wrong}` }), `"${wrong}"`).toBe(401);
    }
    expect(route.mock.calls.length, "runs of the route").toBe(0);
  });

  test("a web page gets 403, even with the token", async () => {
    const { status, connect, route } = await startGuarded();
    const fromPage = { ...BEARER, origin: "http://localhost:3000" };
    expect(await status(fromPage), "a request").toBe(403);
    expect(await connect("/ws", fromPage), "a WebSocket").toBe("403");
    expect(route.mock.calls.length, "runs of the route").toBe(0);
  });

  test("only a WebSocket may have the token in its URL", async () => {
    const { status, connect } = await startGuarded();
    expect(await status({}, `/?token=${TOKEN}`), "a request with it in the URL").toBe(401);
    expect(await connect(`/ws?token=${TOKEN}`), "a WebSocket with it in the URL").toBe("in");
    expect(await connect("/ws", BEARER), "a WebSocket with the header").toBe("in");
    expect(await connect("/ws?token=open"), "a WebSocket with a wrong one").toBe("401");
    expect(await connect("/ws"), "a WebSocket with none").toBe("401");
  });
});

describe("Who is listening", () => {
  function listener(clients, sources, takes = true) {
    const heard = [];
    function client({ source }) {
      heard.push(source);
      return takes;
    }
    for (const source of sources) clients.subscribe(client, source);
    return { client, heard };
  }

  test("each client hears all of its own sources, once, and no others", () => {
    const clients = new Clients();
    const [one, two] = [listener(clients, ["a", "b", "a"]), listener(clients, ["b"])];
    for (const source of ["a", "b", "c"]) clients.tell({ source });
    expect([one.heard, two.heard], "what two clients heard").toEqual([["a", "b"], ["b"]]);
  });

  test("tell is true only if some client took the event", () => {
    const clients = new Clients();
    expect(clients.tell({ source: "a" }), "with no client").toBe(false);
    listener(clients, ["a"], false);
    expect(clients.tell({ source: "a" }), "with one that refuses").toBe(false);
    listener(clients, ["a"]);
    listener(clients, ["a"], false);
    expect(clients.tell({ source: "a" }), "with one of three that takes it").toBe(true);
  });

  test("a client that is removed hears nothing, and the others still do", () => {
    const clients = new Clients();
    const [gone, stays] = [listener(clients, ["a", "b"]), listener(clients, ["a"])];
    clients.remove(gone.client);
    for (const source of ["a", "b"]) clients.tell({ source });
    expect([gone.heard, stays.heard], "what two clients heard").toEqual([[], ["a"]]);
  });
});

describe("POST /chat", () => {
  const ids = { session_id: "s1", agent_id: "pickle" };
  const replying = (content, more) => (message, clients) =>
    clients.tell(outbound(content, { message_id: message.id, ...ids, ...more }));

  /** Posts a message, and plays the turn once the route is waiting. */
  async function postAnd(turn) {
    const { post, received, clients } = await startRoutes();
    const response = post(HELLO).then((it) => it);
    await eventually(() => received.length, "messages received").toBe(1);
    const taken = turn(received[0], clients);
    return { response: await response, message: received[0], taken, clients };
  }

  test("the message goes to `receive`, and its reply is the response", async () => {
    const { response, message, taken, clients } = await postAnd(replying("Hi."));
    const from = { platform: "ws", chat: "me", user: "me", name: "me", group: false };
    expect(message).toMatchObject({ ...from, id: expect.any(String), text: "Hello" });
    expect(response.json()).toMatchObject({ ...ids, content: "Hi.", others: [] });
    expect(taken, "whether the client took its reply").toBe(true);
    expect(clients.tell(outbound("Later.")), "whether it takes another afterwards").toBe(false);
  });

  test("a bad body gets 422, which names the field, and nothing is received", async () => {
    const { post, received } = await startRoutes(replying("Hi."));
    const response = await post({ source: "me", content: " " });
    expect(response.statusCode, "the status").toBe(422);
    expect(JSON.stringify(response.json().detail)).toContain("content");
    expect(received).toEqual([]);
  });

  test("replies that were waiting are taken as `others`, and pieces of text are not", async () => {
    const waiting = outbound("Tea is ready.", { message_id: "earlier" });
    const { response, taken } = await postAnd((message, clients) => {
      const taken = clients.tell(waiting);
      clients.tell({ type: "DeltaEvent", source: "me", content: "H" });
      replying("Hi.")(message, clients);
      return taken;
    });
    expect(response.json()).toMatchObject({ content: "Hi.", others: [waiting] });
    expect(taken, "whether the client took the waiting reply").toBe(true);
  });

  test("a turn that failed gets 502", async () => {
    const { response } = await postAnd(replying("No model.", { error: true }));
    expect(response.statusCode, "the status").toBe(502);
    expect(response.json()).toMatchObject({ error: "No model." });
  });

  test("each message has a new id, and its client listens before it is received", async () => {
    const { post, received } = await startRoutes((message, clients) => {
      if (!replying("Hi.")(message, clients)) throw new Error("No client was listening yet.");
    });
    for (const response of [await post(HELLO), await post(HELLO)]) {
      expect(response.json()).toMatchObject({ content: "Hi." });
    }
    expect(received[1].id, "the second id").not.toBe(received[0].id);
  });

  test("a caller who hangs up takes no more replies", async () => {
    const { server, received, clients } = await startRoutes();
    const url = await server.listen({ host: "127.0.0.1", port: 0 });
    const control = new AbortController();
    const headers = { "content-type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify(HELLO) };
    fetch(`${url}/chat`, { ...request, signal: control.signal }).catch(() => {});
    await eventually(() => received.length, "messages received").toBe(1);
    control.abort();
    await eventually(() => clients.tell(outbound("Late.")), "whether it takes one").toBe(false);
  });
});

describe("The WebSocket", () => {
  async function connect(onReceive) {
    const routes = await startRoutes(onReceive);
    const talk = talkOn(await routes.server.injectWS("/ws"));
    const [serverSide] = routes.server.websocketServer.clients;
    const untilTaken = (event) =>
      eventually(() => routes.clients.tell(event), "whether the socket takes an event").toBe(true);
    return { ...routes, ...talk, serverSide, untilTaken };
  }

  test("a message goes to `receive`, and the socket is sent its source's events", async () => {
    const told = [{ type: "DeltaEvent", source: "me", content: "H" }, outbound("Hi.")];
    const { send, events, received } = await connect((_, clients) => {
      for (const event of told) clients.tell(event);
    });
    send(HELLO);
    await eventually(() => events, "what the socket is sent").toEqual(told);
    expect(received).toMatchObject([{ platform: "ws", chat: "me", text: "Hello" }]);
  });

  test("a subscription gets events without sending a message, until the socket closes", async () => {
    const { send, events, received, clients, serverSide, untilTaken } = await connect();
    for (const source of ["me", "me", "other"]) send({ type: "subscribe", source });
    await untilTaken(outbound("One.", { source: "other" }));
    clients.tell(outbound("Two."));
    clients.tell(outbound("Three.", { source: "other" }));
    const contents = () => events.map(({ content }) => content);
    await eventually(contents, "what the socket is sent").toEqual(["One.", "Two.", "Three."]);
    expect(received).toEqual([]);
    const remove = vi.spyOn(clients, "remove");
    serverSide.terminate();
    expect(clients.tell(outbound("Late.")), "whether a closing socket takes one").toBe(false);
    await eventually(() => remove.mock.calls.length > 0, "whether it is removed").toBe(true);
  });

  test("a bad frame gets an error, and the socket goes on", async () => {
    const { socket, send, events, received } = await connect();
    socket.send("not JSON");
    for (const frame of [null, { source: "me" }, HELLO]) send(frame);
    const error = { type: "error", message: expect.any(String) };
    await eventually(() => events, "what the socket is sent").toEqual([error, error, error]);
    await eventually(() => received.length, "messages received").toBe(1);
  });

  test("each message has a new id, and gets an error if it cannot be stored", async () => {
    const { send, events, received } = await connect(() => {
      throw new Error("The disk is full.");
    });
    for (const frame of [HELLO, HELLO]) send(frame);
    const types = () => events.map(({ type }) => type);
    await eventually(types, "what the socket is sent").toEqual(["error", "error"]);
    expect(received[1].id, "the second id").not.toBe(received[0].id);
  });

  test("a client that is too far behind is cut off, and takes nothing", async () => {
    const { send, clients, serverSide, untilTaken } = await connect();
    send({ type: "subscribe", source: "me" });
    await untilTaken(outbound("One."));
    Object.defineProperty(serverSide, "bufferedAmount", { value: 5 * 1024 * 1024 });
    expect(clients.tell(outbound("Two.")), "whether it takes the event").toBe(false);
    expect(serverSide.readyState === serverSide.OPEN, "whether it is still open").toBe(false);
  });
});

describe("One more channel", () => {
  const about = { message: "m1", session: "s1", agent: "pickle", failed: true };
  const outgoing = { to: { platform: "ws", chat: "me" }, text: "Hi.", about };
  const newChannel = () => api(folder(), { BRINE_API_TOKEN: TOKEN, BRINE_API_PORT: "8123" });

  /** Whatever address the channel asks for, it gets a free port on loopback. */
  async function startChannel() {
    const { listen } = Server.prototype;
    const bound = {};
    vi.spyOn(console, "log").mockImplementation(() => {});
    vi.spyOn(Server.prototype, "listen").mockImplementation(function (asked, ...rest) {
      bound.asked ??= asked;
      bound.server ??= this;
      return listen.call(this, { host: "127.0.0.1", port: 0 }, ...rest);
    });
    const [channel, control, receive] = [newChannel(), new AbortController(), vi.fn()];
    const ended = vi.fn();
    const listening = channel.listen(receive, control.signal).then(ended);
    onTestFinished(() => {
      vi.restoreAllMocks();
      control.abort();
    });
    await eventually(() => bound.server?.listening, "whether it is listening").toBe(true);
    const url = `http://127.0.0.1:${bound.server.address().port}`;
    return { ...bound, channel, control, receive, ended, listening, url };
  }

  test("a reply that no client takes is an error, and a piece of text is not", async () => {
    const channel = newChannel();
    await expect(channel.send(outgoing)).rejects.toThrow();
    channel.watch(
      { chat: "me" },
      { type: "message_update", assistantMessageEvent: { delta: "H" } },
    );
  });

  test("it listens on loopback only, behind the guard, until it is stopped", async () => {
    const { asked, server, url, control, ended, listening } = await startChannel();
    expect(asked.host, "the host").toBe("127.0.0.1");
    expect(Number(asked.port), "the port").toBe(8123);
    expect((await fetch(`${url}/chat`, { method: "POST" })).status, "with no token").toBe(401);
    expect(ended.mock.calls.length > 0, "whether listen has returned").toBe(false);
    control.abort();
    await listening;
    expect(server.listening, "whether the server is open after that").toBe(false);
  });

  test("a client sees a turn's text and calls as they come, and then the reply", async () => {
    const { channel, receive, url } = await startChannel();
    const { socket, send, events } = talkOn(new WebSocket(`${url}/ws?token=${TOKEN}`));
    await once(socket, "open");
    send(HELLO);
    await eventually(() => receive.mock.calls.length, "messages received").toBe(1);
    for (const event of [
      { type: "message_update", assistantMessageEvent: { type: "text_delta", delta: "H" } },
      { type: "tool_execution_start", toolName: "read", args: { path: "a" } },
      { type: "tool_execution_end", toolName: "read" },
    ]) {
      channel.watch({ platform: "ws", chat: "me" }, event);
    }
    await channel.send(outgoing);
    await eventually(() => events.at(-1)?.type, "the last event").toBe("OutboundEvent");
    expect(events).toMatchObject([
      { type: "DeltaEvent", source: "me", content: "H" },
      { type: "ToolCallEvent", source: "me", tool: "read", content: expect.any(String) },
      outbound("Hi.", { message_id: "m1", session_id: "s1", agent_id: "pickle", error: true }),
    ]);
    expect(JSON.parse(events[1].content), "the call's input").toEqual({ path: "a" });
  });
});
