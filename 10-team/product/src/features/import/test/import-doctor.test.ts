// The import in `doctor`.
import { expect, test } from "vitest";
import { pickleBotNotes } from "../../../../test/support/pickle-bot.ts";

test("`doctor` suggests an import only if pickle-bot has left a history", async () => {
  expect(await pickleBotNotes("", { ".history/index.jsonl": "" })).toContain("brine import");
  expect(await pickleBotNotes()).not.toContain("brine import");
});
