// Runs `backup` and `restore`, and expects them to succeed.

import * as fs from "node:fs";
import { join } from "node:path";
import { entriesSync } from "tar";
import { expect } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { folder } from "../../../../test/support/files.ts";

export const brine = (workspace, ...args) => chat([], { workspace, args });

export async function backUp(workspace, ...flags) {
  const file = join(folder(), "saved.tar.gz");
  const run = await brine(workspace, "backup", file, ...flags);
  expect(run).toMatchObject({ code: 0, stderr: "" });
  const names = Array.from(entriesSync(fs.readFileSync(file)), ({ path }) => path);
  return { ...run, file, names };
}

export async function restore(file, workspace = join(folder(), "new"), ...flags) {
  const run = await brine(workspace, "restore", file, ...flags);
  expect(run).toMatchObject({ code: 0, stderr: "" });
  return run;
}
