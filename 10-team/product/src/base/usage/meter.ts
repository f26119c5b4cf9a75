// How a feature keeps to the budgets, and records what it spends, outside calls to a chat model.
import type { Sender } from "../../../../src/core/sender.ts";

/** Whoever the work is for. "learning" is background work that nobody asked for. */
export type Payer = Sender | "learning";

export interface PaidWork {
  model: string;
  /** Input tokens. Without `usd`, they are priced by `prices` and the catalogue. */
  tokens?: number;
  /** The length of the audio. */
  seconds?: number;
  /** Undefined if the price is not known. Free work, at 0, is outside the daily allowance. */
  usd?: number;
  estimated?: boolean;
  session?: string;
}

export interface Meter {
  /** Call it first. It throws if the budget is spent, or a `LimitError` if the payer's share is. */
  check(payer: Payer, work: PaidWork): Promise<void>;
  /** It never throws. */
  record(payer: Payer, work: PaidWork): void;
}

declare module "../../../../src/core/feature.ts" {
  interface Feature {
    meter?: Meter;
  }
}
