// Tells the server how far the person has read, and gives the count of what they have not.

import { account } from "../lib/account.ts";
import { api, shared, unread } from "../lib/index.ts";
import { link } from "./connection.ts";
import { record, SOURCE, status } from "./record.ts";

const RETRY_MS = 3000;

/** The chat is the view that is open, and is scrolled to its end. */
export const isAtEnd = shared(false);

let reported = 0;

export function trackReading(): void {
  for (const each of [record, status, isAtEnd, account]) each.watch(update);
  document.addEventListener("visibilitychange", update);
  link.watch(() => {
    reported = 0;
    update();
  });
}

function update(): void {
  const isReading = isAtEnd.get() && !document.hidden && Boolean(account.get().token);
  const count = status.get()?.unread ?? 0;
  unread.set(isReading ? 0 : count);

  const position = record.get()?.items.at(-1)?.position ?? 0;
  if (!isReading || count === 0 || position <= reported || link.get().state !== "up") return;
  reported = position;
  api.request("POST", "chat/read", { source: SOURCE, position }).catch(() => {
    reported = 0;
    setTimeout(update, RETRY_MS);
  });
}
