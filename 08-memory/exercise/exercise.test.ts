import { expect, test } from "vitest";
import { call } from "../test/support/fake-api.ts";
import { household } from "../test/support/learner.ts";

test("remember ends a note with the day, when it is asked to", async () => {
  const { api, say, read } = await household();
  api.script([
    call("remember", { text: "Moved to Leeds.", dated: true }),
    call("remember", { text: "Likes dill." }),
  ]);
  await say(["Go"]);
  expect(read("topics/general.md")).toBe("- Moved to Leeds. (2031-01-01)\n- Likes dill.\n");
});
