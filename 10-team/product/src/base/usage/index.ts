// Counts what every call costs, shows it in /usage, and stops spending at the day's limits.
import { join } from "node:path";
import * as z from "zod";
import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Llm, ModelRequest } from "../../../../src/core/model.ts";
import { estimate } from "../../../../src/core/tokens.ts";
import { costOf, priceSettings } from "../../core/prices.ts";
import { LimitError } from "../../core/spending.ts";
import { columns } from "../../lib/columns.ts";
import { describeError } from "../../lib/errors.ts";
import { count, dayOf } from "../../lib/text.ts";
import type { App } from "../app.ts";
import { accountOf, dailyAllowance } from "./daily.ts";
import { ledger, type Spending, type Tokens, tokensIn } from "./ledger.ts";
import type { Meter, PaidWork, Payer } from "./meter.ts";
import { usageRoutes } from "./routes.ts";
import { describeTotals, money } from "./wording.ts";

const dollars = z.number().min(0);
const settings = z.object({
  budget: z
    .object({
      daily_usd: dollars.optional(),
      daily_tokens: z.int().min(0).optional(),
      unattended_usd: dollars.default(5),
      unattended_tokens: z.int().min(0).default(2_000_000),
    })
    .prefault({}),
  prices: priceSettings.default({}),
});
export const usageSettings = settings.shape;

const USED_UP = "Today's allowance for this work is used up. It starts again at midnight.";

export function usage(
  config: z.infer<typeof settings>,
  { workspace, now, warn, tellOwner }: Pick<App, "workspace" | "now" | "warn" | "tellOwner">,
): Feature {
  const folder = join(workspace, ".state", "usage");
  const spending = ledger(folder);
  const today = () => dayOf(now());

  function usdFor({ model, provider }: Llm, used: Tokens): number | undefined {
    if (provider === "practice") return 0;
    return costOf(model, used, config.prices, now())?.total;
  }

  function checkBudget(unpriced?: string): void {
    const { daily_usd, daily_tokens } = config.budget;
    if (daily_usd === undefined && daily_tokens === undefined) return;
    const spent = spending.ofDay(today()).totals;
    const stop = (key: string, used: string) =>
      new Error(
        `Today's budget is spent (${used}). It starts again at midnight, or raise budget.${key}.`,
      );
    if (daily_tokens !== undefined && tokensIn(spent) >= daily_tokens) {
      throw stop("daily_tokens", count(tokensIn(spent), "token"));
    }
    if (daily_usd === undefined) return;
    if (spent.usd >= daily_usd) throw stop("daily_usd", money(spent.usd));
    if (unpriced) {
      throw new Error(
        `budget.daily_usd cannot be kept, as ${unpriced} has no price. Add it under prices.`,
      );
    }
  }

  const allowanceToday = () => dailyAllowance(spending.ofDay(today()), config.budget);

  /** Whether an account must stop for today. If so the owner is told, once a day. */
  async function isOverAllowance(account: string, cost: number | undefined): Promise<boolean> {
    const reached = cost !== 0 && allowanceToday().reachedBy(account, cost !== undefined);
    if (!reached) return false;
    const id = `unattended:${today()}:${reached.isWhole ? "whole" : "share"}`;
    await tellOwner(reached.text, id).catch((error) => warn(describeError(error)));
    return true;
  }

  function record(llm: Llm, used: Omit<Spending, "time" | "model" | "usd">): void {
    const model = llm.provider === "practice" ? "practice" : llm.model;
    write({ model, ...used, usd: usdFor(llm, used) });
  }

  function write(spent: Omit<Spending, "time">): void {
    try {
      spending.record(today(), { time: now().toISOString(), ...spent });
    } catch (error) {
      // Do not throw, or a reply that has been paid for would be lost.
      warn(`Usage is not being recorded. ${describeError(error)}`);
    }
  }

  function priced({ model, tokens, usd }: PaidWork) {
    const used = { input: tokens ?? 0, output: 0, cacheRead: 0, cacheWrite: 0 };
    if (usd !== undefined || tokens === undefined) return { model, ...used, usd };
    return { model, ...used, usd: costOf(model, used, config.prices, now())?.total };
  }

  const accountFor = (payer: Payer) =>
    payer === "learning" ? payer : accountOf({ sender: payer });
  const meter: Meter = {
    async check(payer, work) {
      const { usd } = priced({ ...work, tokens: work.tokens === undefined ? undefined : 1 });
      checkBudget(usd === undefined && work.tokens !== undefined ? work.model : undefined);
      const account = accountFor(payer);
      if (account && (await isOverAllowance(account, usd))) {
        throw new LimitError(USED_UP, { allowance: "day" });
      }
    },
    record(payer, work) {
      const { session = "", estimated } = work;
      write({ session, account: accountFor(payer), ...priced(work), estimated });
    },
  };

  const show: Command = {
    name: "usage",
    description: "Show tokens and cost, for this session and today",
    async execute(_args, { id, log }) {
      const { daily_usd, daily_tokens } = config.budget;
      const caps = [
        daily_usd === undefined ? [] : money(daily_usd),
        daily_tokens === undefined ? [] : count(daily_tokens, "token"),
      ];
      return columns([
        ["Session", describeTotals(spending.ofSession(id, dayOf(log.header.timestamp)))],
        ["Today", describeTotals(spending.ofDay(today()).totals)],
        ["Budget", caps.flat().join(" or ") || "none"],
        ["Unattended", allowanceToday().describe()],
      ]);
    },
  };

  return {
    meter,
    commands: () => [show],
    routes: usageRoutes(folder, config),
    stages: { wrapModel: "usage" },
    wrapModel: (next, turn) => async (request, stream) => {
      const { llm } = request;
      const account = accountOf(turn);
      const about = { session: turn.session.id, account };
      const cost = usdFor(llm, { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 });
      checkBudget(cost === undefined ? llm.model : undefined);
      if (account && (await isOverAllowance(account, cost))) {
        throw new LimitError(USED_UP, { allowance: "day" });
      }

      let streamed = "";
      const onDelta: typeof stream.onDelta = (delta) => {
        streamed += delta.delta;
        stream.onDelta(delta);
      };
      stream.signal.throwIfAborted();
      const reply = await next(request, { ...stream, onDelta }).catch((error) => {
        // A call that is stopped, or breaks off, is billed all the same.
        if (streamed || stream.signal.aborted)
          record(llm, { ...about, ...guess(request, streamed) });
        throw error;
      });
      record(llm, { ...about, ...(reply.usage ?? guess(request, reply.content)) });
      // Tell the owner as soon as the allowance is used up, before the next call is refused.
      if (account) await isOverAllowance(account, cost).catch(() => {});
      return reply;
    },
  };
}

/** An estimate, for a call whose server reported no usage. */
function guess({ system, tools, messages }: ModelRequest, written: unknown) {
  const input = estimate([system, tools, messages]);
  return { input, output: estimate(written), cacheRead: 0, cacheWrite: 0, estimated: true };
}
