// The rarer and longer cases of memory. The main paths are in memory.test.ts.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { terminal } from "../../../../test/support/brine.ts";
import { OWNER, USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { timedChats } from "../../../../test/support/timed-chats.ts";
import { household } from "./learner.ts";
import { FOOD, lastRequest, use } from "./memory-helpers.ts";

describe("notes", () => {
  test.each([
    ["Food & Drink", "topics/food-drink.md"],
    ["../../owner.md", "topics/owner.md"],
    ["projects/Garden", "projects/garden.md"],
    ["today", "daily-notes/2031-01-01.md"],
    ["Daily routine", "topics/daily-routine.md"],
    ["饮食", "topics/饮食.md"],
  ])("the topic %s is %s, and any text is one bullet", async (topic, path) => {
    const home = await household();
    for (const _ of [1, 2]) await use(home, "remember", { text: "a\n# b\n- <!-- c", topic });
    expect(home.read(path)).toBe("- a # b - <\\!-- c\n");
  });

  test("a file that was saved on Windows, under another case, is added to", async () => {
    const saved = Buffer.from("\ufeff- Likes dill.\r\n", "utf16le");
    const home = await household({ "memories/Topics/Food.md": saved });
    await use(home, "remember", { text: "Hates fennel.", topic: "food" });
    expect(home.read("Topics/Food.md")).toBe("- Likes dill.\n- Hates fennel.\n");
  });

  test("bullets that were pasted as dots are separate facts", async () => {
    const home = await household({ "memories/topics/a.md": "• Likes dill\n•\tHates fennel\n" });
    await use(home, "forget", { text: "dill" });
    expect(home.read("topics/a.md")).toBe("•\tHates fennel\n");
  });

  test("forget reaches the sender's own profile, and nobody else's, and none from a group", async () => {
    const profile = "- **Name:** Bo\n- **Notes:** Has an iguana\n";
    const paths = ["users/owner.md", "users/test-22.md", "people/test-22/topics/a.md"];
    const texts = [profile, profile, "- Has an iguana.\n"];
    const files = Object.fromEntries(paths.map((path, at) => [`memories/${path}`, texts[at]]));
    const run = await timedChats({ files });
    const forget = (from) => run.use("forget", { text: "iguana" }, from);
    expect(await forget({ user: USER, group: "-500" })).not.toContain("iguana");
    expect(await forget({ user: USER })).toContain("Forgot");
    const left = paths.map((path) => readFileSync(join(run.workspace, "memories", path), "utf8"));
    expect(left).toEqual([profile, "- **Name:** Bo\n", ""]);
  });

  const LOG = [...Array(300).keys()].map((day) => `Day ${day} was calm.`);
  test.each([
    ["part of a word", "tea", "# Tea\n\n- Likes steak.\n", "No note"],
    ["one line of a paragraph", "dill", "Likes dill\nAllergic to peanuts\n", "more than"],
    ["one line of code", "dill", "```\nbuy dill\nsell hay\n```\n", "more than"],
    ["part of a long line", "dill", `Likes dill. ${LOG.join(" ")}\n`, "more than"],
    ["a bullet with others under it", "Ann", "- Bob\n- Ann\n\n  - Has asthma\n", "more than"],
    [
      "the start of long code",
      LOG[0],
      `~~~\n${LOG[0]}${" .".repeat(900)}\n${LOG.join("\n")}\n~~~\n`,
      "more than",
    ],
    ["a table's header", "dose", "| Drug | Dose |\n|---|---|\n| Iron | 5 mg |\n", "more than"],
  ])("forget takes nothing else along with %s", async (_, text, note, refusal) => {
    const home = await household({ "memories/topics/a.md": note });
    const result = await use(home, "forget", { text });
    expect([home.read("topics/a.md"), result]).toEqual([note, expect.stringContaining(refusal)]);
  });

  test("a bullet with a space that does not break is a note of its own", async () => {
    const home = await household({ "memories/topics/a.md": "- Likes hay\n-\u00a0Likes dill\n" });
    await use(home, "forget", { text: "dill" });
    expect(home.read("topics/a.md")).toBe("- Likes hay\n");
  });

  test("forget takes a row, an inner bullet, a sentence in Chinese, or a paragraph given whole", async () => {
    const kept = "| Drug |\n|---|\n| Iron |\n\n- Ann\n\n";
    const note = `${kept.replace("\n\n- Ann", "\n| Zinc |\n\n- Ann\n  - Has asthma\n- 我喜欢绿茶")}Likes dill\nand hay\n`;
    const home = await household({ "memories/topics/a.md": note });
    for (const text of ["zinc", "asthma", "绿茶", "Likes dill and hay"])
      await use(home, "forget", { text });
    expect(home.read("topics/a.md")).toBe(kept);
  });

  test("the file tools reach notes, and neither axioms nor the rules", async () => {
    const home = await household(FOOD);
    const write = (path) =>
      use(
        home,
        "write",
        { path: join(home.workspace, path), content: "- x" },
        { args: ["--yes", "--cwd", home.workspace] },
      );
    for (const path of ["memories/axioms.md", "memories/people/a/topics/a.md", "MEMORY_SOP.md"]) {
      expect(await write(path)).toContain("is private");
    }
    await write("memories/projects/a.md");
    expect(home.read("projects/a.md")).toBe("- x");
  });

  test("each agent has its own, and keeps it when another becomes the default", async () => {
    const home = await household({ "agents/cook/AGENT.md": "You cook." });
    await use(home, "remember", { text: "Password hint: otter" });
    await use(home, "remember", { text: "Password hint: heron" }, { args: ["-a", "cook"] });
    put(home.workspace, { "config.user.yaml": "default_agent: cook" });
    const found = async (...args) =>
      (await home.say(["/recall hint"], { args })).stdout.match(/otter|heron/g);
    expect([await found(), await found("-a", "pickle")]).toEqual([["heron"], ["otter"]]);
  });
});

test("over 100 turns with recall and new notes, at least 95% of input is read from the cache", async () => {
  const turns = [...Array(100).keys()];
  const notes = turns.map((turn) => `- Locker w${turn} holds the spare key number ${turn}.`);
  const home = await household({ "memories/daily-notes/2030-12-01.md": notes.join("\n") });
  home.api.otherwise = ({ messages }) =>
    /[05]\?$/.test(messages.at(-1).content.at(-1).text)
      ? [call("remember_user", { notes: `Asked ${messages.length} things.` })]
      : "It holds a spare key.";
  await home.say(turns.map((turn) => `I wonder about w${turn}?`));

  const total = (key) => home.api.usage.reduce((sum, usage) => sum + usage[key], 0);
  const read = total("cache_read_input_tokens");
  expect(
    read / (read + total("input_tokens") + total("cache_creation_input_tokens")),
  ).toBeGreaterThan(0.95);
  expect(home.api.said().filter((line) => line.includes("<recalled")).length).toBeGreaterThan(90);
}, 30_000);

describe("people", () => {
  const [user, other, group] = [{ user: USER }, { user: "33" }, { user: USER, group: "-5" }];

  test("one person's facts reach no other person and no group, by prompt or by search", async () => {
    const run = await timedChats({
      files: { "memories/axioms.md": "- Secret of the owner: hives" },
    });
    await run.ask("/admin grant test:33");
    await run.use("remember", { text: "Secret of the owner: debts" });
    await run.use("remember", { text: "Secret of the user: asthma" }, user);
    await run.use("remember_user", { notes: "Secret of the user: twins" }, user);
    await run.use("remember", { text: "Secret of the group: party" }, group);

    async function seenBy(from) {
      await run.ask("/clear", from);
      await run.use("memory_search", { query: "secret" }, from);
      await run.ask("Any secret?", from);
      return [...new Set(lastRequest(run).match(/hives|debts|asthma|twins|party/g))].sort();
    }
    expect(await seenBy({})).toEqual(["debts", "hives"]);
    expect(await seenBy(user)).toEqual(["asthma", "twins"]);
    expect(await seenBy(other)).toEqual([]);
    expect(await seenBy(group)).toEqual(["party"]);
    expect(await seenBy({ user: OWNER, group: "-5" })).toEqual(["party"]);
    expect(await run.use("forget", { text: "debts" }, user)).toContain("No note");
    const path = join(run.workspace, "memories/topics/general.md");
    expect(await run.use("read", { path }, other)).not.toContain("debts");
  });

  test("one session for all has the owner's memory, if only the owner is admitted", async () => {
    const first = await timedChats({ files: FOOD });
    const settings = { ...first.fake.settings, allowed_user_ids: [OWNER, `test:${OWNER}`] };
    const run = await first.restart({ config: { dm_scope: "main", channels: { test: settings } } });
    await run.ask("Any peanuts?");
    expect(lastRequest(run)).toContain("Allergic");
  });

  test("where everyone shares one session, the owner's memory reaches only the owner", async () => {
    const files = { ...FOOD, "memories/axioms.md": "- Has hives" };
    const run = await timedChats({ files, config: { dm_scope: "main" } });
    await run.ask("Any peanuts?");
    expect(lastRequest(run)).toMatch(/hives.*Allergic/s);
    await run.ask("Any peanuts?", { user: USER });
    expect(lastRequest(run)).not.toMatch(/Allergic|hives/);
  });
});

describe("/reset and /clean", () => {
  test("on a terminal, anything but yes keeps it all", async () => {
    const workspace = folder(FOOD);
    const tty = await terminal({ workspace });
    await tty.say("/clean", /^choose>$/);
    await tty.say("1");
    expect(await tty.screen()).toContain("Kept.");
    expect(existsSync(join(workspace, "memories/topics/food.md"))).toBe(true);
  });
});
