// Sends what is in the outbox, one message at a time and in order, until the server has answered.
import type { Item, NewMessage } from "../../../../http/record.ts";
import {
  ApiError,
  browserZone,
  messageOf,
  newId,
  revealed,
  shared,
  UNREACHABLE,
} from "../lib/index.ts";
import { isDown, link } from "./connection.ts";
import { readLocal, removeLocal, watchLocal, writeLocal } from "./local.ts";
import { contentsOf, type LocalFile } from "./local-files.ts";
import { outbox, returnToBox, type Unsent } from "./outbox.ts";
import { merge, SOURCE } from "./record.ts";
import { isRefusal, pause, transfer } from "./transfer.ts";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 8000;
const STALL_MS = 5000;
/** The system takes up to this much of an upload at once, and reports nothing while it sends that. */
const BUFFERED_BYTES = 4_000_000;
const SLOWEST_BYTES_A_MS = 10;
const LEASE = "chat-sender";
const LEASE_MS = 3000;
const THIS_TAB = newId();

/** How the first message is getting on: the part that is uploaded, or the server's last error. */
export const progress = shared<{ id: string; part?: number; error?: string } | undefined>(
  undefined,
);

/** `moves` counts the reports of progress. `graceMs` is how long it may be still after an outage. */
let current: { id: string; attempt: AbortController; moves: number; graceMs: number } | undefined;
let isDraining = false;

export function deliver(): void {
  outbox.watch(() => {
    if (current && !outbox.get().some(({ id }) => id === current?.id)) current.attempt.abort();
    void drain();
  });
  link.watch(() => isDown() || void giveUpIfDead());
  watchLocal(LEASE, () => void drain());
  addEventListener("pagehide", releaseLease);
  setInterval(drain, LEASE_MS / 3);
  void drain();
}

/** An attempt from before an outage is most likely dead. But a slow upload can itself cause an outage. */
async function giveUpIfDead(): Promise<void> {
  const watched = current;
  if (!watched) return;
  const { moves, graceMs } = watched;
  if (graceMs > 0) await pause(graceMs);
  if (watched.moves === moves) watched.attempt.abort();
}

async function drain(): Promise<void> {
  if (outbox.get().length === 0 || !takeLease() || isDraining) return;
  isDraining = true;
  let failures = 0;
  for (let [first] = outbox.get(); first && takeLease(); [first] = outbox.get()) {
    if (first.id !== current?.id) failures = 0;
    const attempt = new AbortController();
    // Each upload is given longer than the last, so that one gets through however slow the link is.
    const graceMs = first.files.length > 0 ? STALL_MS * (failures + 1) : 0;
    current = { id: first.id, attempt, moves: 0, graceMs };
    if (await tryToSend(first, attempt.signal)) continue;
    current.graceMs = 0;
    await pause(Math.min(FIRST_WAIT_MS * 2 ** failures++, LONGEST_WAIT_MS), attempt.signal);
  }
  current = undefined;
  progress.set(undefined);
  releaseLease();
  isDraining = false;
}

/** Returns false if it is to be tried again. */
async function tryToSend(message: Unsent, signal: AbortSignal): Promise<boolean> {
  const { id, text, agent, until } = message;
  function onProgress(part: number): void {
    if (current) current.moves++;
    if (message.files.length > 0) progress.set({ id, part });
  }
  try {
    const files = await Promise.all(message.files.map(encoded));
    const fields: NewMessage = { source: SOURCE, id, content: text, agent_id: agent, until, files };
    const body = JSON.stringify({ ...fields, timezone: browserZone() } satisfies NewMessage);
    const stallMs = STALL_MS + Math.min(body.length, BUFFERED_BYTES) / SLOWEST_BYTES_A_MS;
    merge([await transfer<Item>("chat/messages", { body, stallMs, signal, onProgress })]);
    return true;
  } catch (error) {
    if (isRefusal(error)) {
      returnToBox(message, `Not sent. ${error.message}`);
      return true;
    }
    // The line above the box already says that the server cannot be reached.
    progress.set({ id, error: messageOf(error) === UNREACHABLE ? undefined : messageOf(error) });
    return false;
  }
}

async function encoded(file: LocalFile) {
  const contents = await contentsOf(file);
  if (!contents) {
    throw new ApiError(
      `This browser no longer has ${revealed(file.name)}. Remove it, and attach it again.`,
      410,
    );
  }
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([contents]));
  });
  return { name: file.name, data_base64: String(reader.result).split(",")[1] ?? "" };
}

/**
 * One tab sends at a time, so that a file is not uploaded twice. If two ever do, no harm is done.
 * Web Locks would do this, but a page on plain http has none.
 */
function takeLease(): boolean {
  const lease = readLocal<{ tab: string; time: number }>(LEASE);
  const age = Math.abs(Date.now() - (lease?.time ?? 0));
  if (lease?.tab !== THIS_TAB && age < LEASE_MS) return false;
  writeLocal(LEASE, { tab: THIS_TAB, time: Date.now() });
  return true;
}

function releaseLease(): void {
  if (readLocal<{ tab: string }>(LEASE)?.tab === THIS_TAB) removeLocal(LEASE);
}
