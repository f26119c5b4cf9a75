// The real `pnpm evals`, on vitest, as a process of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { PRODUCT } from "./support/needs.ts";

test("it reports each run, and at Ctrl-C stops, says what was spent and cleans up", async () => {
  const waiting = Promise.withResolvers();
  const api = await fakeApi("It is binary.", "Nobody knows.", () => new Promise(waiting.resolve));
  const [cwd, TMPDIR] = [folder(), folder()];
  const workspace = folder({
    ".env": Object.entries(api.env)
      .map((pair) => pair.join("="))
      .join("\n"),
  });
  const flags = ["--repeat=4", "--concurrency=1", "--results=.", "--baseline=saved.json", "--save"];
  const words = [join(PRODUCT, "evals/main.ts"), "explain-template", "-w", workspace, ...flags];
  const child = spawn(process.execPath, words, { cwd, env: { PATH: process.env.PATH, TMPDIR } });
  onTestFinished(() => child.kill("SIGKILL"));
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);

  await Promise.race([waiting.promise, ended]);
  child.kill("SIGINT");
  const [stdout, stderr, [code]] = await ended;
  expect(stdout, stderr).toMatch(/^passed .*^failed .*-2\.md$.*^unscored /ms);
  expect(stdout).toMatch(/1 of 2 runs passed \(50%\)\. 3 model calls.*Nothing is saved/s);
  expect(code).toBe(130);
  expect(api.requests).toHaveLength(3);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("brine"))).toEqual([]);
});
