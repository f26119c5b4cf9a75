// The import in `doctor`.

import { expect, test } from "vitest";
import { pickleBotNotes } from "../../../../test/support/pickle-bot.ts";
import { COMMAND } from "../../../lib/name.ts";

test("`doctor` suggests an import only if pickle-bot has left a history", async () => {
  expect(await pickleBotNotes("", { ".history/index.jsonl": "" })).toContain(`${COMMAND} import`);
  expect(await pickleBotNotes()).not.toContain(`${COMMAND} import`);
});
