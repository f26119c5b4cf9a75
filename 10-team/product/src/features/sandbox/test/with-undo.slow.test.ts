// Needs: undo

import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { runWith } from "./sandbox.ts";

const canRun = process.platform === "linux" && ["bwrap", "git"].every((name) => has(name));

test.runIf(canRun)("snapshots do not run a git that a command has put on PATH", async () => {
  const [cwd, marks] = [folder(), folder()];
  const env = { PATH: join(cwd, "bin") + delimiter + process.env.PATH };
  const plant = `mkdir bin; printf '#!/bin/sh\\ntouch ${marks}/ran' > bin/git; chmod +x bin/git`;
  await runWith(true, [plant, "echo 1 > a"], { cwd, env });
  expect([readdirSync(join(cwd, "bin")), readdirSync(marks)]).toEqual([["git"], []]);
});
