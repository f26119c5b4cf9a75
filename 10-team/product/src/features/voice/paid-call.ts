// Asks for a transcript within the budgets and a time limit, and counts what that cost.
import type { Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { backoff, pause } from "../../lib/clock.ts";
import { describeError } from "../../lib/errors.ts";
import { count } from "../../lib/text.ts";
import { type Audio, guessSeconds } from "./audio.ts";
import { userMinutes } from "./minutes.ts";
import { RefusedError, requestTranscript } from "./request.ts";
import { NO_PRICE, type Service } from "./service.ts";
import type { VoiceConfig } from "./settings.ts";

const TRIES = 3;
/** A server gets `least`, plus the recording's length. Node's `fetch` gives up after 300 seconds. */
const WAIT_SECONDS = { least: 90, most: 290 };

interface Call {
  service: Service;
  audio: Audio;
  /** The recording's length, if it is known. */
  seconds?: number;
  sender: Sender;
  signal: AbortSignal;
}

export function paidCalls(app: App<VoiceConfig>) {
  const { engine, config, warn } = app;
  const reserve = userMinutes(app);

  /** Only a request that cost nothing is repeated. */
  async function withRetries({ service, audio, signal }: Call, seconds: number) {
    const wait = Math.min(WAIT_SECONDS.least + Math.round(seconds), WAIT_SECONDS.most);
    const ended = new AbortController();
    const late = `${service.url.host} gave no transcript in ${count(wait, "second")}. Send it again.`;
    void pause(app, wait * 1000, ended.signal).then(() => ended.abort(new Error(late)));
    const limited = AbortSignal.any([signal, ended.signal]);
    try {
      for (let tries = 1; ; tries++) {
        try {
          return await requestTranscript(service, audio, limited);
        } catch (error) {
          if (!(error instanceof RefusedError && error.isTemporary) || tries === TRIES) throw error;
          await pause(app, backoff(tries), limited);
          if (limited.aborted) throw error;
        }
      }
    } finally {
      ended.abort();
    }
  }

  return async (call: Call): Promise<string> => {
    const { service, audio, sender } = call;
    const { model, usdPerMinute } = service;
    const costOf = (seconds: number) =>
      usdPerMinute === undefined ? undefined : (usdPerMinute * seconds) / 60;
    const expected = call.seconds ?? guessSeconds(audio);
    const [meter] = engine.hooks().all("meter");

    if (usdPerMinute === undefined && config.budget.daily_usd !== undefined) {
      throw new Error(NO_PRICE);
    }
    await meter?.check(sender, { model, usd: costOf(expected) });
    const settle = await reserve(sender, expected);

    /** Never throws, or a transcript that has been paid for would be lost. */
    async function bill(seconds: number, estimated: boolean): Promise<void> {
      if (seconds > 0) meter?.record(sender, { model, seconds, usd: costOf(seconds), estimated });
      await settle(seconds).catch((error) => warn(describeError(error)));
    }

    const { text, seconds } = await withRetries(call, expected).catch(async (error) => {
      // A request that is stopped, or breaks off, is billed all the same.
      await bill(error instanceof RefusedError ? 0 : expected, true);
      throw error;
    });
    await bill(seconds || expected, !seconds && !call.seconds);
    return text;
  };
}
