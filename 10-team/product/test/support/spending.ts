// Files of usage, for tests of the daily allowance.

export const TODAY = ".state/usage/2031-01-02.jsonl";

/** A day's file in which these accounts have spent so many dollars. */
export function spent(accounts, day = TODAY) {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const about = { version: 1, time: "", session: "", model: "m", ...none };
  const lines = Object.entries(accounts).map(([account, usd]) => ({ ...about, account, usd }));
  return { [day]: lines.map((line) => `${JSON.stringify(line)}\n`).join("") };
}
