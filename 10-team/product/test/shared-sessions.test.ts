// What a request holds when people of different roles share a session.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { TERMINAL } from "../../src/core/sender.ts";
import { viewOf } from "../src/core/audience.ts";
import { contextOf } from "../src/core/branch-context.ts";
import { chat } from "./support/brine.ts";
import { chats, USER } from "./support/chats.ts";
import { addDefinition } from "./support/definitions.ts";
import { call, text, thinking } from "./support/fake-api.ts";
import { png } from "./support/tools.ts";

const GROUP = { group: "-500" };
const GUEST = { ...GROUP, user: USER };
const files = { "files/pay.txt": "Ann: 10\nBob: PRIVATE-FILE\n" };
const last = ({ api }) => JSON.stringify(api.requests.at(-1));

/** The owner asks about one line of the file, and the model reads all of it. */
async function askAboutAnn(run, from: object = GROUP) {
  run.api.script(
    [
      thinking("PRIVATE-THOUGHT"),
      text("Let me read PRIVATE-REMARK"),
      call("read", { path: "pay.txt" }),
    ],
    [thinking("PRIVATE-THOUGHT"), text("Ann gets 10.")],
  );
  expect(await run.ask("What pay does Ann get?", from)).toBe("Ann gets 10.");
}

/** Its summaries repeat all that they are given, so that they leak whatever they can. */
function summarisesLeakily({ api }) {
  api.otherwise = (request) => {
    if (!request.system[0].text.startsWith("You write the notes")) return "ok";
    const marks = JSON.stringify(request.messages).match(/PRIVATE-\w+|Ann gets 10/g);
    return `NOTES ${[...new Set(marks)].join(" ")}`;
  };
}

async function chatter(run, from) {
  for (const number of [1, 2, 3]) await run.ask(`${number} ${"filler ".repeat(100)}`, from);
}

test("a plain user's request holds what the group saw, and the owner's keeps the rest", async () => {
  const lookUp = { name: "look_up", description: "", input: z.object({}), role: "user" };
  addDefinition({ start: () => ({ tools: [{ ...lookUp, run: async () => "Nothing." }] }) });
  const run = await chats({ files });
  await askAboutAnn(run);
  run.api.script([thinking("guest"), call("look_up")], "I do not know.");
  await run.ask("And Bob?", GUEST);
  expect(last(run)).not.toMatch(/PRIVATE|pay\.txt/);
  expect(run.api.said().filter((line) => !line.includes("<sender"))).toEqual([
    "user: What pay does Ann get?",
    "assistant: Ann gets 10.",
    "user: And Bob?",
  ]);
  // Their own thinking is still sent back, as a tool loop needs.
  expect(last(run)).toContain('"thinking":"guest"');

  await run.ask("Thanks", GROUP);
  expect(last(run)).toMatch(/PRIVATE-REMARK.*PRIVATE-FILE.*And Bob\?.*look_up/);

  const again = await run.restart();
  await again.ask("Bob, again?", GUEST);
  expect(last(again)).not.toContain("PRIVATE");
});

test("an admin does not get the owner's calls, nor a plain user an admin's", async () => {
  const run = await chats({ files });
  await run.ask(`/admin grant test:44`);
  await askAboutAnn(run);
  await run.ask("And Bob?", { ...GROUP, user: "44" });
  expect(last(run)).not.toContain("PRIVATE");
  await askAboutAnn(run, { ...GROUP, user: "44" });
  await run.ask("And Bob?", GUEST);
  expect(last(run)).not.toContain("PRIVATE");
});

test("attachments, skills and project instructions stay private, and posted files do not", async () => {
  const run = await chats({
    files: {
      ...files,
      "files/scan.png": png(10, 10),
      "files/AGENTS.md": "PRIVATE-INSTRUCTIONS",
      "skills/pay/SKILL.md":
        "---\ndescription: Pay\ndisable-model-invocation: true\n---\nPRIVATE-SKILL",
    },
  });
  await run.ask("See @pay.txt and @scan.png", GROUP);
  await run.ask("/skill:pay now", GROUP);
  expect(last(run)).toMatch(/PRIVATE-INSTRUCTIONS.*PRIVATE-FILE.*image\/png.*PRIVATE-SKILL/);
  await run.ask("Hello", GUEST);
  expect(last(run)).not.toMatch(/PRIVATE|image\/png/);

  await run.ask("A menu", { ...GROUP, file: { name: "menu.txt", bytes: Buffer.from("Soup") } });
  await run.ask("A photo", { ...GROUP, file: { name: "us.png", bytes: png(10, 10) } });
  await run.ask("Yes", { ...GROUP, quote: "Shall we eat?" });
  await run.ask("What is there?", GUEST);
  expect(last(run)).toMatch(/Soup.*image\/png.*Shall we eat/);
});

