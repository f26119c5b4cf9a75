// Counts what every call costs, and who it was for.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Llm, ModelRequest } from "../../../../src/core/model.ts";
import { identityOf, TERMINAL } from "../../../../src/core/sender.ts";
import { estimate } from "../../../../src/core/tokens.ts";
import { costOf } from "../../core/prices.ts";
import { lazyRoutes } from "../../http/routes.ts";
import type { App } from "../app.ts";
import { dailyBudget } from "./budget.ts";
import { usageSlashCommand } from "./command.ts";
import { accountOf } from "./daily.ts";
import { ledger } from "./ledger.ts";
import { usageFolder } from "./lines.ts";
import type { Meter, PaidWork, Payer } from "./meter.ts";
import type { Tokens } from "./totals.ts";

const NO_TOKENS = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export function usage(app: App): Feature {
  const { workspace, config, now } = app;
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

  const meter: Meter = {
    async check(payer, work) {
      const isByToken = work.tokens !== undefined;
      const { usd } = chargedFor(isByToken ? { ...work, tokens: 1 } : work);
      const unpriced = isByToken && usd === undefined ? work.model : undefined;
      await budget.check({ ...payerOf(callerFor(payer)), usd, unpriced });
    },
    record(payer, work) {
      const { session = "", estimated } = work;
      budget.record({ session, ...payerOf(callerFor(payer)), ...chargedFor(work), estimated });
    },
  };

  return {
    meter,
    commands: () => [command],
    routes: lazyRoutes(async () => (await import("./routes.ts")).usageRoutes(budget, app)),
    stages: { wrapModel: "usage" },
    wrapModel: (next, turn) => async (request, stream) => {
      const { llm } = request;
      const about = { session: turn.session.id, ...payerOf(turn) };
      const record = (used: Tokens) => budget.record({ ...about, ...charged(llm, used) });
      const { usd } = charged(llm, { ...NO_TOKENS, input: 1, output: 1 });
      const intent = { ...about, usd, unpriced: usd === undefined ? llm.model : undefined };
      await budget.check(intent);

      let streamed = "";
      const onDelta: typeof stream.onDelta = (delta) => {
        streamed += delta.delta;
        stream.onDelta(delta);
      };
      stream.signal.throwIfAborted();
      const reply = await next(request, { ...stream, onDelta }).catch((error) => {
        // A call that is stopped, or breaks off, is billed all the same.
        if (streamed || stream.signal.aborted) record(guess(request, streamed));
        throw error;
      });
      record(reply.usage ?? guess(request, reply.content));
      // Tell the owner as soon as the allowance is used up, before the next call is refused.
      await budget.isOverAllowance(intent).catch(() => {});
      return reply;
    },
  };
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
