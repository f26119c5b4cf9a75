// Sends the line of a button, such as Stop or Approve. If that fails, it is not retried later.
import type { Item, NewMessage } from "../../../../http/record.ts";
import { browserZone, newId, shared } from "../lib/index.ts";
import { isDown, link } from "./connection.ts";
import { isRecorded, merge, SOURCE, serverNow } from "./record.ts";
import { isRefusal, pause, transfer } from "./transfer.ts";

const VALID_MS = 10_000;
const STALL_MS = 3000;
const RETRY_MS = 500;
const PREFIX = "pressed-";

/** A network can deliver a request minutes late. The server refuses one that comes after this time. */
export const deadline = () => new Date(serverNow() + VALID_MS).toISOString();
export const pressedId = () => PREFIX + newId();
/** The line of a button is not shown as a message, since its outcome is. */
export const wasPressed = ({ id }: Item) => id.startsWith(PREFIX);

/** Says what became of a press during this outage. */
export const missedPress = shared<string | undefined>(undefined);
link.watch(() => isDown() || missedPress.set(undefined));

/** Returns whether the server has it, and throws if it refuses. With `reply`, it acts only on that reply. */
export async function press(label: string, content: string, reply?: string): Promise<boolean> {
  if (isDown()) {
    missedPress.set(`“${label}” was not sent. Try again when the connection is back.`);
    return false;
  }
  const id = pressedId();
  const body = JSON.stringify({
    source: SOURCE,
    id,
    content,
    reply,
    timezone: browserZone(),
    until: deadline(),
  } satisfies NewMessage);
  const giveUp = Date.now() + VALID_MS;
  while (!isRecorded(id) && !isDown() && Date.now() < giveUp) {
    try {
      merge([await transfer<Item>("chat/messages", { body, stallMs: STALL_MS })]);
    } catch (error) {
      if (isRefusal(error)) throw error;
      await pause(RETRY_MS);
    }
  }
  if (isRecorded(id)) return true;
  const unsure = `“${label}” may not have reached the server, and will not be sent again.`;
  if (!isDown()) throw new Error(unsure);
  missedPress.set(unsure);
  return false;
}
