// `--mode rpc`: another program drives one session, in JSON lines on stdin and stdout.
import { addAbortSignal } from "node:stream";
import type { Feature } from "../../../src/core/feature.ts";
import type { Additions } from "../app.ts";
import type { Options } from "../cli/arguments.ts";
import type { Host } from "../lib/host.ts";
import { readLines, TOO_LONG } from "../lib/lines.ts";
import { tooLarge } from "../lib/text.ts";
import { decodeStream } from "../lib/text-file.ts";
import { embed } from "../sdk/session.ts";
import { requests } from "./requests.ts";
import { type Wire, wireTo } from "./wire.ts";

const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** Returns the exit code. */
export async function serveRpc(options: Options, host: Host, added: Additions = {}) {
  const wire = wireTo(host.stdout);
  const features = [...(added.features ?? []), pacedBy(wire)];
  const { chat, session, begin } = await embed(options, host, { ...added, features }, wire.dialogs);
  const { answer, refuse, finished } = requests(session, wire);
  session.subscribe(wire.writeEvent);
  // Not awaited: an extension may ask a question, and the loop below must read the answer.
  void begin();

  const ending = new AbortController();
  const { signal } = ending;
  const stopListening = onFirstSignal(host, (code) => ending.abort(code));
  const most = chat.app.limits.request_bytes;
  try {
    for await (const line of readLines(decodeStream(addAbortSignal(signal, host.stdin)), most)) {
      if (signal.aborted) break;
      if (line === TOO_LONG || Buffer.byteLength(line) > most) {
        refuse(`${tooLarge("That line", most)} Send less, or raise limits.request_bytes.`);
      } else if (line.trim() !== "") await answer(line);
      await wire.drained(signal);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await session.dispose().then(finished).finally(stopListening);
  }
  return signal.aborted ? Number(signal.reason) : 0;
}

/** Backpressure: the agent waits for a slow client, so at most one round of events is buffered. */
function pacedBy(wire: Wire): Feature {
  return {
    wrapModel: (next) => async (request, stream) => {
      await wire.drained(stream.signal);
      return await next(request, stream);
    },
  };
}

/** A second signal finds no listener, and so ends the process at once. */
function onFirstSignal(host: Host, end: (code: number) => void): () => void {
  const listeners = Object.entries(EXIT_CODES).map(([name, code]) => {
    function listener(): void {
      stopListening();
      end(code);
    }
    host.on(name, listener);
    return { name, listener };
  });
  function stopListening(): void {
    for (const { name, listener } of listeners) host.off(name, listener);
  }
  return stopListening;
}