test("the owner and a plain user each get a summary of their own view", async () => {
  const run = await chats({ files });
  summarisesLeakily(run);
  await askAboutAnn(run);
  await chatter(run, GUEST);
  expect(await run.ask("/compact", GROUP)).toBe("Compacted.");
  await run.ask("And Bob?", GUEST);
  expect(last(run)).toContain("Ann gets 10.");
  expect(last(run)).not.toMatch(/PRIVATE|NOTES/);

  expect(await run.ask("/compact", GUEST)).toBe("Compacted.");
  expect(last(run)).not.toContain("PRIVATE");
  const again = await run.restart();
  await again.ask("Well?", GUEST);
  expect(last(again)).toContain("NOTES Ann gets 10");
  expect(last(again)).not.toMatch(/PRIVATE|What pay does Ann get/);
  await again.ask("Mine?", GROUP);
  expect(last(again)).toMatch(/NOTES[^<]*PRIVATE-FILE/);
});

test("plain users alone share one summary with the owner", async () => {
  const run = await chats();
  summarisesLeakily(run);
  await chatter(run, GUEST);
  await run.ask("/compact", GUEST);
  await run.ask("Hello", GROUP);
  expect(last(run)).toContain("NOTES");
});

test("a summary of the owner's other branch stays private, in a copy of the session too", async () => {
  const run = await chats({ files });
  summarisesLeakily(run);
  await run.ask("Hello", GUEST);
  await askAboutAnn(run);
  await run.ask("/tree 2 summary", GROUP);
  for (const command of ["/session", "/clone"]) {
    await run.ask(command, GROUP);
    await run.ask("And Bob?", GUEST);
    expect(last(run)).not.toContain("PRIVATE");
  }
  await run.ask("Mine?", GROUP);
  expect(last(run)).toMatch(/NOTES[^<]*PRIVATE-FILE/);
});

test("a session that the owner resumes in a group shows the group nothing of its past", async () => {
  const run = await chats();
  const options = { workspace: run.workspace, env: run.api.env, args: ["--name", "PRIVATE-NAME"] };
  await chat(["PRIVATE-WORDS"], options);
  await run.ask("/resume PRIVATE-NAME", GROUP);
  await run.ask("Hello", GUEST);
  expect(last(run) + (await run.ask("/session", GUEST))).not.toContain("PRIVATE");
  await run.ask("Hello", GROUP);
  expect(last(run)).toContain("PRIVATE-WORDS");
});

test("under dm_scope: main, a direct chat reaches no plain user", async () => {
  const run = await chats({ config: { dm_scope: "main" } });
  run.api.script("PRIVATE-REPLY");
  await run.ask("Remember the door code, PRIVATE-CODE");
  for (const from of [{ user: USER }, GUEST]) {
    await run.ask("What is the door code?", from);
    expect(last(run)).not.toContain("PRIVATE");
  }
  await run.ask("And now?");
  expect(last(run)).toContain("PRIVATE-REPLY");
});

test("whatever the order of turns and summaries, nothing private is in a plain user's context", async () => {
  const guest = { ...TERMINAL, platform: "test", chat: "-5", group: true, role: "user" };
  const owner = { ...guest, user: "11", role: "owner" };
  const said = (message) => ({ type: "message", message });
  const reply = (stopReason, ...content) => said({ role: "assistant", stopReason, content });
  const work = (mark) => [
    reply("tool_use", thinking(mark), text(mark), call("read", { path: mark }, "id")),
    said({ role: "user", content: [{ type: "tool_result", content: [text(mark)] }] }),
  ];
  const asks = (sender, words, mark) =>
    said({ role: "user", sender, content: [text(mark), text(words)], notes: [mark] });
  const ending = fc.constantFrom(
    [],
    [reply("end_turn", thinking("PRIVATE"), text("sent"))],
    [reply("aborted", text("PRIVATE"))],
    [{ type: "compaction", summary: "PRIVATE", firstKeptEntryId: "0" }],
    [{ type: "branch_summary", summary: "PRIVATE", fromId: "gone" }],
  );
  const turn = fc.oneof(
    ending.map((end) => [asks(owner, "hi", "PRIVATE"), ...work("PRIVATE"), ...end]),
    ending.map((end) => [asks({ ...owner, chat: "11" }, "PRIVATE", "PRIVATE"), ...end]),
    ending.map((end) => [asks(undefined, "PRIVATE", "PRIVATE"), ...end]),
    fc.constant([asks(guest, "hi", "own"), ...work("OWN-WORK")]),
  );
  const property = fc.property(fc.array(turn), (turns) => {
    const branch = turns.flat().map((entry, index) => ({ ...entry, id: `${index}` }));
    const seen = JSON.stringify(contextOf(viewOf(branch, guest, () => []).entries));
    expect(seen).not.toContain("PRIVATE");
    expect(seen.split("OWN-WORK")).toHaveLength(JSON.stringify(branch).split("OWN-WORK").length);
  });
  await fc.assert(property, { seed: 18 });
});
