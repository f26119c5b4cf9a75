// What the tests of incoming messages share.

import { fakeTelegram } from "../../../src/features/telegram/test/fake-telegram.ts";
import { chats } from "../chats.ts";
import { manualClock } from "../server.ts";

export const forwardedBy = (name) => ({
  forward_origin: { type: "hidden_user", date: 1, sender_user_name: name },
});

/** A server on a Telegram that shares its clock. `replies` lets that run while it waits. */
export async function onTelegram(options) {
  const clock = manualClock();
  const fake = await fakeTelegram(clock);
  const replies = () => clock.eventually(() => fake.texts(), 250);
  const extend = (run) => {
    const { restart } = run;
    return Object.assign(run, { replies, restart: async () => extend(await restart()) });
  };
  return extend(await chats({ fake, clock, ...options }));
}
