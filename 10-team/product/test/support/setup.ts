// Runs `init` and `doctor`, for the base's tests and for each feature's.
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { expect } from "vitest";
import { parse } from "yaml";
import { chat, eventually, KEYS, terminal } from "./brine.ts";
import { doctor } from "./doctor.ts";
import { KEY } from "./fake-api.ts";
import { folder } from "./files.ts";
import { snapshot } from "./snapshot.ts";

export const CONFIG = "config.user.yaml";
export const read = (workspace, name) => readFileSync(join(workspace, name), "utf8");
export const configOf = (workspace) => parse(read(workspace, CONFIG));
export const envOf = (workspace) => parseEnv(read(workspace, ".env"));
export const init = (args, { input = "", ...options } = {}) =>
  chat(input, { args: ["init", ...args], ...options });

/** The flags that answer every question about the model, and the one about the time zone. */
export const MODEL_FLAGS =
  `--provider anthropic --model claude-opus-5-6 --api-key ${KEY} --anthropic-workspace none --no-test --timezone UTC`.split(
    " ",
  );

/** Runs `init` at a terminal. Each step is a question to wait for, and the keys to press before Enter. */
export async function wizard(options, ...steps) {
  const tty = await terminal({ args: ["init"], first: /select|^\? /, ...options });
  const open = async () => (await tty.screen()).match(/^\? .*/gm)?.at(-1);
  for (const [question, keys = ""] of steps) {
    await eventually(open).toMatch(question);
    tty.press(keys);
    await tty.screen();
    if (keys !== KEYS.ctrlC) tty.press(KEYS.enter);
  }
  return { ...tty, code: await tty.exit };
}

/** Expects `init` with these flags to fail, to say why, and to write nothing. */
export async function expectInitRefuses(flags, cause, { config = "", env } = {}) {
  const workspace = folder({ [CONFIG]: config });
  const before = snapshot(workspace);
  const run = await init(flags.split(" "), { workspace, env });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  expect(run.stderr).not.toContain("brine-init-");
  expect(snapshot(workspace)).toEqual(before);
}

/** Expects `doctor` to find exactly one problem in a workspace with these files, and to give a fix. */
export async function expectOneFinding(status, finding, files, env = {}) {
  const workspace = folder({ "agents/pickle/AGENT.md": "You are Pickle.", ...files });
  for (const name of [CONFIG, "keys.json", ".state"].filter((each) =>
    existsSync(join(workspace, each)),
  )) {
    chmodSync(join(workspace, name), 0o700);
  }
  const run = await doctor({
    workspace,
    env: { ANTHROPIC_API_KEY: KEY, BRINE_API_PORT: "", ...env },
  });
  expect([...run.of("fault"), ...run.of("warning")]).toEqual([expect.stringMatching(finding)]);
  expect(run.checks.find((each) => each.status === status).fix).toBeTruthy();
  expect([run.ok, run.code]).toEqual(status === "fault" ? [false, 1] : [true, 0]);
}

/** Expects this config to stop Brine, with the line, because a limit in it would have no effect. */
export async function expectLostLimit(config) {
  const { code, stdout, stderr } = await chat(["Hi"], { workspace: folder({ [CONFIG]: config }) });
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/config\.user\.yaml:\d+: .*(looks like a limit|has no value)/);
}

/** Expects `doctor` to report that the definition at `path` was left out for this cause. */
export async function expectNotLoaded(path, text, cause) {
  const files = { "agents/pickle/AGENT.md": "You are Pickle.", [path]: `${text}\nDo it.\n` };
  const { checks } = await doctor({ workspace: folder(files) });
  const faults = checks.filter(({ message }) => message.includes(path));
  expect(faults).toMatchObject([{ message: expect.stringContaining(cause) }]);
  expect(faults[0].message).not.toContain("is ignored");
}
