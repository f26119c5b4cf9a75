// What a server with the API and Telegram holds and burns while nobody writes to it.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { startFakeModel } from "../fake-model.ts";
import type { Bench } from "../measure.ts";
import { show, startBrine, workspaceWith } from "./running.ts";

const SETTLE_MS = 10_000;
/** It takes in the collections by which V8 shrinks the heap, once, as the server falls idle. */
const WATCH_MS = 60_000;

export async function idle(bench: Bench): Promise<void> {
  using cleanup = new DisposableStack();
  const model = cleanup.adopt(await startFakeModel(), (model) => model.stop());
  const telegram = cleanup.use(await quietTelegram());
  const settings = { bot_token: "900:bench-token-0123456789", api_root: telegram.url };
  const config = JSON.stringify({ channels: { telegram: settings } });
  const workspace = workspaceWith(bench, { "config.user.yaml": config });
  await using server = await startBrine(bench, workspace, model.url);
  // So that whatever a turn needs has been loaded.
  await server.chat("someone", "What is in the garden?");
  await sleep(SETTLE_MS);
  const before = await server.usage();
  await sleep(WATCH_MS);
  const { resident, cpu } = await server.usage();
  if (!telegram.isPolled()) throw new Error(`Telegram was not polled:\n${server.output()}`);

  const share = (100 * (cpu - before.cpu)) / WATCH_MS;
  console.log("An idle server with the API and Telegram, after one turn");
  show("Resident memory", `${resident.toFixed(0)} MiB`, "≤ 120 MiB", resident <= 120);
  show("Share of a core", `${share.toFixed(2)}%`, "< 1%", share < 1);
}

/** A Bot API that has no news, and so holds each long poll open. */
async function quietTelegram() {
  let polled = false;
  const server = createServer(async (request, response) => {
    const { timeout = 0 } = Object(await json(request).catch(() => ({})));
    polled ||= timeout > 0;
    const me = { id: 900, is_bot: true, first_name: "Bench", username: "bench_bot" };
    const result = request.url?.endsWith("/getMe") ? me : [];
    setTimeout(() => response.end(JSON.stringify({ ok: true, result })), timeout * 1000).unref();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${Object(server.address()).port}`,
    isPolled: () => polled,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}
