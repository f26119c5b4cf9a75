// Turns a recording into words, and decides what its sender is told when that fails.
import { hash } from "node:crypto";
import type { Feature } from "../../../../src/core/feature.ts";
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { LimitError } from "../../core/spending.ts";
import { describeError } from "../../lib/errors.ts";
import { setNewest } from "../../lib/recent.ts";
import { Slots } from "../../lib/slots.ts";
import { count } from "../../lib/text.ts";
import { llmOfChat } from "../../server/conversations.ts";
import type { Recording } from "../../server/speech.ts";
import { type Audio, formatOf, secondsIn } from "./audio.ts";
import { paidCalls } from "./paid-call.ts";
import { HOW_TO_TURN_ON, type Service, serviceFor } from "./service.ts";
import type { VoiceConfig } from "./settings.ts";
import { decodeSilk } from "./silk.ts";

const MOST_AT_ONCE = 4;
const MOST_CACHED = 100;
/** Each new start may pay for the recording again, so it is given up after this many. */
const MOST_CRASHES = 2;
/** What Whisper writes for silence and noise, such as `[BLANK_AUDIO]` or `(wind blowing)`. */
const SOUND = /\[[^[\]]*\]|\([^()]*\)/g;

export type Transcribe = NonNullable<Feature["transcribe"]>;

export function transcriber(app: App<VoiceConfig>): Transcribe {
  const { config, warn } = app;
  const call = paidCalls(app);
  const slots = new Slots();
  /** By the hash of the file, which comes again with each edit of its message, and each reply to it. */
  const cache = new Map<string, string>();

  async function transcribe(file: Recording, sender: Sender, signal: AbortSignal) {
    const format = formatOf(file);
    if (!format && !file.voice) return undefined;
    const failed = (error: unknown) => report(error, sender, signal);
    const service = await serviceOf(sender).catch(failed);
    if (!service) throw new Error(turnedOff(sender));
    if (!format) throw new Error("The recording is damaged, or in an unknown format.");

    const key = hash("sha256", file.bytes);
    let text = cache.get(key);
    if (text === undefined) {
      if (file.crashes > MOST_CRASHES) {
        throw new Error("The server went down each time it worked on that. Send it again.");
      }
      using _slot = await slots.take("", MOST_AT_ONCE, signal);
      const { bytes } = file;
      const audio = format === "silk" ? await decodeSilk(bytes, signal) : { format, bytes };
      const seconds = lengthOf(file, audio);
      const answer = await call({ service, audio, seconds, sender, signal }).catch(failed);
      text = answer.toWellFormed().trim();
      setNewest(cache, key, text, MOST_CACHED);
    }
    const hasWords = /[\p{L}\p{N}]/u.test(text.replace(SOUND, ""));
    if (!hasWords) throw new Error("No speech was heard in it.");
    return text;
  }

  /** In seconds, if it is known. Throws if the recording is too long. */
  function lengthOf(file: Recording, audio: Audio): number | undefined {
    const { max_minutes } = config.transcription;
    // The sender's app wrote both numbers, so the larger is believed.
    const seconds = Math.max(file.seconds ?? 0, secondsIn(audio) ?? 0);
    if (seconds <= max_minutes * 60) return seconds || undefined;
    throw new Error(`It is over the limit of ${count(max_minutes, "minute")}. Send it in parts.`);
  }

  async function serviceOf(sender: Sender): Promise<Service | undefined> {
    return serviceFor(config.transcription, await llmOfChat(app, sender));
  }

  /** A cause may name files, servers or spending, which only an owner or admin may know of. */
  function report(error: unknown, sender: Sender, signal: AbortSignal): never {
    if (signal.aborted || error instanceof LimitError) throw error;
    warn(`A recording from ${identityOf(sender)} was not transcribed. ${describeError(error)}`);
    if (sender.role !== "user" && !sender.group) throw error;
    throw new Error("It could not be transcribed. Try again, or ask the owner to see the log.");
  }

  return transcribe;
}

function turnedOff({ role }: Sender): string {
  const advice =
    role === "user"
      ? "Type your message, or ask the owner to turn them on."
      : `${HOW_TO_TURN_ON} Then send /reload.`;
  return `Voice notes are not turned on. ${advice}`;
}
