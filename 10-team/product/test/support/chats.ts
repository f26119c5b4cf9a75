// A server on the test channel, where 11 is the owner, 22 a plain user and anyone else a stranger.

import { eventually } from "./brine.ts";
import { serveOn } from "./channel-contract.ts";
import { testChannel } from "./test-channel.ts";

export const [OWNER, USER, STRANGER] = ["11", "22", "33"];

export async function chats({ fake, ...options } = {}) {
  fake ??= testChannel();
  const run = await serveOn(fake, options);

  /** Sends a message, and returns the next thing that is said in its chat. */
  async function ask(text, from = {}) {
    const chat = from.group ?? from.user ?? OWNER;
    const before = fake.texts(chat).length;
    fake.hear({ text, mention: Boolean(from.group) && !text.startsWith("/"), ...from });
    await eventually(() => fake.texts(chat).length).toBeGreaterThan(before);
    return fake.texts(chat)[before];
  }

  /** Sends a message, and waits only until the server has acknowledged it. */
  async function tell(text, from = {}) {
    fake.hear({ text, mention: Boolean(from.group) && !text.startsWith("/"), ...from });
    await eventually(fake.unacknowledged).toBe(0);
  }

  async function restart(more = {}) {
    await run.stop();
    const { workspace, api, clock } = run;
    return await chats({ ...options, files: {}, fake, workspace, api, clock, ...more });
  }
  return Object.assign(run, { fake, ask, tell, restart });
}

/** A reply for the fake model that waits for `release`. */
export function heldReply(reply = "ok") {
  const { promise, resolve } = Promise.withResolvers();
  return Object.assign(() => promise, { release: () => resolve(reply) });
}
