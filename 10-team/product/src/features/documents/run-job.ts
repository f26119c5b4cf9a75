// Runs one job in a guarded process, and words its failure.
import { runGuarded } from "../../lib/guarded-process.ts";
import { Slots } from "../../lib/slots.ts";
import { type Answer, type Job, type Results, TOO_COMPLEX } from "./job.ts";

const MOST_SECONDS = 30;
/** A process may use a gigabyte, so a burst of files must not start one each. */
const MOST_AT_ONCE = 2;

const slots = new Slots();

export async function runJob<Given extends Job>(
  job: Given,
  name: string,
  signal = new AbortController().signal,
): Promise<Results[Given["task"]]> {
  using _slot = await slots.take("", MOST_AT_ONCE, signal);
  const script = new URL("./document-child.ts", import.meta.url);
  const bounds = { seconds: MOST_SECONDS, signal };
  const { answer, timedOut } = await runGuarded<Answer<Results[Given["task"]]>>(
    script,
    job,
    bounds,
  );
  if (answer && "result" in answer) return answer.result;
  const tooSlow = `took more than ${MOST_SECONDS} seconds to read. Split it, or save it again.`;
  throw new Error(`${name} ${answer?.refusal ?? (timedOut ? tooSlow : TOO_COMPLEX)}`);
}
