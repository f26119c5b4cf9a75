// What GET /usage answers. The console imports these types, so this file imports nothing.

export interface UsageRow {
  calls: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  usd: number;
  /** How many of the calls have no price. */
  unpriced: number;
  /** How many of the calls have estimated tokens. */
  estimated: number;
}

export interface UsageReport {
  from: string;
  to: string;
  timezone: string;
  total: UsageRow;
  /** Every day of the range, newest first. */
  days: (UsageRow & { day: string })[];
  models: (UsageRow & { model: string })[];
  people: (UsageRow & { person: string; name: string })[];
  jobs: (UsageRow & { job: string; name: string })[];
  budget: { daily_usd?: number; daily_tokens?: number; unattended_usd: number };
  /** What counts against the budget. Its day is the workspace's, whatever the report's zone. */
  budget_day: { timezone: string; usd: number; tokens: number };
  /** The part of today's allowance for unattended work that is used, where 1 is all. */
  unattended_used: number;
}
