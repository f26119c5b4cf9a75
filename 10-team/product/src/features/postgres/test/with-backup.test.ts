// Needs: backup

import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { folder } from "../../../../test/support/files.ts";

test("a backup says that it does not hold the database, and how to save that", async () => {
  const workspace = folder({ "config.user.yaml": "storage: { url: postgres://127.0.0.1/brine }" });
  const { stdout } = await chat([], { workspace, args: ["backup", folder()] });
  expect(stdout).toMatch(/does not hold .* pg_dump/);
});
