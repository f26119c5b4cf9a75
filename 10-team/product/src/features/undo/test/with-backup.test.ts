// Needs: backup

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { folder } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { bash, project } from "./undo-helpers.ts";

test.skipIf(!has("git"))("the journal is left out of a backup", async () => {
  const { turn, workspace } = await project({ a: "old" });
  await turn(bash("rm a"));
  const file = join(folder(), "backup.tar.gz");
  await chat([], { workspace, args: ["backup", file] });
  const names = execFileSync("tar", ["-tzf", file], { encoding: "utf8" });
  expect(names).toContain(".history/");
  expect(names).not.toContain(".state/undo");
});
