// The limits that only a server has. It must refuse, and then go on answering.
import type { Bench } from "../measure.ts";
import { numbers, show, startBrine, workspaceWith } from "./running.ts";
import { scriptedModel } from "./scripted-model.ts";

/** Buffers are outside the heap, so the peak of the whole process is judged as well. */
export const CAP = "--max-old-space-size=128";
const MOST = { seconds: 5, peak: 256 };

export function judge(label: string, milliseconds: number, peak: number): void {
  const seconds = milliseconds / 1000;
  const isMet = seconds <= MOST.seconds && peak <= MOST.peak;
  const figure = `${seconds.toFixed(2)} s, ${peak.toFixed(0)} MiB`;
  show(label, figure, `≤ ${MOST.seconds} s, ≤ ${MOST.peak} MiB`, isMet);
}

export async function serverLimits(bench: Bench): Promise<void> {
  const [asked, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  using model = await scriptedModel(async ({ words }) => {
    if (words === "Hold on") {
      asked.resolve();
      await released.promise;
    }
    return `pong: ${words}`;
  });
  await using server = await startBrine(bench, workspaceWith(bench), model.url, [CAP]);

  async function refuses(label: string, wanted: number, send: () => Promise<{ status: number }>) {
    const started = performance.now();
    const { status } = await send();
    const time = performance.now() - started;
    if (status !== wanted) throw new Error(`${label} got ${status}, not ${wanted}.`);
    await server.chat("other", "Still there?");
    judge(label, time, (await server.usage()).peak);
  }

  const letters = (mebibytes: number) => ({ source: "a", content: "a".repeat(mebibytes << 20) });
  await refuses("An HTTP body of 40 MiB", 413, () => server.post(letters(40)));
  await refuses("A message of 30 MiB, over HTTP", 413, () => server.post(letters(30)));

  const first = server.chat("busy", "Hold on");
  await asked.promise;
  const more = numbers(101).map((index) => server.post({ source: "busy", content: `${index}` }));
  await refuses("101 messages waiting in one chat", 429, () => Promise.race(more));
  released.resolve();
  await first;
  const answered = (await Promise.all(more)).filter(({ status }) => status === 200).length;
  if (answered !== 100) throw new Error(`${answered} of the 100 waiting messages were answered.`);
}
