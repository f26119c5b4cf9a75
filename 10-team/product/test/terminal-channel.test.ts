import { expect, test } from "vitest";
import { chat, eventually, KEYS, terminal } from "./support/brine.ts";
import { addDefinition } from "./support/definitions.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { manualClock } from "./support/server.ts";

const ARGS = ["server", "--chat", "--no-retry"];

async function open({ args = [], files } = {}) {
  const [api, clock] = [await fakeApi(), manualClock()];
  const workspace = folder(files);
  const tty = await terminal({ ...api, ...clock, workspace, args: [...ARGS, ...args] });
  return { ...tty, api, clock };
}

/** The first turn is waiting for the model, until `answer` says what that replies. */
async function inTurn() {
  const tty = await open();
  const reply = Promise.withResolvers();
  tty.api.script(() => reply.promise);
  tty.press("go\r");
  await eventually(() => tty.api.requests).toHaveLength(1);
  return { ...tty, answer: reply.resolve };
}

test("a turn shows its tools, asks its questions, and is answered once, in Markdown", async () => {
  const tty = await open();
  tty.api.script([call("bash", { command: "true" })], "All **done**.");
  await tty.say("go", /^choose>$/);
  await tty.say("y");
  expect(await tty.screen()).toMatch(
    /you> go\n→ bash true\n.*choose> y\npickle> All done\.\n\nyou>$/s,
  );
  tty.press(KEYS.ctrlD);
  expect(await tty.exit).toBe(0);
});

test("a line steers the turn, and a follow-up waits for its end", async () => {
  const apps = [];
  addDefinition({ start: (app) => void apps.push(app) });
  const tty = await inTurn();
  tty.press("left\rthen this\x11");
  await eventually(tty.screen).toMatch(/waiting: left\nafterwards: then this$/);
  // A line is shown before it is stored, and can steer only once it is.
  await eventually(() => apps[0].inbox.waiting()).not.toHaveLength(0);
  tty.answer([call("ls")]);
  await eventually(tty.screen).toMatch(
    /→ ls\n\nyou> left\npickle> ok\n\nyou> then this\npickle> ok\n\nyou>$/,
  );
  expect(tty.api.requests).toHaveLength(3);
});

test("Ctrl-C stops the turn and not the server, and gives back what was waiting", async () => {
  const tty = await inTurn();
  tty.press("later\r");
  await eventually(tty.lastLine).toBe("waiting: later");
  tty.press(KEYS.ctrlC);
  await eventually(tty.screen).toMatch(/pickle> Stopped\..*\n\nyou> later$/);
  await tty.say("!");
  expect(tty.api.said().at(-1)).toBe("user: later!");
});

test("a log line goes above the prompt, and the draft is unharmed", async () => {
  const tty = await open();
  tty.press("half");
  put(tty.workspace, { "config.user.yaml": "llm: [" });
  await tty.clock.eventually(tty.screen).toMatch(/not in use.*\n\nyou> half$/s);
  expect((await tty.screen()).match(/half/g)).toHaveLength(1);
});

test("Tab completes, and a reply bears the name of the agent that gave it", async () => {
  const tty = await open({ files: { "agents/otter/AGENT.md": "You are Otter." } });
  await tty.say("/agent use o\t");
  await tty.say("hi");
  expect(await tty.screen()).toMatch(/you> hi\notter> ok\n\nyou>$/);
});

test("a command's columns are shown with no code fence", async () => {
  const tty = await open();
  await tty.say("/channels");
  expect(await tty.screen()).toMatch(/you> \/channels\npickle>\ncli +up as cli-user\n\nyou>$/);
});

test("--as user is refused what a plain user is", async () => {
  const tty = await open({ args: ["--as", "user", "--yes"] });
  await tty.say("/channels");
  expect(await tty.screen()).toContain("only for the owner and admins");
});

test.each([[[]], [["quit", "never"]], [["/exit", "never"]]])(
  "piped lines go one at a time, and then %j ends the server",
  async (ending) => {
    const api = await fakeApi([call("ls")], "First.", "Second.");
    const run = await chat(["one", "", "two", ...ending], { ...api, ...manualClock(), args: ARGS });
    expect(run.code).toBe(0);
    expect(run.stdout).toMatch(/^→ ls\npickle> First\.\npickle> Second\.\n$/);
    expect(api.requests).toHaveLength(3);
  },
);
