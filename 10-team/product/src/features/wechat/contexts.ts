// Keeps each chat's context token. A reply must carry the token of the chat's last message, even if it
// is sent after a restart.
import type { State } from "../../../../src/core/queue.ts";
import { keyFor } from "../../core/origins.ts";
import { setNewest } from "../../lib/recent.ts";

const MOST_STRANGERS = 200;

export function contextTokens(bot: string, state: State) {
  /** The latest strangers share one value, so a flood cannot fill the disk. One may yet be admitted. */
  const strangersKey = keyFor("stranger-contexts", bot);
  const strangers = async () => new Map(await state.get<[string, string][]>(strangersKey));

  async function contextOf(user: string): Promise<string | undefined> {
    return (await strangers()).get(user) ?? (await state.get(keyFor("context", bot, user)));
  }

  async function saveContext(user: string, token: string, isAdmitted: boolean): Promise<void> {
    const tokens = await strangers();
    if (isAdmitted) {
      await state.set(keyFor("context", bot, user), token);
      if (!tokens.delete(user)) return;
    } else {
      setNewest(tokens, user, token, MOST_STRANGERS);
    }
    await state.set(strangersKey, [...tokens]);
  }

  return { contextOf, saveContext };
}
