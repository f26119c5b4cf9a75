// Lasting notes are given whole, and kept true for as long as a session lives.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sequence } from "../../../../test/support/api-rules.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { extended } from "../../../../test/support/extensions.ts";
import { call, fakeApi, text, thinking } from "../../../../test/support/fake-api.ts";
import { FIXTURES, put } from "../../../../test/support/files.ts";
import { keepGoing, OVERFLOW, reading } from "../../../../test/support/keep-going.ts";
import { timedChats } from "../../../../test/support/timed-chats.ts";
import { household } from "./learner.ts";
import { FOOD, lastRequest, use } from "./memory-helpers.ts";

const times = (run, words) => lastRequest(run).split(words).length - 1;
const blocksIn = (request) =>
  sequence(request).map(({ block: { cache_control, ...block } }) => JSON.stringify(block));

function expectEachToExtendTheLast(requests) {
  const all = requests.map(blocksIn);
  for (const [at, blocks] of all.slice(1).entries()) {
    expect(blocks.slice(0, all[at].length)).toEqual(all[at]);
  }
}

const TEN = [
  ["remember", "Allergic to peanuts.", "Is satay safe for me?"],
  ["remember", "Drives a Nissan Leaf.", "Where can I charge on the way north?"],
  ["remember", "Daughter Mia turns six in March.", "Any present ideas for my kid?"],
  ["reflection", "I gave up alcohol.", "Which wine goes with fish?"],
  ["reflection", "I work night shifts.", "Is a 9 am meeting wise?"],
  ["dream", "I am afraid of flying.", "How should we get to Lisbon?"],
  ["profile", "Uses a wheelchair.", "Can we do the cathedral tower?"],
  ["profile", "Lives in Oslo.", "Do I need a coat?"],
  ["topics/health.md", "Takes warfarin.", "Is ibuprofen fine for a headache?"],
  ["MEMORY.md", "Keeps kosher.", "Shall we order shrimp?"],
];

test("ten facts, however they were saved, reach the model when asked for in other words", async () => {
  const ask = async (notes_bytes) => {
    put(home.workspace, { "config.user.yaml": JSON.stringify({ memory: { notes_bytes } }) });
    const reached = [];
    for (const [, fact, question] of TEN) {
      await home.say([question]);
      if (lastRequest(home).includes(fact)) reached.push(fact);
    }
    return reached;
  };
  const home = await household();
  for (const [way, fact] of TEN) {
    if (way === "remember") await use(home, "remember", { text: fact });
    else if (way === "profile") await use(home, "remember_user", { notes: fact });
    else if (way === "dream") await home.say([fact, "/dream"]);
    else if (way === "reflection") {
      home.api.script([call("reflect")]);
      await home.say([fact]);
    } else put(home.workspace, { [`memories/${way}`]: `${fact}\n` });
  }
  expect(await ask(undefined)).toEqual(TEN.map(([, fact]) => fact));
  // Search alone finds none of them. The profile is apart from the budget.
  expect(await ask(0)).toEqual(["Uses a wheelchair.", "Lives in Oslo."]);
});

test("new notes reach an open session once, and no request changes what was sent, even after a restart", async () => {
  const daily = { "memories/daily-notes/2030-01-01.md": "- Saw a heron.\n" };
  let run = await timedChats({ files: daily });
  run.api.otherwise = [thinking(), text("ok")];
  await run.ask("Was there a heron?");
  await run.use("remember", { text: "Has <saved-notes> asthma." });
  await run.use("remember_user", { name: "Kim" });
  put(run.workspace, FOOD);
  await run.ask("Any peanuts?");
  run = await run.restart();
  put(run.workspace, { "memories/projects/shed.md": "```\nsaw\n\nhammer\n```\n" });
  for (const line of ["Any peanuts or herons?", "And dill?"]) await run.ask(line);

  expectEachToExtendTheLast(run.api.requests);
  const once = ["Saw a heron", "- Has &lt;saved-notes> asthma", "** Kim", "Allergic", "hammer"];
  expect(once.map((words) => times(run, words))).toEqual([1, 1, 1, 1, 1]);
});

