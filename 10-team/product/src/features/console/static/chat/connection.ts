// Follows the record for as long as the page is open, and knows whether the server can be heard.
import type { Changes } from "../../../../http/record.ts";
import { currentToken } from "../lib/account.ts";
import { shared } from "../lib/index.ts";
import { apply, sinceQuery } from "./record.ts";
import { isRefusal, pause, transfer } from "./transfer.ts";

/** The server sends a frame at least every two seconds. */
const SILENCE_MS = 5000;
const HEARD_LATELY_MS = 3000;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;

/** `cause` is set if the server can be reached, but refuses. */
export const link = shared<{ state: "connecting" | "up" | "down"; cause?: string }>({
  state: "connecting",
});
export const isDown = () => link.get().state === "down";

let attempt = new AbortController();
let lastHeard = 0;

export async function follow(): Promise<never> {
  addEventListener("online", retryIfQuiet);
  addEventListener("offline", () => attempt.abort());
  addEventListener("pageshow", ({ persisted }) => persisted && retryIfQuiet());
  document.addEventListener("visibilitychange", () => document.hidden || retryIfQuiet());

  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    attempt = new AbortController();
    const began = Date.now();
    const cause = await connect(attempt.signal).catch((error) =>
      isRefusal(error) ? error.message : undefined,
    );
    if (link.get().state === "up") wait = FIRST_WAIT_MS;
    link.set({ state: "down", cause: cause ?? undefined });
    // An attempt that has itself taken long is followed by the next at once.
    await pause(wait - Math.abs(Date.now() - began), attempt.signal);
  }
}

/** Does not wait for a timer, which a browser slows down or stops while the tab is hidden. */
function retryIfQuiet(): void {
  if (isDown() || Date.now() - lastHeard > HEARD_LATELY_MS) attempt.abort();
}

/**
 * Catches up by HTTP first. Unlike a WebSocket, that shows why it is refused, and shows that a long
 * answer is still arriving. Returns when the connection has ended.
 */
async function connect(signal: AbortSignal): Promise<undefined> {
  apply(await transfer<Changes>(`chat/record?${sinceQuery()}`, { stallMs: SILENCE_MS, signal }));

  const url = new URL(`chat/record/stream?${sinceQuery()}`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  url.searchParams.set("token", await currentToken());
  const socket = new WebSocket(url);
  const { promise: ended, resolve: end } = Promise.withResolvers<unknown>();
  let silence = setTimeout(end, SILENCE_MS);
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(end, SILENCE_MS);
    lastHeard = Date.now();
    apply(JSON.parse(data));
    if (link.get().state !== "up") link.set({ state: "up" });
  };
  socket.onclose = end;
  signal.addEventListener("abort", end);
  await ended;
  // On a dead connection, the close event can take minutes.
  clearTimeout(silence);
  socket.onmessage = null;
  socket.close();
}
