// A TCP relay on loopback, to put between a page and its server. It fails as a phone's network does.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** Open a page with the result in place of `run`. Its address stays the same when the server's changes. */
export async function relay(run) {
  let target = run;
  /** What happens to bytes that go in each direction: "pass", "hold" or "drop". */
  const fate = { toServer: "pass", toPage: "pass" };
  const sockets = new Set();
  const held = [];

  function forward(from, to, direction) {
    // TCP delivers nothing that follows a gap, so one loss silences this direction for good.
    let hasGap = false;
    function send(deliver) {
      hasGap ||= fate[direction] === "drop";
      if (hasGap) return;
      if (fate[direction] === "hold") held.push(deliver);
      else deliver();
    }
    sockets.add(from);
    from.on("data", (bytes) => send(() => to.write(bytes)));
    from.on("error", () => {});
    from.on("close", () => {
      sockets.delete(from);
      send(() => to.end());
    });
  }

  const listener = createServer({ noDelay: true }, (page) => {
    const port = Number(new URL(target.url).port);
    const server = connect({ host: "127.0.0.1", port, noDelay: true });
    forward(page, server, "toServer");
    forward(server, page, "toPage");
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  /** `direction` is "toServer" or "toPage". Without it, both are meant. */
  function set(next, direction) {
    if (direction && !(direction in fate)) throw new Error(`There is no direction ${direction}.`);
    for (const each of direction ? [direction] : Object.keys(fate)) fate[each] = next;
    if (next !== "hold") for (const deliver of held.splice(0)) deliver();
  }

  function cut() {
    held.length = 0;
    for (const socket of sockets) socket.destroy();
  }

  onTestFinished(() => {
    cut();
    listener.close();
  });
  return {
    url: `http://127.0.0.1:${listener.address().port}`,
    /** Bytes vanish and neither end is told. A connection that loses any never recovers. */
    drop: (direction) => set("drop", direction),
    /** Bytes wait, and arrive late at `restore`, as after a short outage. */
    hold: (direction) => set("hold", direction),
    /** Bytes pass again. */
    restore: () => set("pass"),
    /** Closes every connection, and both ends are told. */
    cut,
    /** New connections go to this server, as after a restart. */
    pointAt(next) {
      target = next;
    },
  };
}
