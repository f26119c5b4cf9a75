import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { FIXTURES } from "../../../../test/support/files.ts";
import { household } from "./learner.ts";
import { journal, stages } from "./learning-helpers.ts";

describe("reflection", () => {
  test("comes after ten turns, across runs, and what it finds is recalled at once with its origin", async () => {
    const home = await household();
    await home.say(["I keep bees.", ...Array(8).fill("Go on")]);
    expect(stages(home)).toEqual([]);
    await home.say(["Go on"]);
    expect([stages(home), journal(home)]).toEqual([["reflection"], []]);
    expect(home.read("learned.md")).toMatch(
      /"origin":"said","by":"cli:cli-user","session":"[\da-f-]{36}"/,
    );
    await home.say(["How are the bees?"]);
    expect(home.api.said()[0]).toContain("# learned.md > Learned\n- I keep bees. (2031-01-01)");
  });

  test("by its tool takes in the turn under way, and follows the owner's rules", async () => {
    const home = await household({ "MEMORY_SOP.md": "## l1 reflection\r\nOnly hobbies.\r\n" });
    home.api.script([call("reflect")]);
    await home.say(["I keep bees."]);
    expect(home.api.results()[0].text).toBe("Observed: I keep bees.");
    expect(home.api.learning[0].system[0].text).toMatch(/Only hobbies\.\s+## Global constraints/);
  });
});

describe("the dream", () => {
  test("shows what changed, and to repeat a thing, or the dream, in one day counts once", async () => {
    const home = await household();
    await home.say(["I saw a heron.", "/dream"]);
    const lines = Array(6).fill(["I take tea.", "/dream"]).flat();
    const { stdout } = await home.say([...lines, "/memory", "/axioms"], { day: 2 });
    expect(stdout).toMatch(
      /1 change:\nnew {2}I take tea\..*Memories +2, of which 0 stable.*no axioms/s,
    );
  });
});

describe("stored formats", () => {
  test("a memory of version 1 opens whole, and goes on", async () => {
    const home = await household();
    const fixture = join(FIXTURES, "memory-v1");
    mkdirSync(join(home.workspace, ".state"));
    cpSync(join(fixture, "memories"), join(home.workspace, "memories"), { recursive: true });
    cpSync(join(fixture, "state"), join(home.workspace, ".state/memory"), { recursive: true });
    const { stdout, stderr } = await home.say(["/memory", "/dream", "Hello"], { day: 9 });
    expect(stderr).not.toContain("Warning");
    expect(stdout).toMatch(
      /New turns +1\nObservations +1\nMemories +1, of which 1 stable.*Last dream +2031/s,
    );
    expect(stdout).toMatch(/confirmed +I take tea\.\nnew +I keep bees/);
    expect(home.api.said().join()).toMatch(/Timezone:\*\* Europe\/Berlin.*Rule: I take tea\.\n/s);
  });
});
