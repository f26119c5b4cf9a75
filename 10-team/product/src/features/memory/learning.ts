// Runs reflection and the dream, on request or when they are due.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { Activity } from "../../core/activity.ts";
import { LimitError } from "../../core/spending.ts";
import { activityId } from "../../core/stopping.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { DAY, HOUR, MINUTE } from "../../lib/duration.ts";
import { describeError } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";
import { tryLock } from "../../lib/lock.ts";
import { NAME } from "../../lib/name.ts";
import { count, dayOf } from "../../lib/text.ts";
import { offsetAt } from "../../lib/zone-offset.ts";
import { dream } from "./dream.ts";
import { journalOf, type Turn } from "./journal.ts";
import { reflect } from "./reflect.ts";
import type { Scope } from "./scope.ts";
import type { MemoryApp } from "./settings.ts";
import type { MemoryStore } from "./store.ts";
import { type ListModel, listModel, type Payer } from "./think.ts";

const VERSION = 1;
/** How many turns are read at a time, except by /dream. */
const MOST_IN_A_PASS = 100;
/** Learning belongs to no chat, so a bare /stop leaves it alone. */
const NO_CHAT = { ...TERMINAL, conversation: "learning" };
/** Times are in milliseconds. */
const progress = z.object({
  lastTurn: z.number().default(0),
  lastReflection: z.number().default(0),
  lastDream: z.number().default(0),
  agedOn: z.string().default(""),
  /** How many passes in a row have failed, and when the next may start. */
  failures: z.number().default(0),
  notBefore: z.number().default(0),
});
type Progress = z.infer<typeof progress>;

export type Learning = ReturnType<typeof learner>;

