// The real `pnpm evals`, on vitest, as a process of its own.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { readBaseline } from "../evals/baseline.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { copyFromStep, STEP } from "./support/installed.ts";
import { PRODUCT } from "./support/needs.ts";

function start(api, ...more) {
  const [cwd, TMPDIR] = [folder(), folder()];
  const lines = Object.entries(api.env).map((pair) => pair.join("="));
  const workspace = folder({ ".env": lines.join("\n") });
  const flags = ["-w", workspace, "--results=.", "--baseline=saved.json", "--save", ...more];
  const words = [join(PRODUCT, "evals/main.ts"), "explain-template", ...flags];
  // With no programs on its PATH, it spends no time on trying the sandbox.
  const env = { PATH: cwd, TMPDIR, NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE };
  const child = spawn(process.execPath, words, { cwd, env });
  onTestFinished(() => child.kill("SIGKILL"));
  const output = [child.stdout, child.stderr].map((stream) => text(stream).catch(() => "closed"));
  const ended = Promise.all([...output, once(child, "close")]);
  return { child, cwd, TMPDIR, ended };
}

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

test("it ends even if its output is closed, as by `| head`, and saves what is complete", async () => {
  const api = await fakeApi(async () => {
    await once(child.stdout.destroy(), "close");
    return "It is binary.";
  });
  const { child, cwd, ended } = start(api, "--repeat=1");
  const [, stderr, [code]] = await ended;
  expect(code, stderr).toBe(130);
  expect(readBaseline(join(cwd, "saved.json")).tasks["explain-template"].passed).toBe(1);
});

const CARELESS = `import { expect } from "vitest";
export default {
  "careless-soft": { messages: ["Hi"], check: () => void expect.soft(1).toBe(2) },
  "careless-unawaited": {
    messages: ["Hi"],
    check: () => void expect(Promise.resolve(1)).resolves.toBe(2),
  },
};`;

test("a soft assertion fails its run, and one that is not awaited stops the evals", () => {
  // Tasks are found beside the source, so this runs in a copy of it.
  const root = folder();
  const product = join(root, relative(STEP, PRODUCT));
  copyFromStep(["package.json", "src"], root);
  for (const name of ["src", "evals", "default_workspace"]) {
    cpSync(join(PRODUCT, name), join(product, name), { recursive: true });
  }
  symlinkSync(join(STEP, "node_modules"), join(root, "node_modules"), "junction");
  put(product, { "evals/tasks/careless.eval.ts": CARELESS });

  const flags = ["--practice", "-w", folder(), "--results=.", "--repeat=1", "--concurrency=1"];
  const words = [join(product, "evals/main.ts"), "careless", ...flags];
  const options = { cwd: folder(), env: { PATH: root, TMPDIR: folder() }, encoding: "utf8" };
  const { stdout, stderr, status } = spawnSync(process.execPath, words, options);
  expect(stdout, stderr).toMatch(/^failed +careless-soft\n +expected 1 to be 2$/m);
  expect(stdout).toMatch(/^Incomplete\. .*careless-unawaited.* was not awaited/m);
  expect(status).toBe(2);
});
