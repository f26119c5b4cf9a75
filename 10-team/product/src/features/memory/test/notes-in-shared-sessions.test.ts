// Notes, when people of different roles share a session.
import { expect, test } from "vitest";
import { chats, USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";

const GUEST = { group: "-500", user: USER };
const last = ({ api }) => JSON.stringify(api.requests.at(-1));

test("under dm_scope: main, the notes of a direct chat reach no plain user", async () => {
  const run = await chats({ config: { dm_scope: "main" } });
  run.api.script([call("remember", { text: "The door code is PRIVATE-CODE" })], "PRIVATE-REPLY");
  await run.ask("Remember the door code, PRIVATE-CODE");
  for (const from of [{ user: USER }, GUEST]) {
    await run.ask("What is the door code?", from);
    expect(last(run)).not.toContain("PRIVATE");
  }
  await run.ask("And now?");
  expect(last(run)).toContain("PRIVATE-REPLY");
});
