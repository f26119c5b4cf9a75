// A demo when things go differently: a real model, a wrong script, and Ctrl-C.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { call, fakeApi, KEY } from "../../10-team/test/support/fake-api.ts";
import { findLive } from "../demo/live-model.ts";
import { loadDemo, play } from "../demo/play.ts";
import { Screen } from "../demo/screen.ts";
import { PROJECT_ROOT } from "./support/course.ts";

const STEP = join(PROJECT_ROOT, "03-sessions");

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "demo-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

test("a real model gets no shell unasked, and the demo claims nothing that it did not do", async () => {
  const marker = join(scratch(), "ran");
  const api = await fakeApi([call("bash", { command: `touch ${marker}` })], "No \x1b[2J luck.");
  let shown = "";
  const screen = new Screen({ write: (text) => (shown += text), live: true });
  await play(STEP, await loadDemo(STEP), { screen, live: { key: KEY, url: api.url } });
  expect(api.results()).toMatchObject([{ text: "Not run: the user said no." }]);
  expect(existsSync(marker)).toBe(false);
  expect(shown.match(/went differently/g)).toHaveLength(2);
  for (const text of ["has one invoice", "scripted", "\x1b"]) expect(shown).not.toContain(text);
});

test("a person's yes runs the command, and the API's error ends the demo", async () => {
  const marker = join(scratch(), "ran");
  const failure = { status: 400, message: "Your credit is too low" };
  const api = await fakeApi([call("bash", { command: `touch ${marker}` })], failure);
  const playing = play(STEP, await loadDemo(STEP), {
    screen: new Screen({ write() {} }),
    live: { key: KEY, url: api.url },
    askPerson: async () => "y",
  });
  await expect(playing).rejects.toThrow("Your credit is too low");
  expect(existsSync(marker)).toBe(true);
});

test("--live finds a key where the step does, and lets no other .env redirect it", () => {
  const [step, INIT_CWD] = [scratch(), scratch()];
  expect(() => findLive(step, { INIT_CWD })).toThrow("--live needs a key");
  const settings = "\ufeffANTHROPIC_API_KEY=typed\r\nANTHROPIC_BASE_URL=http://other.invalid/\r\n";
  writeFileSync(join(INIT_CWD, ".env"), settings);
  expect(findLive(step, { INIT_CWD })).toEqual({ key: "typed", url: "http://other.invalid" });
  expect(readdirSync(step)).toEqual([]);

  mkdirSync(join(step, ".lesson-workspace"));
  writeFileSync(join(step, ".lesson-workspace/.env"), "ANTHROPIC_API_KEY=own");
  expect(findLive(step, { INIT_CWD })).toEqual({ key: "own", url: "https://api.anthropic.com" });
  expect(findLive(step, { INIT_CWD, ANTHROPIC_API_KEY: "set" }).key).toBe("set");
});

test.each([
  ["did not do what the narration says", (stage) => stage.confirm(false, "It worked.")],
  ["never asked for", (stage) => stage.script("chat", "Hello")],
  ["would get a shell", (stage) => stage.start("chat", "--yes")],
  ["No file matches", (stage) => stage.show("missing.txt")],
])("a scripted demo fails with: %s", async (message, script) => {
  await expect(play(STEP, { title: "Wrong", play: script })).rejects.toThrow(message);
});

test("Ctrl-C leaves no folder, and the learner's key and workspace were not used", async () => {
  const [TMPDIR, BRINE_WORKSPACE] = [scratch(), scratch()];
  const api = await fakeApi();
  const demo = spawn(process.execPath, ["../scripts/demo/main.ts"], {
    cwd: STEP,
    env: { ...process.env, ...api.env, TMPDIR, BRINE_WORKSPACE },
  });
  let shown = "";
  demo.stdout.on("data", (text) => {
    shown += text;
    if (shown.includes("(yes/no)") && !demo.killed) demo.kill("SIGINT");
  });
  expect(await once(demo, "close")).toEqual([130, null]);
  expect([...readdirSync(TMPDIR), ...readdirSync(BRINE_WORKSPACE), ...api.requests]).toEqual([]);
});
