// Makes the vectors that a scope's passages lack, in batches.

import { join } from "node:path";
import { tryLock } from "../../../lib/lock.ts";
import type { MemoryFiles } from "../files.ts";
import type { Scope } from "../scope.ts";
import { StatusError } from "./client.ts";
import { type Endpoint, PROBE } from "./endpoint.ts";
import { vectorsOf } from "./vectors.ts";

const BATCH = 32;
/** What servers answer to too many texts, or to one that is too long for the model. */
const MAY_BE_TOO_LARGE = [400, 413, 422, 500];
/** In characters. A text that is refused at this length is left to the search by words. */
const SHORTEST = 100;

/** Each batch is saved as it comes, so an interruption loses at most one. */
export async function fill(
  scope: Scope,
  files: MemoryFiles,
  endpoint: Endpoint,
  closed: AbortSignal,
) {
  const { model } = endpoint;
  const nextBatch = async (below?: number) =>
    (await files.useIndex(scope, (index) => vectorsOf(index, model).missing(BATCH, below))) ?? [];

  if (!(await files.useIndex(scope, (index) => vectorsOf(index, model).isBehind()))) return;
  // Another process may be paying for the same vectors.
  const unlock = await tryLock(join(scope.state, "embeddings.lock"), 0);
  if (!unlock) return;
  using _held = { [Symbol.dispose]: unlock };

  for (let batch = await nextBatch(); batch.length > 0 && !endpoint.isDown(); ) {
    const vectors = await embedAll(
      batch.map(({ text }) => text),
      endpoint,
    );
    if (closed.aborted) return;
    const made = batch.map(({ hash }, at) => ({ hash, vector: vectors[at] }));
    const isSameSize = await files.useIndex(scope, (index) => vectorsOf(index, model).save(made));
    if (isSameSize === false)
      throw new Error("Its vectors have changed size, so all are made again.");
    if (closed.aborted) return;
    batch = await nextBatch(batch.at(-1)?.id);
  }
}

/** Servers differ in their limits, so what one refuses is halved and sent again. */
async function embedAll(texts: string[], endpoint: Endpoint): Promise<(number[] | undefined)[]> {
  try {
    return await endpoint.embed(texts);
  } catch (error) {
    if (!(error instanceof StatusError && MAY_BE_TOO_LARGE.includes(error.status))) throw error;
  }
  // If it refuses one word too, the texts are not at fault, and this throws.
  await endpoint.embed([PROBE]);
  if (texts.length > 1) {
    const half = Math.ceil(texts.length / 2);
    const first = await embedAll(texts.slice(0, half), endpoint);
    return [...first, ...(await embedAll(texts.slice(half), endpoint))];
  }
  const [text = ""] = texts;
  return text.length > SHORTEST
    ? await embedAll([text.slice(0, text.length / 2)], endpoint)
    : [undefined];
}
