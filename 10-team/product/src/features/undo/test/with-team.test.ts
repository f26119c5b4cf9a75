// Needs: team

import { expect, test } from "vitest";
import { castApi } from "../../../../test/support/cast.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { bash, project } from "./undo-helpers.ts";

test.skipIf(!has("git"))("takes in a teammate's work in the lead's folder", async () => {
  const cwd = folder({ a: "old" });
  const api = await castApi({
    lead: [[call("team_spawn", { name: "ann", prompt: "Tidy" })], "Started."],
    ann: [[bash("rm a")], "Tidied."],
  });
  const { type, tree } = await project({}, { cwd, env: api.env });
  const before = tree();
  await type([], ["-p", "Have it tidied"]);
  expect(tree()).toEqual({});
  expect(await type("/undo", [])).toContain('made after "Have it tidied"');
  expect(tree()).toEqual(before);
});
