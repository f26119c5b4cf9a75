// Decodes SILK, WeChat's format, which no server takes. The decoder runs in another process, since
// a damaged file could stall it.
import { fork } from "node:child_process";
import { once } from "node:events";
import { type Audio, SAMPLE_RATE, wav } from "./audio.ts";

const TIMEOUT_MS = 20_000;
/** WeChat records a minute at most. Ten are 19 MB of WAV, and OpenAI takes 25. */
const MOST_MINUTES = 10;

export interface SilkJob {
  bytes: Uint8Array;
  sampleRate: number;
  mostMs: number;
}
export type SilkResult = Uint8Array | "too long";

export async function decodeSilk(bytes: Buffer, signal: AbortSignal): Promise<Audio> {
  const child = fork(new URL("./silk-child.ts", import.meta.url), {
    execArgv: [],
    env: {},
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
    signal,
  });
  let result: SilkResult | undefined;
  child.on("message", (sent: SilkResult) => {
    result = sent;
  });
  const job: SilkJob = { bytes, sampleRate: SAMPLE_RATE, mostMs: MOST_MINUTES * 60_000 };
  // A failure to send means that the child has died, which is handled below.
  child.send(job, () => {});
  await once(child, "close");
  if (result === "too long") throw new Error(`It is over the limit of ${MOST_MINUTES} minutes.`);
  if (!result?.length) throw new Error("The recording is damaged. Send it again.");
  return wav(result);
}