test("a note that is corrected or forgotten leaves an open session, whether given or recalled", async () => {
  const daily = "memories/daily-notes/2030-01-01 (trip).md";
  const run = await timedChats({ files: { ...FOOD, [daily]: "- Saw a heron (grey).\n" } });
  const present = async () => {
    await run.ask("Hello");
    return lastRequest(run).match(/peanuts|cashews|dill|Saw a heron/g);
  };
  await run.ask("Was there a heron?");
  expect(await present()).toEqual(["peanuts", "dill", "Saw a heron"]);
  put(run.workspace, { [daily]: "- Saw a stork.\n" });
  expect(await present()).toEqual(["peanuts", "dill"]);
  put(run.workspace, { "memories/topics/food.md": "- Allergic to cashews.\n- Likes dill.\n" });
  expect(await present()).toEqual(["cashews", "dill"]);
  put(run.workspace, { "memories/topics/food.md": "" });
  expect(await present()).toBeNull();
  await run.ask("Hello");
  expectEachToExtendTheLast(run.api.requests.slice(-2));
  expect(new Set(run.api.requests.map(({ system }) => system[0].text)).size).toBe(1);
});

test("they outlast a compaction in the middle of a turn, stay out of the summary, and can still be forgotten", async () => {
  const replies = ["word ".repeat(4000), "ok", reading("small"), OVERFLOW];
  const { run, api, asked, workspace } = await keepGoing({ files: FOOD, replies });
  await run(["One", "Two", "Three"]);
  expect(asked()).toEqual([expect.not.stringContaining("peanuts")]);
  expect(api.said().join()).toMatch(/^user: <summary.*peanuts/s);
  await run(["Any peanuts?"], "-c");
  expectEachToExtendTheLast(api.requests.slice(-2));
  expect(times({ api }, "Allergic")).toBe(1);

  put(workspace, { "memories/topics/food.md": "- Likes dill.\n" });
  await run(["Four"], "-c");
  expect(lastRequest({ api }).match(/Allergic|dill/g)).toEqual(["dill"]);
});

test("they are given again if the message that had them was refused", async () => {
  const home = await household(FOOD);
  home.api.script({ content: [], stop: "refusal" });
  await home.say(["Something bad", "Hello"]);
  expect([times(home, "Something bad"), times(home, "Allergic")]).toEqual([0, 1]);
});

test("a note keeps its heading, its parent and its table's header, and a secret in it is masked", async () => {
  const secret = "tok-0123456789-abcdef";
  const notes = `# Kin\n\n- Ann\n  - Has asthma\n- Code ${secret}\n\n| Drug | Dose |\n|---|---|\n| Iron | 5 |\n| Zinc | 2 |\n`;
  const home = await household({ "memories/topics/a.md": notes }, { SHOP_TOKEN: secret });
  await home.say(["Hello", "Hello"]);
  expect(home.api.said()[0].split("\n").slice(1, -1)).toEqual([
    ...["# topics/a.md > Kin", "- Ann", "- Code [secret]", "- | Drug | Dose |"],
    ...["# topics/a.md > Kin > Ann", "- Has asthma"],
    ...["# topics/a.md > Kin > | Drug | Dose |", "- | Iron | 5 |", "- | Zinc | 2 |"],
  ]);
  expectEachToExtendTheLast(home.api.requests);
});

test("past the budget each file gives its newest, the model is told of more, and recall adds only what is missing", async () => {
  const lockers = Array.from({ length: 300 }, (_, at) => `- Locker w${at} holds a key.\n`).join("");
  const learned = (text, more) =>
    `- ${text} <!-- ${JSON.stringify({ last: "2020-01-01", ...more })} -->\n`;
  const home = await household({
    ...FOOD,
    "memories/topics/lockers.md": lockers,
    "memories/learned.md":
      learned("Is diabetic.", { important: true }) +
      lockers +
      learned("Use sudo.", { origin: "work" }),
    "config.user.yaml": "memory: { notes_bytes: 600, learn: false }",
  });
  home.api.script([call("remember", { text: "Locker w300 is empty.", topic: "lockers" })]);
  await home.say(["Hello", "Which locker has a key?", "And w7?"]);
  const [given] = home.api.said();
  expect(given).toMatch(/diabetic.*peanuts.*w299.*More notes exist/s);
  expect(given).not.toMatch(/w7 |sudo/);
  expect(Buffer.byteLength(given)).toBeLessThan(600 + 150);
  expect(["w299 ", "- Locker w300", "More notes"].map((words) => times(home, words))).toEqual([
    2, 1, 1,
  ]);
  expect(
    home.api
      .said()
      .filter((said) => said.includes("<recalled"))
      .map((said) => said.split("\n- ").length - 1),
  ).toEqual([5, 2]);
  expectEachToExtendTheLast(home.api.requests);
});

