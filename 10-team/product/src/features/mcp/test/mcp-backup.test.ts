// Needs: backup

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { workspaceWith } from "./fake-mcp-http.ts";

test.each([
  [[], true],
  [["--no-secrets"], false],
])("the logins are in a backup made with %j: %s", async (flags, isSaved) => {
  const workspace = workspaceWith({
    far: { command: "a", oauth: { client_secret: "cs-0123456789" } },
  });
  put(workspace, { ".state/mcp-logins.json": readFileSync(join(FIXTURES, "mcp-logins-v1.json")) });
  const archive = join(folder(), "saved.tar.gz");
  expect((await chat([], { workspace, args: ["backup", archive, ...flags] })).code).toBe(0);
  const saved = gunzipSync(readFileSync(archive));
  expect([saved.includes("-fixture-"), saved.includes("cs-0123")]).toEqual([isSaved, isSaved]);
});
