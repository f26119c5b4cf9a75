// Counts what every call costs, and who it was for.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller, Turn } from "../../../../src/core/loop.ts";
import type { Llm, Model, ModelRequest } from "../../../../src/core/model.ts";
import { identityOf, TERMINAL } from "../../../../src/core/sender.ts";
import { estimate } from "../../../../src/core/tokens.ts";
import { faultOf } from "../../core/faults.ts";
import { costOf } from "../../core/prices.ts";
import { measureModel } from "../../engine/measure.ts";
import { lazyRoutes } from "../../http/routes.ts";
import { describeError } from "../../lib/errors.ts";
import type { App } from "../app.ts";
import { dailyBudget } from "./budget.ts";
import { usageSlashCommand } from "./command.ts";
import { accountOf } from "./daily.ts";
import { ledger } from "./ledger.ts";
import { usageFolder } from "./lines.ts";
import type { Meter, PaidWork, Payer } from "./meter.ts";
import type { Tokens } from "./totals.ts";
import type { FinishedModelCall, ModelCall } from "./watch.ts";

const NO_TOKENS = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export function usage(app: App): Feature {
  const { workspace, config, engine, now, warn } = app;
  const budget = dailyBudget(ledger(usageFolder(workspace)), app);
  const command = usageSlashCommand(budget, app);
  const priceOf = (model: string, used: Tokens) => costOf(model, used, config.prices, now())?.total;

  function charged({ model, provider }: Llm, used: Tokens) {
    if (provider === "practice") return { model: "practice", ...used, usd: 0 };
    return { model, ...used, usd: priceOf(model, used) };
  }

  function chargedFor({ model, tokens, usd }: PaidWork) {
    const used = { ...NO_TOKENS, input: tokens ?? 0 };
    return {
      model,
      ...used,
      usd: usd ?? (tokens === undefined ? undefined : priceOf(model, used)),
    };
  }

  /** A watcher that throws must not lose a reply that has been paid for. */
  function report(call: FinishedModelCall): void {
    for (const after of engine.hooks().all("afterModelCall")) {
      Promise.try(after, call).catch((cause) => {
        warn(`afterModelCall failed: ${describeError(cause)}`);
      });
    }
  }

  /** Records what each request has cost, however it ends. */
  function recorded(next: Model, turn: Omit<Turn, "model">): Model {
    return async (request, stream) => {
      const { llm } = request;
      const about = { session: turn.session.id, ...payerOf(turn) };
      const record = (used: Tokens) => budget.record({ ...about, ...charged(llm, used) });
      const ended = (used: Tokens) => ({
        ...callOf(llm, turn),
        tokens: { ...used },
        cost: charged(llm, used).usd,
      });

      let streamed = "";
      const onDelta: typeof stream.onDelta = (delta) => {
        streamed += delta.delta;
        stream.onDelta(delta);
      };
      const reply = await next(request, { ...stream, onDelta }).catch((error) => {
        // A call that is stopped, or breaks off, is billed all the same.
        const billed = streamed || stream.signal.aborted ? guess(request, streamed) : undefined;
        if (billed) record(billed);
        const reason = stream.signal.aborted ? "aborted" : faultOf(error)?.reason;
        report({ ...ended(billed ?? NO_TOKENS), error: { message: describeError(error), reason } });
        throw error;
      });
      const used = reply.usage ?? guess(request, reply.content);
      record(used);
      report(ended(used));
      return reply;
    };
  }

  const meter: Meter = {
    async check(payer, work) {
      const isByToken = work.tokens !== undefined;
      const { usd } = chargedFor(isByToken ? { ...work, tokens: 1 } : work);
      const unpriced = isByToken && usd === undefined ? work.model : undefined;
      await budget.check({ ...payerOf(callerFor(payer)), usd, unpriced });
    },
    record(payer, work) {
      const { session = "", estimated } = work;
      const spent = { session, ...payerOf(callerFor(payer)), ...chargedFor(work), estimated };
      // Learning is no part of the cost of a turn that happens to set it off.
      if (payer === "learning") engine.monitor.apart(() => budget.record(spent));
      else budget.record(spent);
    },
  };

  return {
    meter,
    commands: () => [command],
    routes: lazyRoutes(async () => (await import("./routes.ts")).usageRoutes(budget, app)),
    stages: { wrapModel: "usage" },
    wrapModel(next, turn) {
      const model = measureModel(engine.monitor, turn, recorded(next, turn));
      return async (request, stream) => {
        const { llm } = request;
        const { usd } = charged(llm, { ...NO_TOKENS, input: 1, output: 1 });
        const intent = {
          ...payerOf(turn),
          usd,
          unpriced: usd === undefined ? llm.model : undefined,
        };
        await budget.check(intent);
        for (const before of engine.hooks().all("beforeModelCall")) await before(callOf(llm, turn));
        stream.signal.throwIfAborted();
        const reply = await model(request, stream);
        // Tell the owner as soon as the allowance is used up, before the next call is refused.
        await budget.isOverAllowance(intent).catch(() => {});
        return reply;
      };
    },
  };
}

function callOf({ provider, model }: Llm, { session }: Pick<Turn, "session">): ModelCall {
  return { provider, model, sessionId: session.id };
}

type Cause = Pick<Caller, "sender" | "cause">;

function callerFor(payer: Payer): Cause {
  return payer === "learning" ? { sender: TERMINAL, cause: payer } : { sender: payer };
}

/** A helper has the sender of whoever started it, so its calls count for that person or job. */
function payerOf(caller: Cause) {
  const { sender, cause } = caller;
  const account = accountOf(caller);
  if (cause === "learning") return { account };
  return { account, person: identityOf(sender), job: sender.schedule?.job };
}

/** An estimate, for a call whose server reported no usage. */
function guess({ system, tools, messages }: ModelRequest, written: unknown) {
  const input = estimate([system, tools, messages]);
  return { ...NO_TOKENS, input, output: estimate(written), estimated: true };
}
