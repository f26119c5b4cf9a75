// Needs: approvals

import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../../test/support/files.ts";
import { brine } from "./archives.ts";

test("a backup names what it leaves out, and --no-secrets takes out a webhook's address", async () => {
  const elsewhere = folder({ "keys.json": "[]", "deploys/a": "" });
  const collections = { deploys: { path: join(elsewhere, "deploys") } };
  const workspace = folder({
    "config.user.yaml": "approvals:\n  webhook: https://hooks.example/T1/abc",
    ".env": `KEYS_FILE_PATH=${elsewhere}/keys.json`,
    ".logs/brine.log": "",
    ".state/packages/kit/a": "",
    ".state/collections.json": JSON.stringify({ version: 1, collections }),
  });
  const { stdout } = await brine(workspace, "backup", folder(), "--no-secrets");
  expect(stdout).toMatch(/Left out: .*keys\.json; .*deploys; the logs; installed packages/);
  expect(stdout).toContain("set these in .env: WEBHOOK_1");
});