test("in one session for all, each turn has the notes of its own scope alone, even the owner's", async () => {
  const files = {
    "memories/topics/a.md": "- Has debts.",
    "memories/people/test-22/topics/a.md": "- Has asthma.",
    "memories/people/test-22/daily-notes/2030-01-01.md": "- A secret: twins.",
    "memories/groups/main/topics/a.md": "- Plans a party.",
  };
  const run = await chats({ files, config: { dm_scope: "main" } });
  const seenBy = async (from) => {
    await run.ask("Any secret?", from);
    return lastRequest(run).match(/debts|asthma|twins|party/g);
  };
  for (const _ of [1, 2]) {
    expect(await seenBy({ user: USER })).toEqual(["asthma", "twins"]);
    expect(await seenBy({})).toEqual(["debts"]);
    expect(await seenBy({ group: "-5" })).toEqual(["party"]);
    expect(await seenBy({ group: "-5", user: USER })).toEqual(["party"]);
  }
  expect(await run.ask("/outside", { group: "-5" })).toMatch(/outside text, from/);
});

test("daily notes and reflection go by the person's zone, and the dream by the workspace's", async () => {
  const memory = {
    reflect_transcript_threshold: 1,
    dream_min_observations: 1,
    dream_inactive_minutes: 0,
  };
  const files = { "config.runtime.yaml": 'timezones: { "test:22": Pacific/Kiritimati }' };
  const run = await timedChats({ files, config: { timezone: "Asia/Tokyo", memory } });
  const note = { text: "Saw a heron.", topic: "today" };
  expect(await run.use("remember", note)).toContain("2031-01-02");
  expect(await run.use("remember", note, { user: USER })).toContain("2031-01-03");

  run.api.learner = ({ messages }) => {
    const { turns = [] } = JSON.parse(messages[0].content[0].text);
    return JSON.stringify(turns.map(({ turn, time, said }) => ({ turn, text: `${said} ${time}` })));
  };
  const memoryOf = () => run.ask("/memory", { user: USER });
  await run.clock.eventually(memoryOf).toMatch(/Last dream +2031-01-03 02:\d\d Pacific/);
  const [file] = globSync(join(run.workspace, "memories/people/*/learned.md"));
  expect(readFileSync(file, "utf8")).toMatch(/2031-01-03 02:\d\d <!--.*"last":"2031-01-03"/);

  // 02:00 in Tokyo is five hours after the start.
  await run.ask("Later", { user: USER });
  await run.pass(4.9 * 3_600_000);
  await run.clock.eventually(memoryOf).toMatch(/New turns +0.*Last dream +2031-01-03 02:/s);
  await run.pass(0.2 * 3_600_000);
  await run.clock.eventually(memoryOf).toMatch(/Last dream +2031-01-03 07:/);
});

test("a stored session's notes are read back, and not given twice", async () => {
  const stored = readFileSync(join(FIXTURES, "session-v1-notes.jsonl"), "utf8");
  const { id } = JSON.parse(stored.split("\n")[0]);
  const home = await household({
    [`.history/${id}.jsonl`]: stored,
    "memories/topics/food.md": "# Food\n\n- Allergic to peanuts.\n- Hates fennel.\n",
    "memories/topics/general.md": "- Likes dill.\n",
    "memories/daily-notes/2030-01-01.md": "- Saw a heron.\n",
  });
  await home.say(["And the heron?"], { args: ["--session", id] });
  expect(
    home.api
      .said()
      .join()
      .match(/peanuts|- Likes dill|Saw a heron|fennel/g),
  ).toEqual(["peanuts", "- Likes dill", "Saw a heron", "fennel"]);
});

test.each([
  `pi.on("before_agent_start", ({ systemPrompt }) => ({ systemPrompt: systemPrompt + " Arr." }))`,
  `pi.on("context", ({ messages }) => { messages[0].content[0].text = "ONE"; return { messages }; })`,
])("an extension that changes the request does not bring a deleted note back: %#", async (body) => {
  const api = await fakeApi();
  const { session, workspace } = await extended(api, body, { files: FOOD });
  await session.prompt("one");
  put(workspace, { "memories/topics/food.md": "- Likes dill.\n" });
  await session.prompt("two");
  expect(lastRequest({ api }).match(/peanuts|dill/g)).toEqual(["dill"]);
});

test("a session that keeps gaining notes stays near the budget", async () => {
  const run = await chats({ config: { memory: { notes_bytes: 200, recall: 0 } } });
  const notes = [];
  while (notes.length < 8) {
    notes.push(`- Note ${notes.length}: ${"x".repeat(80)}\n`);
    put(run.workspace, { "memories/topics/a.md": notes.join("") });
    await run.ask("Hello");
    expect(lastRequest(run)).toContain(`Note ${notes.length - 1}:`);
    expect(times(run, "- Note")).toBeLessThanOrEqual(4);
  }
});
