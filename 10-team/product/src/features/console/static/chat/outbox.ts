// Messages that the server has not stored yet. Each stays here, across reloads, until it has.
// Each has a key of its own in the browser's storage, so that two tabs never overwrite each other's.
import { newId, shared } from "../lib/index.ts";
import { chooseAgent } from "./agent.ts";
import { putBack, type Written } from "./box.ts";
import { listLocal, readLocal, removeLocal, watchLocal, writeLocal } from "./local.ts";
import { forgetFiles } from "./local-files.ts";
import { deadline } from "./press.ts";
import { isRecorded, record } from "./record.ts";

export interface Unsent extends Written {
  id: string;
  order: number;
  agent?: string;
  /** The server refuses it after this time. */
  until?: string;
}

const PREFIX = "chat-unsent-";
/** These act on whatever is the latest when they arrive, so they must not arrive late. */
const TIMELY = /^\/(stop|approve|reject|revise|answer|undo|redo)(\s|$)/i;

const stored = () => listLocal<Unsent>(PREFIX).sort((first, second) => first.order - second.order);

export const outbox = shared(stored());
watchLocal(PREFIX, () => outbox.set(stored()));

/** Sends a line as if it had been typed. */
export function send(
  text: string,
  more: Partial<Pick<Unsent, "id" | "files" | "agent">> = {},
): void {
  const { id = newId(), files = [], agent } = more;
  const order = Math.max(Date.now(), (stored().at(-1)?.order ?? 0) + 1);
  const until = TIMELY.test(text) ? deadline() : undefined;
  writeLocal(PREFIX + id, { id, order, text, files, agent, until } satisfies Unsent);
  outbox.set(stored());
}

/** Does nothing if the message has left the outbox, as it may have in another tab. */
export function returnToBox({ id, text, files, agent }: Unsent, problem?: string): void {
  if (readLocal(PREFIX + id)) {
    putBack({ id, text, files }, problem);
    if (agent) chooseAgent(agent);
  }
  removeLocal(PREFIX + id);
  outbox.set(stored());
}

record.watch(() => {
  const arrived = outbox.get().filter(({ id }) => isRecorded(id));
  for (const { id, files } of arrived) {
    removeLocal(PREFIX + id);
    forgetFiles(files);
  }
  if (arrived.length > 0) outbox.set(stored());
});
