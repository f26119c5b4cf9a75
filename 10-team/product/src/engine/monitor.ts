// Measures operations, and tracks how they nest, so that costs add up and spans find their parents.

import { AsyncLocalStorage } from "node:async_hooks";
import type { Incoming } from "../../../src/core/inbox.ts";
import {
  type Measures,
  type Operation,
  type Spent,
  type Subject,
  TOKEN_KINDS,
  type Who,
} from "../core/operations.ts";
import { describeError } from "../lib/errors.ts";
import type { Hooks } from "./combine.ts";

/** The work that the running code is part of: an operation, or the handling of a queued job. */
interface Scope {
  operation?: Operation;
  queued?: Queued;
  spent: Spent;
  traceparent?: string;
  outer?: Scope;
  /** A timer or a loop keeps the scope in which it was started, and must not use it afterwards. */
  isOver?: boolean;
}

/** What has been measured so far of a job from the inbox. */
interface Queued extends Pick<Measures, "startedAt" | "spent"> {
  from: Incoming["from"];
  turn?: Operation;
}

type Given<Type> = Who & Partial<Measures> & Subject & { type: Type };

export type Monitor = ReturnType<typeof createMonitor>;

export function createMonitor(hooks: () => Hooks, now: () => Date, warn: (text: string) => void) {
  const scopes = new AsyncLocalStorage<Scope | undefined>();

  function current(): Scope | undefined {
    const scope = scopes.getStore();
    return scope?.isOver ? undefined : scope;
  }

  function announce(hook: "operationStarted" | "operationEnded", operation: Operation): void {
    for (const listener of hooks().all(hook)) {
      try {
        listener(operation);
      } catch (error) {
        // The work itself has not failed.
        warn(`A hook failed in ${hook}. ${describeError(error)}`);
      }
    }
  }

  function begin(given: Given<Subject["type"]>): Operation {
    const operation: Operation = {
      ms: 0,
      outcome: "ok",
      spent: nothingSpent(),
      ...given,
      startedAt: given.startedAt ?? now().getTime(),
      cause: given.cause ?? current()?.traceparent,
    };
    announce("operationStarted", operation);
    return operation;
  }

  /** `work` fills in the outcome. If it throws and has set none, the outcome is "failed". */
  async function measure<Type extends Subject["type"], Result>(
    given: Given<Type>,
    work: (operation: Operation<Type>) => Promise<Result>,
  ): Promise<Result> {
    const start = performance.now();
    const operation = begin(given);
    const { spent, traceparent } = operation;
    const outer = current();
    const scope: Scope = { operation, spent, traceparent, outer };
    if (outer?.queued && operation.type === "turn") {
      // What follows the turn, such as a teammate's report, is caused by it.
      outer.queued.turn = operation;
      outer.traceparent = traceparent;
    }
    try {
      return await scopes.run(scope, work, operation as Operation<Type>);
    } catch (error) {
      if (operation.outcome === "ok") operation.outcome = "failed";
      operation.error = describeError(error);
      throw error;
    } finally {
      close(scope);
      operation.ms = performance.now() - start;
      announce("operationEnded", operation);
    }
  }

  /** For an operation that has ended already. It lasted from `startedAt` until now. */
  function report(given: Given<Subject["type"]>): Operation {
    const operation = begin(given);
    operation.ms = Math.max(0, now().getTime() - operation.startedAt);
    announce("operationEnded", operation);
    return operation;
  }

  /** Handles a queued job as part of whatever queued it, and not of whatever started its worker. */
  async function forJob<Result>({ from, message }: Incoming, work: () => Promise<Result>) {
    const spent = nothingSpent();
    const queued = { from, spent, startedAt: now().getTime() };
    const scope: Scope = { queued, spent, traceparent: message.traceparent };
    try {
      return await scopes.run(scope, work);
    } finally {
      close(scope);
    }
  }

  /** Adds one paid call to the current operation, and to each that it is within. */
  function spend(used: Omit<Spent, "calls">): void {
    for (let scope = current(); scope; scope = scope.outer) {
      const { spent } = scope;
      for (const kind of TOKEN_KINDS) spent[kind] += used[kind];
      spent.calls++;
      spent.usd =
        spent.usd === undefined || used.usd === undefined ? undefined : spent.usd + used.usd;
    }
  }

  return {
    measure,
    report,
    forJob,
    spend,
    /** Runs work that belongs to no turn, whichever turn set it off. */
    apart: <Result>(work: () => Result): Result => scopes.run(undefined, work),
    operation: () => current()?.operation,
    /** The queued job that is being handled, outside its turn. */
    queued: () => current()?.queued,
    /** To store with work that is put off, so that it joins the current trace. */
    traceparent: () => current()?.traceparent,
  };
}

function nothingSpent(): Spent {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, calls: 0, usd: 0 };
}

/** A socket or a timer can keep a scope in memory, so drop its references to messages. */
function close(scope: Scope): void {
  scope.isOver = true;
  scope.operation = undefined;
  scope.queued = undefined;
}
