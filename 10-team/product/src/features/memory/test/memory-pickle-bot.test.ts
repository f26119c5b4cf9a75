// Memory in a workspace that another program or a person has set up.
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { pickleBotNotes } from "../../../../test/support/pickle-bot.ts";

test("a note that pickle-bot left is recalled, as `doctor` says", async () => {
  const api = await fakeApi();
  const workspace = folder({ "memories/topics/food.md": "# Food\n\nThe user likes gherkins." });
  await chat(["Do I like gherkins?"], { workspace, env: api.env });
  expect(JSON.stringify(api.requests[0].messages)).toContain("The user likes gherkins");
  expect(await pickleBotNotes()).toContain("recalled automatically");
});

test("a setting in .env, in any letter case, is not said to do nothing", async () => {
  const { stderr } = await chat([], { workspace: folder({ ".env": "dream_hour=3" }) });
  expect(stderr).not.toContain("does nothing");
});
