import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { folder } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { runWith } from "./sandbox.ts";

const onLinux = process.platform === "linux";

describe("the sandbox setting", () => {
  async function read(setting) {
    const run = await runWith(setting, "true", { env: { PATH: folder() } });
    return { ...run, sent: JSON.stringify(run.api.requests) };
  }

  test.each(["true", "True", "yes", "ON", "{}"])(
    "%s turns it on, and tells the model",
    async (word) => {
      const { sent, stderr } = await read(word);
      expect(sent).toMatch(/It is sandboxed.*has no network/);
      expect(stderr).not.toContain("config.user.yaml");
    },
  );

  test.each(["false", "No"])("%j leaves it off", async (word) => {
    expect((await read(word)).sent).not.toContain("sandbox");
  });

  test("reads its keys like any others", async () => {
    const { sent } = await read("\n  Allow-Hosts: a.test, b.test:80");
    expect(sent).toContain("only HTTP(S) to a.test, b.test:80.");
  });

  test.each([
    ["", /:1: sandbox has no value/],
    ["\n  alow_hosts: c.test", /:2: unknown key "sandbox.alow_hosts".*allow_hosts/],
    ["maybe", /:1: sandbox must be true, false, or allow_hosts/],
    ["[a.test]", /:1: sandbox must be true, false, or allow_hosts/],
    ["\n  allow_hosts: [https://a.test/x]", /:2: sandbox.allow_hosts.0 must be a host/],
    ["\n  allow_hosts: [a.test:99999]", /:2: sandbox.allow_hosts.0 must be a valid host and port/],
  ])("%j is refused", async (setting, message) => {
    const workspace = folder({ "config.user.yaml": `sandbox: ${setting}` });
    expect(await chat([], { workspace })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
  });
});

describe.runIf(onLinux)("when the sandbox is unavailable, bash refuses", () => {
  function programs(script) {
    const path = folder({ bwrap: `#!/bin/sh\n${script}` });
    chmodSync(join(path, "bwrap"), 0o755);
    return path;
  }

  test.each([
    ["no bwrap", "true", () => folder(), /bwrap is not on PATH.*apt install bubblewrap/],
    ["no socat", "{allow_hosts: a.test}", () => programs(""), /apt install socat/],
    [
      "no namespaces",
      "true",
      () => `${programs("echo 'uid map: Permission denied'; exit 1")}:${process.env.PATH}`,
      /uid map: Permission denied.*user namespaces/s,
    ],
  ])("%s", async (_, setting, path, reason) => {
    const run = await runWith(setting, ": > ran", { env: { PATH: path() } });
    expect(run).toMatchObject({ failed: true, text: expect.stringMatching(reason) });
    expect(run.text).toMatch(/^Not run/);
    expect(readdirSync(run.cwd)).toEqual([]);
  });

  test("a bwrap in the working folder does not count", async () => {
    const cwd = programs("");
    const { text } = await runWith(true, "true", { cwd, env: { PATH: `.:${cwd}` } });
    expect(text).toContain("bwrap is not on PATH");
  });
});

describe.runIf(onLinux && has("bwrap"))("with bwrap", () => {
  test("a command works in the working folder, and gives its output and exit code", async () => {
    const run = await runWith(true, "cat; echo 错 | tee made >&2; pwd; exit 3");
    expect(run).toMatchObject({ text: `错\n${run.cwd}\n[Exit code 3]`, failed: true });
    expect(readdirSync(run.cwd)).toEqual(["made"]);
  });
});

test("a missing program skips its tests, unless skips are forbidden", () => {
  const PATH = folder({ present: "" });
  expect([has("present", { PATH }), has("absent", { PATH })]).toEqual([true, false]);
  expect(() => has("absent", { PATH, BRINE_NO_SKIP: "1" })).toThrow("absent is not on PATH");
});
