// The stored queues of a released version, whose messages came from Telegram.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats } from "../../../../test/support/chats.ts";
import { FIXTURES } from "../../../../test/support/files.ts";
import { typed } from "../../../../test/support/shared/server.ts";
import { fakeTelegram } from "./fake-telegram.ts";

test("opens the queues of format 1, and finishes the work in them", async () => {
  const files = { ".state/server.db": readFileSync(join(FIXTURES, "server-v1.db")) };
  const { fake, api } = await chats({ fake: await fakeTelegram(), files });
  await eventually(() => fake.texts().toSorted()).toEqual(["An answer that was not sent.", "ok"]);
  expect(typed(api)).toEqual(["user: A question that was not answered."]);
  expect(api.requests[0].model).toBe("claude-haiku-5-5");
});
