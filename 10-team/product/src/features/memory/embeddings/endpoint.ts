// The embeddings endpoint as the rest of memory uses it: within the budgets, and behind a circuit
// breaker. Once a call fails or is slow, no turn waits for it until a probe in the background succeeds.

import { estimate } from "../../../../../src/core/tokens.ts";
import type { PaidWork, Payer } from "../../../base/usage/meter.ts";
import { backoff, pause } from "../../../lib/clock.ts";
import { describeError } from "../../../lib/errors.ts";
import { redact } from "../../../lib/secrets.ts";
import { dayOf } from "../../../lib/text.ts";
import type { EmbeddingSettings, MemoryApp } from "../settings.ts";
import { requestVectors } from "./client.ts";

/** The longest that a turn waits for its query's vector. */
export const PATIENCE_MS = 1500;
export const PROBE = "test";
/** The owner is told after this many failures in a row, which take about four minutes. */
const FAILURES_TO_REPORT = 9;
const OPENAI_USD_PER_MILLION = new Map([
  ["text-embedding-3-small", 0.02],
  ["text-embedding-3-large", 0.13],
  ["text-embedding-ada-002", 0.1],
]);
const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

/** A budget is spent. The endpoint itself may be well. */
class OverBudgetError extends Error {}

export type Endpoint = ReturnType<typeof openEndpoint>;

/** `closed` ends its requests and its probes. `onRecovery` is called when it works again. */
export function openEndpoint(
  app: MemoryApp,
  settings: EmbeddingSettings,
  closed: AbortSignal,
  onRecovery: () => void,
) {
  const meters = () => app.engine.hooks().all("meter");
  let outage: string | undefined;
  let overBudget: string | undefined;
  let failures = 0;
  /** While it is set, a batch that works does not shorten the wait: batches may be what slows queries. */
  let lastQueryFailed = false;

  /** The `prices` setting comes first. Without it, a model on this machine is taken to be free. */
  function workOf(tokens: number): PaidWork {
    const { model, api_base } = settings;
    const isLocal = THIS_MACHINE.includes(new URL(api_base).hostname);
    const price = OPENAI_USD_PER_MILLION.get(model) ?? (isLocal ? 0 : undefined);
    const isKnown = price !== undefined && !(model in app.config.prices);
    return { model, tokens, usd: isKnown ? (price * tokens) / 1e6 : undefined };
  }

  async function checkBudget(payer: Payer): Promise<void> {
    try {
      for (const meter of meters()) await meter.check(payer, workOf(1));
      overBudget = undefined;
    } catch (error) {
      overBudget = describeError(error);
      throw new OverBudgetError(overBudget);
    }
  }

  async function request(texts: string[], payer: Payer, session?: string): Promise<number[][]> {
    const secrets = app.secretsOf();
    const masked = texts.map((text) => redact(text, secrets));
    const { vectors, tokens } = await requestVectors(settings, app.env, masked, closed);
    const estimated = tokens === undefined || undefined;
    const work = { ...workOf(tokens ?? estimate(masked)), session, estimated };
    for (const meter of meters()) meter.record(payer, work);
    return vectors;
  }

  /** A late request is left to finish, since it may be loading a local model. */
  async function inTime<Result>(work: Promise<Result>): Promise<Result> {
    const done = new AbortController();
    const late = app.sleep(PATIENCE_MS, done.signal).then(() => {
      throw new Error(`It took over ${PATIENCE_MS / 1000} seconds to answer.`);
    });
    return await Promise.race([work, late]).finally(() => done.abort());
  }

  function failed(error: unknown): void {
    if (closed.aborted || outage || error instanceof OverBudgetError) return;
    outage = describeError(error);
    if (failures === 0) app.warn(whatIsWrong());
    void probeUntilWell();
  }

  const whatIsWrong = () =>
    `memory.embeddings is not working, so recall goes by words alone. ${outage}`;

  async function probeUntilWell(): Promise<void> {
    while (outage && !closed.aborted) {
      if (++failures === FAILURES_TO_REPORT) {
        const id = `embeddings:${dayOf(app.now(), app.zones.workspace())}`;
        await app.tellOwner(whatIsWrong(), id).catch((error) => app.warn(describeError(error)));
      }
      await pause(app, backoff(failures), closed);
      if (closed.aborted) return;
      const probe = request([PROBE], "learning");
      outage = await inTime(probe).then(() => undefined, describeError);
      // One probe at a time, so that they do not pile up on a slow server.
      await probe.catch(() => {});
    }
    onRecovery();
  }

  return {
    /** Vectors from different servers or models cannot be compared. */
    model: `${settings.model} ${new URL(settings.api_base).origin}`,
    isDown: () => outage !== undefined,
    problem: () => outage ?? overBudget,
    failed,

    /** For background work. The caller reports a failure that it cannot get around. */
    async embed(texts: string[]): Promise<number[][]> {
      await checkBudget("learning");
      const vectors = await request(texts, "learning");
      if (texts[0] !== PROBE && !lastQueryFailed) failures = 0;
      return vectors;
    },

    /** For a query that someone is waiting on. Undefined if there is none in time. */
    async embedQuickly(text: string, payer: Payer, session?: string) {
      if (outage) return undefined;
      try {
        await checkBudget(payer);
        const [vector] = await inTime(request([text], payer, session));
        failures = 0;
        lastQueryFailed = false;
        return vector;
      } catch (error) {
        lastQueryFailed = true;
        failed(error);
        return undefined;
      }
    },
  };
}
