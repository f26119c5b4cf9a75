// The WebSocket /chat/record/stream. It only sends: first what the client lacks, and then each change.
import type { WebSocket } from "@fastify/websocket";
import type { Serving } from "../../../http/routes.ts";
import { describeError } from "../../../lib/errors.ts";
import { difference, type Live } from "./live.ts";
import type { Cursor } from "./read.ts";
import type { Service } from "./service.ts";

/** A frame is sent this often even if nothing has changed, so that a client can tell a dead link. */
const HEARTBEAT_MS = 2000;
const MOST_MISSED_PINGS = 10;

interface Options extends Pick<Serving, "push" | "log"> {
  live: Live;
  service: Promise<Service>;
}

export function streamRecord(socket: WebSocket, source: string, from: Cursor, options: Options) {
  const { push, log, live } = options;
  let cursor = from;
  let sent = { draft: "", status: "" };
  let due: "nothing" | "change" | "heartbeat" = "nothing";
  let isSending = false;
  let missedPings = 0;

  async function sendFrame(isHeartbeat: boolean): Promise<void> {
    const { tidy, changes } = await options.service;
    // A full disk must not keep the record from being read.
    if (isHeartbeat) await tidy(source).catch(() => {});
    const frame = await changes(source, cursor);
    const now = { draft: frame.draft.text, status: JSON.stringify(frame.status) };
    const isSame = frame.revision === cursor.after && now.draft === sent.draft;
    if (!isHeartbeat && isSame && now.status === sent.status) return;
    push(socket, { ...frame, draft: difference(sent.draft, now.draft) });
    cursor = { after: frame.revision, epoch: frame.epoch };
    sent = now;
  }

  /** Frames are made one at a time. The changes that come meanwhile share the next one. */
  async function wake(reason: typeof due): Promise<void> {
    if (due !== "heartbeat") due = reason;
    if (isSending) return;
    isSending = true;
    try {
      while (due !== "nothing" && socket.readyState === socket.OPEN) {
        const isHeartbeat = due === "heartbeat";
        due = "nothing";
        await sendFrame(isHeartbeat);
      }
    } catch (error) {
      log(`The record of ${source} cannot be read. ${describeError(error)}`);
      socket.close(1011, "The record cannot be read.");
    }
    isSending = false;
  }

  const unwatch = live.watch(source, () => void wake("change"));
  const timer = setInterval(() => {
    if (++missedPings > MOST_MISSED_PINGS) return socket.terminate();
    socket.ping();
    void wake("heartbeat");
  }, HEARTBEAT_MS);
  socket.on("pong", () => (missedPings = 0));
  socket.on("close", () => {
    clearInterval(timer);
    unwatch();
  });
  void wake("heartbeat");
}
