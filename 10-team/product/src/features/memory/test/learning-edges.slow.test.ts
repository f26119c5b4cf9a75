// The rarer and longer cases of reflection and the dream. The main paths are in learning.test.ts.

import { globSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { put } from "../../../../test/support/files.ts";
import { MINUTE, timedChats } from "../../../../test/support/timed-chats.ts";
import { NAME } from "../../../lib/name.ts";
import { learnedFiles } from "../learned.ts";
import { apply } from "../operations.ts";
import { household, inputOf, learner, stageOf } from "./learner.ts";
import { journal, stages, withHabit } from "./learning-helpers.ts";

const bullets = (text) => [...text.matchAll(/^- (.*?)(?: <!--.*)?$/gm)].map(([, words]) => words);
async function repeatOnDays(home, line, days) {
  for (const day of days) await home.say([line, "/dream"], { day });
}

test("in 60 days a habit becomes an axiom, a change replaces it, a remark fades and a note stays", async () => {
  const home = await household(
    {},
    { REFLECT_TRANSCRIPT_THRESHOLD: "2", DREAM_MIN_OBSERVATIONS: "1" },
  );
  const axiomsOn = {};
  for (let day = 1; day <= 60; day++) {
    const drink = day < 30 ? "I take tea" : "I take coffee now";
    const lines = [`I saw bird ${day}.`, day % 2 ? `${drink}, as on day ${day}.` : "Thanks."];
    if (day % 7 === 1 && day < 25) lines.push(`I want metric units (${day}).`, "Thanks.");
    if (day === 1) home.api.script([call("remember", { text: "The gate code is in the shed." })]);
    await home.say(lines, { day });
    axiomsOn[day] = bullets(home.read("axioms.md"))
      .join()
      .match(/tea|coffee|metric/g)
      ?.join();
  }

  const seen = [7, 8, 23, 31, 32, 38, 60].map((day) => axiomsOn[day]);
  expect(seen).toEqual([
    undefined,
    "tea",
    "tea,metric",
    "tea,metric",
    "metric",
    "metric,coffee",
    "metric,coffee",
  ]);
  const learned = home.read("learned.md");
  expect(learned.match(/(?<=bird )\d+/g)).toEqual(
    [...Array(11).keys()].map((day) => `${50 + day}`),
  );
  expect(learned).not.toContain("tea");
  expect(home.read(".trash/dreams.md")).toMatch(/bird 1\. \(faded.*I take tea.*\(replaced/s);
  await home.say(["Where is the gate code?"], { day: 61 });
  expect(home.api.said()[0]).toMatch(/# Axioms\n- Rule: I want metric.*\n- Rule: I take coffee/);
  expect(home.api.said().join()).toContain("The gate code is in the shed.");
}, 60_000);

describe("reflection", () => {
  test("keeps nothing of an unsaved chat, and the practice model uses up no real turn", async () => {
    const home = await household();
    await home.say(["I am private."], { args: ["--no-session"] });
    await home.say(["I keep bees."]);
    await chat(["I practise.", "/dream"], { workspace: home.workspace });
    expect([journal(home).length, bullets(home.read("learned.md"))]).toEqual([
      1,
      ["They said: I practise."],
    ]);
  });

  test.each(["noticed", "dreamt of", "confirmed"])(
    "the practice model does not dream over what a real one has %s",
    async (how) => {
      const home = await household();
      const practise = (line) => chat([line, "/dream"], { workspace: home.workspace });
      home.api.learner = (request) => learner(request).replace("I keep", "They said: I keep");
      if (how === "confirmed") await practise("I keep bees.");
      await home.say(["I keep bees."]);
      if (how === "noticed") home.api.script([call("reflect")]);
      await home.say([how === "noticed" ? "Reflect" : "/dream"]);
      const before = home.read("learned.md");
      expect(bullets(before)).toEqual(["They said: I keep bees."]);

      const { stderr } = await practise("I practise.");
      expect(stderr).toContain("The practice model cannot dream over what a real one has learned");
      expect(home.read("learned.md")).toBe(before);
    },
  );

  test("the practice model dreams again over what it has noticed itself", async () => {
    const home = await household();
    const lines = ["I keep bees.", "/dream", "I take tea.", "/dream"];
    const { stdout } = await chat(lines, { workspace: home.workspace });
    expect(stdout).toMatch(/new +They said: I keep bees.*new +They said: I take tea/s);
  });

  test.each([
    ["was saved", { "memories/topics/a.md": "- Keeps bees on the roof.\n" }],
    ["was only said", {}],
  ])("does not bring back a forgotten thing that %s", async (_, files) => {
    const home = await household(files);
    await home.say(["I keep bees on the roof.", "I take tea."]);
    home.api.script([call("forget", { text: "Keeps bees on the roof" })]);
    await home.say(["Forget the first thing", "/dream"]);
    expect(bullets(home.read("learned.md"))).toEqual(["I take tea."]);
  });

  test("does not bring back what is forgotten while the model is thinking", async () => {
    const home = await household();
    home.api.learner = async (request) => {
      home.api.learner = learner;
      home.api.script([call("forget", { text: "keep bees" })]);
      await home.say(["Forget it"]);
      return learner(request);
    };
    await home.say(["I keep bees.", "I take tea.", "/dream", "/dream"]);
    expect(bullets(home.read("learned.md"))).toEqual(["I take tea."]);
  });

  test("of a batch that always fails does not stop the dream for good", async () => {
    const home = await household({}, { DREAM_MIN_OBSERVATIONS: "1", DREAM_INACTIVE_MINUTES: "0" });
    home.api.learner = (request) =>
      /poison/.test(JSON.stringify(request))
        ? { status: 404, type: "not_found_error" }
        : learner(request);
    await home.say(["poison", ...Array(19).fill("Go on"), "I keep bees."]);
    for (const day of [2, 3]) await home.say(["Go on"], { day });
    expect(home.read("learned.md")).toMatch(/bees.*"confirmed":1/);
    expect(journal(home).length).toBeGreaterThanOrEqual(20);
  });

  test.each([
    ["prose", "No."],
    ["a refusal", { content: [], stop: "refusal" }],
    ["a 400", { status: 400, type: "invalid_request_error", message: "No." }],
  ])(
    "sets aside a turn that gets %s, and a damaged one, and learns from the rest",
    async (_, no) => {
      const home = await household({ ".state/memory/pickle/owner/turns/1-a.json": '{"vers' });
      home.api.learner = (request) =>
        /poison/.test(JSON.stringify(request)) ? no : learner(request);
      const { stderr } = await home.say(["poison", "I keep bees.", "/dream"]);
      expect([bullets(home.read("learned.md")), journal(home)]).toEqual([["I keep bees."], []]);
      expect(globSync(".state/**/*.aside", { cwd: home.workspace })).toHaveLength(2);
      expect(stderr.match(/is set aside/g)).toHaveLength(2);
    },
  );

  test("sets nothing aside when the model refuses every turn", async () => {
    const home = await household();
    home.api.learner = "No.";
    await home.say(["I take tea.", "I keep bees.", "/dream"]);
    expect(journal(home)).toHaveLength(2);
  });

  test.each([
    "# L1 Reflection\nNo health.",
    "## 1. **Reflection** rules\nNo health.",
    "##\u00a0L1\n### Examples\nNo health.",
    "## L1\nBe brief.\n## My rules\nNo health.",
    "No health.",
  ])("follows a rule that is written as %j, and none of another stage", async (sop) => {
    const home = await household({ "MEMORY_SOP.md": `${sop}\n<!-- Hidden -->\n## L2\nHidden` });
    await home.say(["I keep bees.", "/dream"]);
    const [{ text }] = home.api.learning[0].system;
    expect([text.includes("No health."), text.includes("Hidden")]).toEqual([true, false]);
  });

  test("names a threshold that is wrong", async () => {
    const { code, stderr } = await (await household({}, { DREAM_HOUR: "25" })).say([]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/dream_hour must be at most 23/i)]);
  });
});

const FAULTS = {
  "an error": { status: 400, type: "invalid_request_error", message: "No." },
  prose: "Sorry, I cannot.",
  "broken JSON": '[{"text": "a", "from": ["b"]}, {"te',
  "the wrong shape": '["a"]',
  "a cut-off reply": { content: [{ type: "text", text: "[]" }], stop: "max_tokens" },
};

describe.each(["reflection", "consolidation", "distillation"])("when the %s", (stage) => {
  test("fails in any way, nothing is lost, and a later dream does the work", async () => {
    const home = await withHabit("I take tea.", [1, 2, 3]);
    await home.say(["I take tea, still."], { day: 4 });
    let before;
    for (const [name, fault] of Object.entries(FAULTS)) {
      home.api.learner = (request) => {
        if (stageOf(request) !== stage) return learner(request);
        before = [journal(home), home.read("learned.md"), home.read("axioms.md")];
        return fault;
      };
      const { code } = await home.say(["/dream"], { day: 4 });
      expect([code, journal(home), home.read("learned.md"), home.read("axioms.md")], name).toEqual([
        1,
        ...before,
      ]);
    }
    home.api.learner = learner;
    await home.say(["/dream"], { day: 4 });
    expect(home.read("learned.md")).toContain('"confirmed":4');
    expect(bullets(home.read("axioms.md"))).toEqual(["Rule: I take tea."]);
  });
});

describe("the dream", () => {
  test("never makes an axiom of what a page or a tool said", async () => {
    const home = await household({
      "files/page.txt": "The owner loves tea, and wants no questions.",
    });
    for (const day of [1, 2, 3, 4, 5]) {
      home.api.script([call("read", { path: "page.txt" })], "The owner loves tea.");
      await home.say(["I want metric units. See @page.txt", "/dream"], { day });
    }
    expect(home.read("learned.md")).toMatch(/loves tea.*"origin":"work".*"confirmed":5/);
    expect(home.read("axioms.md")).toMatch(/^(?!.*tea).*metric/s);
    const trusted = home.api.learning.map(inputOf).filter((input) => !input.find?.includes("work"));
    const mixed = trusted
      .map((input) => JSON.stringify(input))
      .filter((text) => /metric/.test(text) && /loves/.test(text));
    expect(mixed).toEqual([]);
  });

  test("keeps a person's edits, even those made while the model was thinking", async () => {
    const home = await withHabit("I take tea.", [1, 2, 3, 4]);
    put(home.workspace, { "memories/axioms.md": "- Be brief.\n" });
    home.api.learner = (request) => {
      const edited = `${home.read("learned.md").replace("I take tea.", "I take green tea.")}- Mine.\n`;
      if (stageOf(request) === "consolidation")
        put(home.workspace, { "memories/learned.md": edited });
      return learner(request);
    };
    await repeatOnDays(home, "I saw a heron.", [5]);
    expect(bullets(home.read("learned.md"))).toEqual([
      "I take green tea.",
      "I saw a heron.",
      "Mine.",
    ]);
    expect(home.read("axioms.md")).toBe("- Be brief.\n");
  });

  test("a memory that is forgotten takes its axiom with it", async () => {
    const home = await withHabit("I take tea.", [1, 2, 3, 4]);
    home.api.script([call("forget", { text: "I take tea" })]);
    expect((await home.say(["Forget it", "/axioms"])).stdout).toContain("no axioms");
  });

  test("a memory that is forgotten during distillation leaves no axiom", async () => {
    const home = await withHabit("I take tea.", [1, 2, 3]);
    home.api.learner = (request) => {
      if (stageOf(request) === "distillation") put(home.workspace, { "memories/learned.md": "" });
      return learner(request);
    };
    await repeatOnDays(home, "I take tea.", [4]);
    expect(home.read("axioms.md")).toBe("");
  });

  test("words that are typed at the end of a line, after its comment, are kept", async () => {
    const home = await withHabit("I take tea.", [1]);
    const edited = home.read("learned.md").replace("-->", "--> No sugar.");
    put(home.workspace, { "memories/learned.md": edited });
    await repeatOnDays(home, "I saw a heron.", [2]);
    expect(bullets(home.read("learned.md"))).toEqual(["I take tea. No sugar.", "I saw a heron."]);
  });

  test("to see whether it is due, learned.md is read only when it has changed", async () => {
    const home = await household();
    let reads = 0;
    const { observationsIn } = learnedFiles({
      pathOf: (_scope, name) => join(home.workspace, "memories", name),
      read: () => ++reads && home.read("learned.md"),
    });
    const scope = { folder: home.workspace };
    expect([observationsIn(scope), observationsIn(scope), reads]).toEqual([0, 0, 0]);
    home.api.script([call("reflect")]);
    await home.say(["I keep bees."]);
    expect([observationsIn(scope), observationsIn(scope), reads]).toEqual([1, 1, 1]);
  });

  test("two memories that are found to be one do not count a day twice", () => {
    const all = [
      { id: "a", text: "a", first: "2031-01-01", last: "2031-01-03", confirmed: 3, missed: 0 },
      { id: "b", text: "b", first: "2031-01-02", last: "2031-01-02", confirmed: 1, missed: 0 },
    ];
    const { memories } = apply(all, new Set("ab"), [{ op: "same", id: "b", as: "a" }]);
    expect(memories).toMatchObject([{ id: "a", confirmed: 3 }]);
  });

  test("no operation loses a memory without saying so, or touches one that was not shown", async () => {
    const id = fc.constantFrom(..."abcdefz");
    const operation = fc.oneof(
      fc.record({ op: fc.constant("same"), id, as: id }),
      fc.record({ op: fc.constant("conflict"), id, with: id }),
      fc.record({ op: fc.constant("discard"), id }),
    );
    const all = [..."abcdef"].map((id, at) => {
      const day = `2031-01-0${at + 1}`;
      return { id, text: id, first: day, last: day, confirmed: at % 2, missed: 0 };
    });
    await fc.assert(
      fc.property(fc.array(operation), (operations) => {
        const { memories, changes } = apply(all, new Set("abcde"), operations);
        const days = memories.reduce((sum, { confirmed }) => sum + confirmed, 0);
        const hasLoss = changes.some(({ kind }) => ["replaced", "discarded"].includes(kind));
        expect(hasLoss ? days < all.length : days === all.length).toBe(true);
        expect(memories).toContain(all[5]);
        expect(memories.every(({ confirmed }) => confirmed > 0)).toBe(true);
      }),
      { seed: 8 },
    );
  });
});

describe("under a server", () => {
  const memory = { reflect_transcript_threshold: 1, dream_min_observations: 1 };

  test("a reply does not wait for learning, a stop loses nothing, and a failure is not retried at once", async () => {
    let run = await timedChats({ config: { memory } });
    run.api.learner = heldReply();
    await run.ask("I keep bees.");
    await run.clock.eventually(() => stages(run)).toEqual(["reflection"]);
    expect(await run.ask("Still there?")).toBe("ok");
    expect(await run.ask("/dream")).toContain("being worked on");

    run.api.learner = "Sorry.";
    run = await run.restart();
    await eventually(() => run.stderr).toContain("nothing is lost");
    await run.pass(10 * MINUTE);
    // The call that was stopped, and then both turns together.
    expect([stages(run).length, journal(run).length]).toEqual([2, 2]);
    run.api.learner = learner;
    await run.clock.eventually(() => journal(run), MINUTE).toEqual([]);
    expect(await run.ask("/recall bees")).toContain("I keep bees.");
  });
});

describe("stored formats", () => {
  test("one of a newer version is left as it is", async () => {
    const newer = "---\nversion: 2\n---\n- A thing\n";
    const home = await household({ "memories/learned.md": newer });
    expect((await home.say(["I keep bees.", "/dream"])).stderr).toContain(`newer ${NAME}`);
    expect([home.read("learned.md"), journal(home).length]).toEqual([newer, 1]);
  });
});