export function learner(app: MemoryApp, memory: MemoryStore) {
  const { tellOwner, now, warn, zones } = app;
  const { learned, settings } = memory;
  const underWay = new Set<Activity>();
  /** After /stop, this process does no learning in any scope until this time. */
  let stoppedUntil = 0;

  function progressOf({ state }: Scope): Progress {
    const file = join(state, "progress.json");
    const stored = existsSync(file) ? parseJson(readFileSync(file, "utf8")) : {};
    if (Object(stored).version > VERSION)
      throw new Error(`${file} is from a newer ${NAME}. Upgrade.`);
    return progress.safeParse(stored).data ?? progress.parse({});
  }

  function saveProgress(scope: Scope, changes: Partial<Progress>): void {
    const text = JSON.stringify({ version: VERSION, ...progressOf(scope), ...changes });
    replaceFile(join(scope.state, "progress.json"), text, 0o600);
  }

  const lock = (scope: Scope) => tryLock(join(scope.state, "learning.lock"));

  const today = () => dayOf(now(), zones.workspace());

  function zoneOf({ by }: Turn): string | undefined {
    const [platform = "", user = ""] = by.split(/:(.*)/);
    return zones.of({ platform, user });
  }

  async function reflectNow(scope: Scope, model: ListModel, turns: string[], isAsked = true) {
    saveProgress(scope, { lastTurn: lastTurnIn(scope) });
    const { failures } = progressOf(scope);
    const added = await reflect(scope, memory, model, { turns, warn, failures, isAsked, zoneOf });
    saveProgress(scope, { lastReflection: now().getTime() });
    return added;
  }

  async function dreamNow(scope: Scope, model: ListModel) {
    const day = today();
    const { agedOn } = progressOf(scope);
    const setAged = () => saveProgress(scope, { agedOn: day });
    const changes = await dream(scope, memory, model, { today: day, agedOn, setAged });
    saveProgress(scope, { lastDream: now().getTime() });
    return changes;
  }

  const lastTurnIn = (scope: Scope) =>
    Math.max(progressOf(scope).lastTurn, journalOf(scope).latest());

  /** Due once `dream_hour` has passed, so a machine that is off at night catches up later. */
  function isDreamDue(scope: Scope): boolean {
    const { dream_hour, dream_inactive_minutes, dream_min_observations } = settings();
    /** Counts days that start at `dream_hour` on the workspace's clock. */
    const nightOf = (time: number) =>
      Math.floor((time + offsetAt(time, zones.workspace()) - dream_hour * HOUR) / DAY);
    // A dream in the future was dated by a wrong clock.
    const { lastDream } = progressOf(scope);
    if (nightOf(lastDream) >= nightOf(now().getTime()) && lastDream <= now().getTime())
      return false;
    if (now().getTime() - lastTurnIn(scope) < dream_inactive_minutes * MINUTE) return false;
    return learned.observationsIn(scope) >= dream_min_observations;
  }

  const isReflectionDue = (scope: Scope) =>
    journalOf(scope).names().length >= settings().reflect_transcript_threshold;

  /** No real wait is as long as two days, so a longer one was stored while the clock was wrong. */
  function isWaiting(until: number): boolean {
    const left = until - now().getTime();
    return left > 0 && left < 2 * DAY;
  }

  const isDue = (scope: Scope) =>
    !isWaiting(progressOf(scope).notBefore) && (isReflectionDue(scope) || isDreamDue(scope));

  /** Each attempt may cost money, so the backoff is stored, and applies to every process. */
  async function runIfDue(scope: Scope, shutdown: AbortSignal): Promise<void> {
    const stopped = new AbortController();
    const signal = AbortSignal.any([shutdown, stopped.signal]);
    const activity: Activity = {
      id: activityId(scope.state),
      what: `Learning, for ${scope.agent} (${scope.who})`,
      from: NO_CHAT,
      async stop() {
        stoppedUntil = now().getTime() + HOUR;
        stopped.abort();
      },
    };
    try {
      if (shutdown.aborted || isWaiting(stoppedUntil) || !isDue(scope)) return;
      const model = await listModel(app, scope, { sender: TERMINAL, signal, cause: "learning" });
      if (model.isPractice) return;
      const unlock = await lock(scope);
      if (!unlock) return;
      using _held = { [Symbol.dispose]: unlock };
      // Another process may have just tried.
      if (!isDue(scope)) return;
      underWay.add(activity);
      await pass(scope, model, signal).catch((error) => {
        if (stopped.signal.aborted) saveProgress(scope, { notBefore: stoppedUntil });
        else if (!shutdown.aborted) backOff(scope, error);
      });
    } catch (error) {
      warn(`Learning is put off, and nothing is lost. ${describeError(error)}`);
    } finally {
      underWay.delete(activity);
    }
  }

  async function pass(scope: Scope, model: ListModel, signal: AbortSignal): Promise<void> {
    const waiting = journalOf(scope).names();
    const backlog = waiting.length;
    const hasBacklog = backlog > MOST_IN_A_PASS;
    // Tell the owner once for each backlog: `notBefore` is set until the backlog is gone.
    if (hasBacklog && progressOf(scope).notBefore === 0) {
      const text =
        `${count(backlog, "turn")} are waiting to be learned from. ${NAME} reads ${MOST_IN_A_PASS} ` +
        "an hour, within the daily allowance. /dream reads them all, and memory.learn: false none.";
      await tellOwner(text, `backlog:${today()}`);
    }
    try {
      await reflectNow(scope, model, waiting.slice(0, MOST_IN_A_PASS), false);
    } finally {
      // Dream even if reflection failed, or a few turns that the model refuses would block every dream.
      if (!signal.aborted && isDreamDue(scope)) await dreamNow(scope, model);
    }
    saveProgress(scope, { failures: 0, notBefore: hasBacklog ? now().getTime() + HOUR : 0 });
  }

  function backOff(scope: Scope, error: unknown): void {
    if (error instanceof LimitError) {
      // The owner has been told, and the allowance starts again at midnight.
      const time = now().getTime();
      const sinceMidnight = (time + offsetAt(time, zones.workspace())) % DAY;
      saveProgress(scope, { notBefore: time - sinceMidnight + DAY });
      return;
    }
    const { failures } = progressOf(scope);
    const wait = Math.min(15 * MINUTE * 2 ** failures, 12 * HOUR);
    saveProgress(scope, { failures: failures + 1, notBefore: now().getTime() + wait });
    warn(`Learning is put off, and nothing is lost. ${describeError(error)}`);
  }

  async function withLock<Result>(scope: Scope, work: () => Promise<Result>): Promise<Result> {
    const unlock = await lock(scope);
    if (unlock) return await work().finally(unlock);
    throw new Error("This memory is being worked on just now. Try again in a minute.");
  }

  return {
    progressOf,
    runIfDue,
    running: async () => [...underWay],
    withLock,
    reflect: (scope: Scope, payer: Payer) =>
      withLock(scope, async () => {
        const latest = journalOf(scope).names().slice(-MOST_IN_A_PASS);
        return await reflectNow(scope, await listModel(app, scope, payer), latest);
      }),
    dream: (scope: Scope, payer: Payer) =>
      withLock(scope, async () => {
        const model = await listModel(app, scope, payer);
        // The practice model would merge nothing, age real memories, and make poor axioms.
        if (model.isPractice && learned.memories.read(scope).some(({ practice }) => !practice)) {
          throw new Error(
            "The practice model cannot dream over what a real one has learned. Use a real model.",
          );
        }
        await reflectNow(scope, model, journalOf(scope).names());
        return await dreamNow(scope, model);
      }),
  };
}
