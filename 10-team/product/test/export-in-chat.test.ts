import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { chats, OWNER, USER } from "./support/chats.ts";
import { addDefinition } from "./support/definitions.ts";
import { call, KEY } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";

const GROUP = { group: "-500" };
const filesIn = (fake) => fake.sent.filter(({ file }) => file);

/** One session, with a turn of the owner's in private and in a group, and one of a plain user's. */
async function sharedSession() {
  const cwd = folder({ "diary.txt": "dear diary", "menu.txt": "soup recipe" });
  const run = await chats({ config: { dm_scope: "main" }, args: ["--cwd", cwd] });
  run.api.script([call("read", { path: "diary.txt" })], `Your key is ${KEY}.`);
  await run.ask("Read my diary");
  await run.ask("/name divorce");
  run.api.script([call("read", { path: "menu.txt" })], "We have soup.");
  await run.ask("What is for dinner?", GROUP);
  run.api.script([call("bash", { command: "ls" })], "Paris.");
  await run.ask("Capital of France?", { user: USER });

  async function exported(line, from) {
    await run.ask(line, from);
    const { chat, file } = filesIn(run.fake).at(-1);
    return { chat, name: file.name, text: String(file.bytes) };
  }
  return { ...run, cwd, exported };
}

test("the owner is sent the whole session, with secrets masked, and nothing is saved", async () => {
  const { exported, cwd, ask } = await sharedSession();
  const { chat, name, text } = await exported("/export");
  expect([chat, name]).toEqual([OWNER, expect.stringMatching(/^session-\w{8}\.md$/)]);
  expect(text).toMatch(/^# divorce.*## You.*dear diary.*key is \[secret\].*## Person 22.*Paris/s);

  expect(await exported("/export my trip.html")).toMatchObject({
    name: "my trip.html",
    text: expect.stringMatching(/^<!doctype html>.*key is \[secret\]/s),
  });
  expect(await ask("/export ../trip.md")).toContain("plain name");
  expect(readdirSync(cwd).sort()).toEqual(["diary.txt", "menu.txt"]);
});

test("a group or a plain user is sent only what that chat has shown", async () => {
  const { exported, ask, fake } = await sharedSession();
  const parts = ({ text }) => text.trim().split("\n\n").slice(1);

  const inGroup = await exported("/export", GROUP);
  expect(inGroup.chat).toBe(GROUP.group);
  expect(inGroup.text).toMatch(/^# Pickle, 2031-01-02 12:00 \S+\n/);
  expect(parts(inGroup)).toEqual([
    "## Person 11",
    "What is for dinner?",
    "## Pickle",
    "We have soup.",
  ]);

  const own = await exported("/export", { user: USER });
  expect(own.chat).toBe(USER);
  expect(parts(own)).toEqual(["## You", "Capital of France?", "## Pickle", "Paris."]);

  expect(await ask("/export", { ...GROUP, user: USER })).toContain("only for the owner and admins");
  expect(filesIn(fake)).toHaveLength(2);
});

test("an admin is sent their own calls, and none of the owner's turns elsewhere", async () => {
  const { exported, ask } = await sharedSession();
  await ask(`/admin grant ${USER}`);
  const { text } = await exported("/export", { user: USER });
  expect(text).toContain("Call: bash");
  expect(text).not.toMatch(/diary|soup|divorce/);
});

test("what an output hook kept from a group or a plain user is not exported to them", async () => {
  addDefinition({ start: () => ({ output: async ({ text }) => text.replace("1234", "…") }) });
  const { api, ask, fake } = await chats();
  for (const from of [{ user: USER }, GROUP]) {
    api.script("The PIN is 1234.");
    expect(await ask("What is the PIN?", from)).toBe("The PIN is ….");
    expect(await ask("/export", from)).toContain("Replies here are filtered");
  }
  expect(filesIn(fake)).toEqual([]);
});

test("an empty or oversized transcript is not sent", async () => {
  const { ask, fake } = await chats({ config: { limits: { attachment_bytes: 500 } } });
  expect(await ask("/export")).toBe("There is nothing to export yet.");
  await ask("word ".repeat(100));
  expect(await ask("/export html")).toMatch(/over the limit of 500 bytes.*\/export md/);
  expect(filesIn(fake)).toEqual([]);
});

test("the file is sent once, though the command runs again", async () => {
  let failures = 0;
  // Failing after the command has run puts its job back, as a crash would.
  async function output({ text }) {
    if (text.startsWith("That is") && failures++ === 0) throw new Error("The disk is full.");
    return text;
  }
  addDefinition({ start: () => ({ output }) });
  const { ask, tell, fake, clock } = await chats();
  await ask("Hello");
  await tell("/export");
  await clock
    .eventually(() => fake.texts().at(-1), 10_000)
    .toBe("That is this session: 2 messages.");
  expect([failures, filesIn(fake).length]).toEqual([2, 1]);
});
