// Turns HTML into Markdown in another process, which a hostile page may stall or exhaust.
// A thread would not do: one that runs out of memory can take the whole program with it.
import { fork } from "node:child_process";
import { once } from "node:events";
import { getCompileCacheDir } from "node:module";

const MOST_SECONDS = 10;
const MOST_HEAP_MIB = 512;

export async function convert(html: string, url: string, signal: AbortSignal): Promise<string> {
  const child = fork(new URL("./convert-child.ts", import.meta.url), {
    execArgv: [`--max-old-space-size=${MOST_HEAP_MIB}`],
    env: { NODE_COMPILE_CACHE: getCompileCacheDir() },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    timeout: MOST_SECONDS * 1000,
    killSignal: "SIGKILL",
    signal,
  });
  // The child sends plain text, then Markdown. If it dies between the two, the plain text is used.
  let best: string | undefined;
  child.on("message", (text: string) => {
    best = text;
  });
  // A failure to send means that the child has died, which is handled below.
  child.send({ html, url }, () => {});
  await once(child, "close").catch((error) => {
    throw signal.aborted ? new Error("Stopped by the user.") : error;
  });
  if (best === undefined) throw new Error("The page could not be converted. Try another.");
  return best;
}
