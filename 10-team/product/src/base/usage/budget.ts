// Stops spending at the day's limits. The day is the workspace's, whatever zone a person has set.
import * as z from "zod";
import { priceSettings } from "../../core/prices.ts";
import { LimitError } from "../../core/spending.ts";
import { describeError } from "../../lib/errors.ts";
import { count, dayOf } from "../../lib/text.ts";
import { zoneLabel } from "../../lib/zone-offset.ts";
import type { App } from "../app.ts";
import { dailyAllowance } from "./daily.ts";
import type { Ledger } from "./ledger.ts";
import type { Spending } from "./lines.ts";
import { tokensIn } from "./totals.ts";
import { money } from "./wording.ts";

const dollars = z.number().min(0);
export const usageSettings = {
  budget: z
    .object({
      daily_usd: dollars.optional(),
      daily_tokens: z.int().min(0).optional(),
      unattended_usd: dollars.default(5),
      unattended_tokens: z.int().min(0).default(2_000_000),
    })
    .prefault({}),
  prices: priceSettings.default({}),
};

/** A call that is about to be made. */
interface Intent {
  account?: string;
  /** Any cost above 0 if it is paid for, and undefined if its price is not known. */
  usd?: number;
  /** The model's name, if it lacks a price that `prices` could give. */
  unpriced?: string;
}

export type Budget = ReturnType<typeof dailyBudget>;

export function dailyBudget(spending: Ledger, app: App) {
  const { config, engine, zones, now, warn, tellOwner } = app;
  const today = () => dayOf(now(), zones.workspace());
  const spentToday = () => spending.ofDay(today(), zones.workspace());
  const allowance = () => dailyAllowance(spentToday(), config.budget);
  /** Always with the zone, since these words reach people in any zone. */
  const restart = () =>
    `It starts again at midnight (${zoneLabel(now().getTime(), zones.workspace())})`;

  function checkBudget({ unpriced }: Intent): void {
    const { daily_usd, daily_tokens } = config.budget;
    if (daily_usd === undefined && daily_tokens === undefined) return;
    const spent = spentToday().totals;
    const stop = (key: string, used: string) =>
      new Error(`Today's budget is spent (${used}). ${restart()}, or raise budget.${key}.`);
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

  /** Whether an account must stop for today. If so the owner is told, once a day. */
  async function isOverAllowance({ account, usd }: Intent): Promise<boolean> {
    if (!account || usd === 0) return false;
    const reached = allowance().reachedBy(account, usd !== undefined);
    if (!reached) return false;
    const key = usd === undefined ? "unattended_tokens" : "unattended_usd";
    const text = `${reached.text} ${restart()}. To allow more, raise budget.${key}.`;
    const id = `unattended:${today()}:${reached.isWhole ? "whole" : "share"}`;
    await tellOwner(text, id).catch((error) => warn(describeError(error)));
    return true;
  }

  async function check(intent: Intent): Promise<void> {
    checkBudget(intent);
    if (!(await isOverAllowance(intent))) return;
    const text = `Today's allowance for this work is used up. ${restart()}.`;
    throw new LimitError(text, { allowance: "day" });
  }

  function record(spent: Omit<Spending, "time">): void {
    engine.monitor.spend(spent);
    const [time, zone] = [now(), zones.workspace()];
    try {
      spending.record({ time: time.toISOString(), ...spent }, dayOf(time, zone), zone);
    } catch (error) {
      // Do not throw, or a reply that has been paid for would be lost.
      warn(`Usage is not being recorded. ${describeError(error)}`);
    }
  }

  return { today, spentToday, allowance, check, isOverAllowance, record };
}
