// Discord's gateway on loopback. It repeats what a resumed session missed, and nothing else.
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";

/**
 * `intercept(step)` is asked at "upgrade", "identify" and "resume". It may return a close code (an
 * HTTP status for an upgrade) or "silence".
 */
export async function fakeGateway({ token, bot, guild }) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const upgrader = new WebSocketServer({ noServer: true });
  const sockets = new Set();
  let live;
  let session;

  const gateway = {
    url: `ws://127.0.0.1:${server.address().port}`,
    steps: [],
    intercept: () => undefined,
    openSockets: () => sockets.size,
    connected: () => live?.readyState === 1,
    close: (code) => (code ? live.close(code) : live.terminate()),
    /** After this, the session cannot be resumed. */
    forgetSession() {
      session = undefined;
    },
    dispatch(t, d) {
      if (!session) return;
      const event = { op: 0, t, s: session.events.length + 1, d };
      session.events.push(event);
      if (gateway.connected()) live.send(JSON.stringify(event));
    },
  };

  function stepped(step) {
    gateway.steps.push(step);
    return gateway.intercept(step);
  }

  function identify(socket, { intents }) {
    // Without these, a bot is not told of servers, messages, direct messages or their text.
    if (intents !== 1 + 512 + 4096 + 32768) return socket.close(4013);
    live = socket;
    session = { id: `session-${gateway.steps.length}`, events: [] };
    gateway.dispatch("READY", {
      user: bot,
      guilds: [{ id: guild().id, unavailable: true }],
      session_id: session.id,
      resume_gateway_url: gateway.url,
      application: { id: bot.id, flags: 0 },
    });
    gateway.dispatch("GUILD_CREATE", guild());
  }

  function resume(socket, { session_id, seq }) {
    if (session_id !== session?.id) return socket.send('{"op":9,"d":false}');
    live = socket;
    for (const event of session.events.slice(seq)) socket.send(JSON.stringify(event));
    gateway.dispatch("RESUMED", {});
  }

  function talk(socket) {
    socket.send('{"op":10,"d":{"heartbeat_interval":41250}}');
    socket.on("message", (data) => {
      const { op, d } = JSON.parse(data);
      if (op === 1) return socket.send('{"op":11}');
      const trouble = d.token === token ? stepped(op === 2 ? "identify" : "resume") : 4004;
      if (typeof trouble === "number") socket.close(trouble);
      else if (trouble !== "silence") (op === 2 ? identify : resume)(socket, d);
    });
  }

  server.on("upgrade", (request, socket, head) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => {});
    const trouble = stepped("upgrade");
    if (!trouble) return upgrader.handleUpgrade(request, socket, head, talk);
    socket.resume().on("end", () => socket.destroy());
    if (trouble !== "silence") socket.end(`HTTP/1.1 ${trouble} No\r\n\r\n`);
  });
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return gateway;
}
