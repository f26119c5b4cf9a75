// Runs with every feature that there is.

import { expect, test } from "vitest";
import { chat } from "./support/brine.ts";
import { chats } from "./support/chats.ts";
import { fakeApi } from "./support/fake-api.ts";

test("the prompt and the tools of a first request come to at most 16 KB, in a chat and under a server", async () => {
  const api = await fakeApi();
  await chat(["Hello"], api);
  await (await chats({ api })).ask("Hello");
  const sizes = api.requests.map(({ system, tools }) =>
    Buffer.byteLength(JSON.stringify([system, tools])),
  );
  expect(Math.max(...sizes), `${sizes}`).toBeLessThanOrEqual(16_000);
});
