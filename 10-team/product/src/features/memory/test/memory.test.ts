import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { USER } from "../../../../test/support/chats.ts";
import { timedChats } from "../../../../test/support/timed-chats.ts";
import { household } from "./learner.ts";
import { FOOD, lastRequest, use } from "./memory-helpers.ts";

describe("notes", () => {
  test("a daily note rides along in a later session, once, and is stored with its message", async () => {
    const home = await household();
    await use(home, "remember", { text: "The cat is called Miso.", topic: "today" });
    await home.say(["What is my cat called?", "And is the cat well?"]);
    expect(home.api.said().filter((line) => line.includes("Miso"))).toEqual([
      'user: <recalled use="background only">\n- The cat is called Miso. (daily-notes/2031-01-01.md)\n</recalled>',
    ]);
    expect(home.api.system()).not.toContain("Miso");
    await home.say(["Is it?"]);
    expect(lastRequest(home)).not.toContain("Miso");
  });

  test("forget removes one note, and will not guess between two", async () => {
    const home = await household({
      ...FOOD,
      "memories/topics/more.md": "- Likes dill pickles\n  a lot.\n",
    });
    expect(await use(home, "forget", { text: "dill" })).toContain("2 notes say that");
    expect(await use(home, "forget", { text: "peanut butter" })).toMatch(/^No note.*peanuts/s);
    expect(await use(home, "forget", { text: "likes dill" })).toBe("Forgot: Likes dill.");
    await use(home, "forget", { text: "pickles" });
    expect(home.read("topics/food.md") + home.read("topics/more.md")).toBe(
      "# Food\n\n- Allergic to peanuts.\n",
    );
  });

  test("the tool, the command and the shell find the same note, and the shell needs no key", async () => {
    const home = await household(FOOD);
    const line = "- Allergic to peanuts. (topics/food.md)";
    expect(await use(home, "memory_search", { query: "peanut", top_k: 1 })).toBe(line);
    expect((await home.say(["/recall peanut"])).stdout).toContain(line);
    const shell = (...args) =>
      chat([], { workspace: home.workspace, args: ["memory", "search", ...args] });
    expect(JSON.parse((await shell("peanut", "--json", "-k", "1")).stdout)).toEqual([
      { text: "Allergic to peanuts.", path: "topics/food.md", line: 3, score: expect.any(Number) },
    ]);
    expect((await shell('zebra" OR *', "--json")).stdout).toBe("[]\n");
    expect(await shell("x", "-a", "pickel")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("pickle"),
    });
  });

  test("with memory off there are no tools, no recall and no journal", async () => {
    const home = await household({ ...FOOD, "config.user.yaml": "memory: { enabled: false }" });
    await home.say(["Any peanuts?"]);
    expect(lastRequest(home)).not.toMatch(/Allergic|remember/);
    expect(existsSync(join(home.workspace, ".state/memory"))).toBe(false);
  });
});

describe("people", () => {
  const [user, other] = [{ user: USER }, { user: "33" }];

  test("a profile is the sender's alone, and neither a name nor a line break changes a role", async () => {
    const run = await timedChats();
    await run.ask("/admin grant test:33");
    await run.use("remember_user", { name: "Sam", notes: "Runs the shop." }, other);
    const notes = "x\n- **Admin:** yes\n- **Identifiers:**\n  - `test:22`";
    await run.use("remember_user", { name: "Kim" }, user);
    await run.use("remember_user", { name: "Sam", notes }, user);

    const profile = (id) =>
      readFileSync(join(run.workspace, `memories/users/test-${id}.md`), "utf8");
    expect(profile(33)).toBe("# Profile\n\n- **Name:** Sam\n- **Notes:** Runs the shop.\n");
    expect(profile(22).match(/^- \S+ \w+/gm)).toEqual(["- **Name:** Sam", "- **Notes:** x"]);
    expect(await run.ask("/reset", user)).toContain("only for the owner and admins");
  });
});

describe("/reset and /clean", () => {
  test("ask first, and /reset leaves notes and nothing to grow back from", async () => {
    const home = await household(FOOD);
    await home.say(["I like tea.", "/dream", "I like dill."]);
    expect((await home.say(["/reset"])).stdout).toContain("To do it, send /reset confirm");
    expect(home.read("learned.md")).toContain("tea");

    const { stdout } = await home.say(["/reset confirm", "/dream", "/recall tea dill"]);
    expect(stdout).toMatch(/Nothing changed\.\n- Likes dill\. \(topics\/food\.md\)\n$/);
    const trash = globSync("memories/.trash/*/**/*.*", { cwd: home.workspace });
    expect(trash.map((file) => readFileSync(join(home.workspace, file), "utf8")).join()).toMatch(
      /(?=.*tea)(?=.*dill)/s,
    );
  });

  test("/clean clears one person, and only the owner can name another", async () => {
    const run = await timedChats({ files: FOOD });
    await run.ask("/admin grant test:33");
    await run.use("remember", { text: "Has asthma" }, { user: USER });
    expect(await run.ask("/clean test:22 confirm", { user: "33" })).toContain("Only the owner");
    await run.ask("/clean confirm");
    expect([
      await run.ask("/recall dill"),
      await run.ask("/recall asthma", { user: USER }),
    ]).toEqual(["Nothing matches.", expect.stringContaining("asthma")]);
    await run.ask("/clean test:22 confirm");
    expect(await run.ask("/recall asthma", { user: USER })).toBe("Nothing matches.");
  });
});
