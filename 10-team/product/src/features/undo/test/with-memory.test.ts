import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { project } from "./undo-helpers.ts";

test("a turn that only remembers stores nothing for undo", async () => {
  const { turn, workspace } = await project({ a: "a" });
  await turn([call("remember", { text: "Likes tea" })]);
  await turn([call("bash", { command: "ls -a | wc -l; cat a 2>/dev/null" })]);
  expect(existsSync(join(workspace, ".state/undo"))).toBe(false);
});
