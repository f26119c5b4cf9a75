import { expect, test } from "vitest";
import { standInApp } from "../../../../test/support/app.ts";
import { DAY } from "../../../lib/duration.ts";
import { retention } from "../retention.ts";

test("a session is kept for as long as its turn may be waiting, and a day more", async () => {
  const now = () => new Date("2031-03-01");
  const stored = [10, 30.5, 32].map((days) => {
    return {
      id: days,
      title: "",
      background: true,
      updated: new Date(now() - days * DAY).toJSON(),
    };
  });
  const removed = [];
  const sessionStore = { list: () => stored, remove: (id) => removed.push(id) };
  const app = standInApp({ sessionStore, now }, [{ longestPause: () => 30 * DAY }]);
  await retention(app, { settings: () => ({ transcript_retention_days: 7 }) })();
  expect(removed).toEqual([32]);
});
