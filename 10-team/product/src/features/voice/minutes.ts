// How much plain users may have transcribed in a day. This holds even if the server has no price.
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { LimitError } from "../../core/spending.ts";
import { count, dayOf } from "../../lib/text.ts";
import type { VoiceConfig } from "./settings.ts";

const KEY = "transcribed-seconds";
/** All plain users together get this many times what one does. */
const SHARES = 4;
/** A shorter recording counts as this long, which bounds the number of requests too. */
const LEAST_SECONDS = 5;

interface Used {
  day: string;
  seconds: Record<string, number>;
}

export function userMinutes({ store, config, zones, now }: App<VoiceConfig>) {
  /** Changes today's count atomically. `edit` gets the sender's seconds, and everyone's. */
  async function change(sender: Sender, edit: (own: number, all: number) => number) {
    const day = dayOf(now(), zones.workspace());
    const who = identityOf(sender);
    await store.update<Used>(KEY, (old) => {
      const seconds = old?.day === day ? old.seconds : {};
      const all = Object.values(seconds).reduce((sum, each) => sum + each, 0);
      return { day, seconds: { ...seconds, [who]: Math.max(edit(seconds[who] ?? 0, all), 0) } };
    });
  }

  /** Counts a recording before it is sent, or throws. Returns a function that corrects the count. */
  return async function reserve(sender: Sender, seconds: number) {
    if (sender.role !== "user") return async () => {};
    const { user_minutes } = config.transcription;
    const [wanted, most] = [Math.max(seconds, LEAST_SECONDS), user_minutes * 60];
    let fits = false;
    await change(sender, (own, all) => {
      fits = own + wanted <= most && all + wanted <= most * SHARES;
      return fits ? own + wanted : own;
    });
    if (!fits) {
      const text = `It is over what is left of today's allowance for voice notes, which is at most ${count(user_minutes, "minute")}.`;
      throw new LimitError(`${text} Type your message instead.`, { allowance: "day" });
    }
    return async (billed: number) => {
      const counted = billed > 0 ? Math.max(billed, LEAST_SECONDS) : 0;
      await change(sender, (own) => own - wanted + counted);
    };
  };
}
