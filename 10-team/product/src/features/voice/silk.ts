// Decodes SILK, Tencent's speech format, which servers do not take. The decoder runs in another
// process, since a damaged file could stall it.
import { runGuarded } from "../../lib/guarded-process.ts";
import { type Audio, SAMPLE_RATE, wav } from "./audio.ts";

const MOST_SECONDS = 20;
/** A phone records a minute of SILK at most. Ten are 19 MB of WAV, and OpenAI takes 25. */
const MOST_MINUTES = 10;

export interface SilkJob {
  bytes: Uint8Array;
  sampleRate: number;
  mostMs: number;
}
export type SilkResult = Uint8Array | "too long";

export async function decodeSilk(bytes: Buffer, signal: AbortSignal): Promise<Audio> {
  const job: SilkJob = { bytes, sampleRate: SAMPLE_RATE, mostMs: MOST_MINUTES * 60_000 };
  const script = new URL("./silk-child.ts", import.meta.url);
  const { answer } = await runGuarded<SilkResult>(script, job, { seconds: MOST_SECONDS, signal });
  if (answer === "too long") throw new Error(`It is over the limit of ${MOST_MINUTES} minutes.`);
  if (!answer?.length) throw new Error("The recording is damaged. Send it again.");
  return wav(answer);
}
