// For `doctor`: whether voice notes are on, and with --live, whether the server takes a recording.

import type { Check, Live, Say } from "../../cli/doctor/checks.ts";
import type { Subject } from "../../cli/doctor/subject.ts";
import { SAMPLE_RATE, wav } from "./audio.ts";
import { requestTranscript } from "./request.ts";
import { HOW_TO_TURN_ON, NO_PRICE, type Service, serviceFor } from "./service.ts";
import type { VoiceConfig } from "./settings.ts";

const CHECK = { name: "voice", fix: "Check transcription in the config." };
const TIMEOUT_MS = 90_000;

export function settingsCheck(subject: Subject<VoiceConfig>): Check {
  const { transcription, budget } = subject.config;

  function run(say: Say): void {
    const service = serviceOf(subject, say);
    if (!service) {
      if (transcription.model)
        say.warning("transcription.model is set, but no server.", HOW_TO_TURN_ON);
      else say.note(`Voice notes are off. ${HOW_TO_TURN_ON}`);
    } else if (service.usdPerMinute === undefined && budget.daily_usd !== undefined) {
      say.fault(NO_PRICE);
    } else {
      say.ok(`${service.model} at ${service.url.host}`);
    }
  }

  return { ...CHECK, run };
}

export function liveCheck(subject: Subject<VoiceConfig>, { signal, consents }: Live): Check {
  async function run(say: Say): Promise<void> {
    const service = serviceOf(subject, say);
    if (!service) return;
    const { model, url } = service;
    if (!(await consents(`Have ${url.host} transcribe one second of silence?`, true))) {
      return say.note("Transcription was not tried.");
    }
    const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
    await requestTranscript(service, wav(new Uint8Array(SAMPLE_RATE * 2)), limited);
    say.ok(`${model} at ${url.host} took a recording`);
  }

  return { ...CHECK, run };
}

/** The service of the default agent's chats. */
function serviceOf(subject: Subject<VoiceConfig>, say: Say): Service | undefined {
  const { transcription, default_agent } = subject.config;
  // The `agents` check has already reported any mistake in their files.
  const agents = subject.agents({ ...say, warning() {}, fault() {} }).all();
  const agent = agents.find(({ id }) => id.toLowerCase() === default_agent.toLowerCase());
  return serviceFor(transcription, agent?.llm);
}
