// What the tests of incoming messages share.

import { chats } from "../chats.ts";
import { manualClock } from "../server.ts";
import { testChannel } from "../test-channel.ts";

/** The messages of one request to the model, without the notes that name their senders. */
export const spoken = (api, index) => api.said(index).filter((line) => !line.includes("<sender"));

/** A server on a platform that shares its clock. `replies` lets the clock run while it waits. */
export async function clockedChats(makeFake = testChannel, options = {}) {
  const clock = manualClock();
  const fake = await makeFake(clock);
  const replies = () => clock.eventually(() => fake.texts(), 250);
  const extend = (run) => {
    const { restart } = run;
    return Object.assign(run, { replies, restart: async () => extend(await restart()) });
  };
  return extend(await chats({ fake, clock, ...options }));
}
