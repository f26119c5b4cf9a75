// Chooses the server that transcribes, and its key, model and price.
import type { Llm } from "../../../../src/core/model.ts";
import { providerOf } from "../../core/providers.ts";
import type { Settings } from "./settings.ts";

/** Dollars for a minute at OpenAI. docs/voice.md has the source. */
const OPENAI_PRICES = new Map([["gpt-transcribe", 0.0045]]);

export const HOW_TO_TURN_ON =
  "To turn them on, set transcription.api_key in config.user.yaml to an OpenAI key, or " +
  "transcription.api_base to any server that has OpenAI's /audio/transcriptions.";

export const NO_PRICE =
  "budget.daily_usd cannot be kept, as this server's transcripts have no price. " +
  "Set transcription.usd_per_minute, to 0 if they are free.";

export interface Service {
  url: URL;
  key?: string;
  model: string;
  usdPerMinute?: number;
}

/** `llm` is the model that will answer. Undefined if no server is set, and its provider has none. */
export function serviceFor(settings: Settings, llm?: Llm): Service | undefined {
  const openai = providerOf("openai").address;
  const ownKey = settings.api_key?.trim();
  const isImplied = !settings.api_base && !ownKey && llm?.provider === "openai";
  const base = settings.api_base ?? (isImplied ? llm.api_base : ownKey && openai);
  if (!base) return undefined;

  const url = endpointAt(base);
  const isAt = (other = "") => URL.canParse(other) && endpointAt(other).href === url.href;
  const isOpenai = isImplied || isAt(openai);
  const model = settings.model ?? (isOpenai ? "gpt-transcribe" : "whisper-1");
  return {
    url,
    // The model's key goes only to the address that it is already sent to.
    key: ownKey || (isAt(llm?.api_base) ? llm?.api_key : undefined),
    model,
    usdPerMinute: settings.usd_per_minute ?? (isOpenai ? OPENAI_PRICES.get(model) : undefined),
  };
}

/** People often paste a whole endpoint where its base belongs. */
function endpointAt(base: string): URL {
  const url = new URL(base);
  const root = url.pathname.replace(
    /(\/audio\/transcriptions|\/chat\/completions|\/responses)?\/?$/,
    "",
  );
  url.pathname = `${root}/audio/transcriptions`;
  return url;
}
