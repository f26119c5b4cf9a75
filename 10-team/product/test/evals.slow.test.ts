// The real `pnpm evals`, on vitest, as a process of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { readBaseline } from "../evals/baseline.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { PRODUCT } from "./support/needs.ts";

function start(api, ...more) {
  const [cwd, TMPDIR] = [folder(), folder()];
  const lines = Object.entries(api.env).map((pair) => pair.join("="));
  const workspace = folder({ ".env": lines.join("\n") });
  const flags = ["-w", workspace, "--results=.", "--baseline=saved.json", "--save", ...more];
  const words = [join(PRODUCT, "evals/main.ts"), "explain-template", ...flags];
  const child = spawn(process.execPath, words, { cwd, env: { PATH: process.env.PATH, TMPDIR } });
  onTestFinished(() => child.kill("SIGKILL"));
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, cwd, TMPDIR, ended };
}

test("it makes the runs, reports them and saves the result", async () => {
  const { cwd, ended } = start(await fakeApi("It is binary.", "Nobody knows.", "In base two."));
  const [stdout, stderr, [code]] = await ended;
  expect(stdout, stderr).toMatch(/^failed .*\.md$.*2 of 3 runs passed \(67%\)\. 3 model calls/ms);
  expect(readBaseline(join(cwd, "saved.json")).tasks["explain-template"].passed).toBe(2);
  expect(code).toBe(0);
});

test("at Ctrl-C it stops, says what was spent and cleans up", async () => {
  const waiting = Promise.withResolvers();
  const api = await fakeApi("It is binary.", () => new Promise(waiting.resolve));
  const { child, TMPDIR, ended } = start(api, "--concurrency=1");
  await Promise.race([waiting.promise, ended]);
  child.kill("SIGINT");
  const [stdout, stderr, [code]] = await ended;
  expect(stdout, stderr).toMatch(/^passed .*^unscored .* 2 model calls.*Nothing is saved/ms);
  expect(code).toBe(130);
  expect(api.requests).toHaveLength(2);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("brine"))).toEqual([]);
});
