// Parses untrusted input in another process, which that input may stall or exhaust. A thread would
// not do: one that runs out of memory can take the whole program with it.
import { fork } from "node:child_process";
import { once } from "node:events";
import { getCompileCacheDir } from "node:module";

const MOST_HEAP_MIB = 512;
/** WebAssembly's memory is outside the heap, so it has a limit of its own. */
const MOST_WASM_MIB = 768;
const WASM_PAGES_PER_MIB = 16;

export interface Outcome<Answer> {
  /** The last message that the process sent, even if it then died. */
  answer?: Answer;
  timedOut: boolean;
}

/**
 * Starts `script`, sends it `input`, and waits for it to end. It gets none of the environment.
 * Name the script `*-child.ts`, so that the build gives it a bundle. Buffers and native libraries
 * are outside both limits on memory, so the script must bound those itself.
 */
export async function runGuarded<Answer>(
  script: URL,
  input: object,
  { seconds, signal }: { seconds: number; signal?: AbortSignal },
): Promise<Outcome<Answer>> {
  const child = fork(script, {
    execArgv: [
      `--max-old-space-size=${MOST_HEAP_MIB}`,
      `--wasm-max-mem-pages=${MOST_WASM_MIB * WASM_PAGES_PER_MIB}`,
    ],
    env: { NODE_COMPILE_CACHE: getCompileCacheDir() },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
    signal,
  });
  let answer: Answer | undefined;
  child.on("message", (message: Answer) => {
    answer = message;
  });
  // A failure to send means that the child has died, and so gives no answer.
  child.send(input, () => {});
  await once(child, "close").catch((error) => {
    throw signal?.aborted ? new Error("Stopped by the user.") : error;
  });
  return { answer, timedOut: child.killed };
}

/** In the script: the `input` of `runGuarded`. */
export async function guardedInput<Input>(): Promise<Input> {
  const [input] = await once(process, "message");
  return input;
}

/** In the script: sends an answer, which replaces any earlier one. */
export function sendAnswer(answer: unknown): Promise<unknown> {
  return new Promise((sent) => process.send?.(answer, sent));
}
