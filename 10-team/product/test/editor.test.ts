import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually, terminal } from "./support/brine.ts";
import { fakeApi, KEY, text } from "./support/fake-api.ts";
import { ctrl, down, open, paste, up } from "./support/shared/editor.ts";

test("a line that was typed before the prompt appeared is entered", async () => {
  const tty = await open();
  tty.press("early\nand half");
  await eventually(() => tty.api.requests).toHaveLength(1);
});

test("a pasted block is one message, sent only at Enter, however small the screen", async () => {
  const block = Array.from({ length: 50 }, (_, at) => `\t第${at}行 /exit ${"好".repeat(20)}`).join(
    "\n",
  );
  const tty = await open({}, { columns: 40, rows: 10 });
  tty.press(`Look: ${paste(`${block}\x1b[2J\n`)}`);
  await eventually(tty.screen).toContain("第49行");
  expect(tty.api.requests).toEqual([]);

  await tty.say("Why?");
  expect(tty.sent()).toBe(`Look: ${block}\nWhy?`);
  expect((await tty.screen()).match(/第\d+行/g)).toHaveLength(50);
});

describe("Tab", () => {
  const files = {
    "files/docs/my plan.md": "",
    "files/docs/.hidden": "",
    "agents/otter/AGENT.md": "",
  };

  test.each([
    ["/ses\t", "/session"],
    ["/EX\t", "/ex"],
    ["/skill:br\t", "/skill:brainstorming"],
    ["/agent use o\t", "/agent use otter"],
    ["/thinking x\t", "/thinking xhigh"],
    ["read @no\t", "read @notes.txt"],
    ["read @d\t\t", 'read @"docs/my plan.md"'],
    ["plain\t", "plain"],
  ])("completes %j", async (keys, line) => {
    const tty = await open(files);
    tty.press(keys);
    await eventually(async () => (await tty.screen()).match(/^you> (.*)/m)?.[1]).toBe(line);
  });
});

describe("history", () => {
  const stored = readFileSync(join(import.meta.dirname, "fixtures/typed-v1.jsonl"));

  test("survives a restart, privately and without secrets, and keeps the line being typed", async () => {
    const first = await open();
    await first.say("remember me");
    await first.say(`/name ${KEY}`);
    const file = join(first.workspace, ".state/typed.jsonl");
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readFileSync(file, "utf8")).not.toContain(KEY);

    const second = await open({}, { workspace: first.workspace });
    await second.say(`${up}${up}${up}`);
    expect(second.sent()).toBe("remember me");
    await second.say(`half typed${up}${down}`);
    expect(second.sent()).toBe("half typed");
  });

  test("in format 1 opens, even after a torn line", async () => {
    const tty = await open({ ".state/typed.jsonl": `${stored}\n{"vers` });
    await tty.say(up);
    expect(tty.sent()).toBe("two\nlines 好");
  });
});

test("shortcuts change the model and the thinking, and keep what was typed", async () => {
  const tty = await open();
  tty.press(`half${ctrl("p")}\x1b[Z`);
  await eventually(tty.screen).toMatch(/Thinking is now off\.\n\nyou> half$/);
  await tty.say(" done");
  expect([tty.sent(), tty.api.requests[0].model]).toEqual(["half done", "claude-opus-5-6"]);
});

test("Ctrl-G finishes the message in another editor", async () => {
  const api = await fakeApi();
  const tty = await terminal({ env: { ...api.env, EDITOR: "echo ' edited' >>" } });
  await tty.say(`typed${ctrl("g")}`);
  expect(api.said()).toEqual(["user: typed edited"]);
});

test("Escape stops a reply", async () => {
  const tty = await open();
  tty.api.script({ content: [text("Once upon")], breakAt: "message_delta", by: "hang" });
  await tty.say("go", /Once upon/);
  tty.press("\x1b");
  await eventually(tty.screen).toMatch(/pickle> Once upon\nStopped\.\n\nyou>$/);
});
