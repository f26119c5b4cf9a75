import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { contextOf } from "../src/core/context.ts";
import { withFault } from "../src/core/faults.ts";
import { limitSettings } from "../src/core/limits.ts";
import { runTurn } from "../src/core/loop.ts";
import { userMessage } from "../src/core/messages.ts";
import { buildRequest } from "../src/core/request.ts";
import { Session } from "../src/core/session.ts";
import { stamping } from "../src/core/thinking.ts";
import { compaction } from "../src/features/compaction/index.ts";
import { estimate } from "../src/features/compaction/size.ts";
import { refusalOf, signed } from "./support/api-rules.ts";
import { chat, eventually, piped, terminal } from "./support/brine.ts";
import { call, text, thinking } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { histories } from "./support/histories.ts";
import { keepGoing, OVERFLOW, reading, sizeOf } from "./support/keep-going.ts";
import { linesIn, sessionFiles } from "./support/sessions.ts";

const long = (word) => `${word} ${"and so on ".repeat(200)}`;
const chatter = (count) => Array.from({ length: count }, (_, at) => long(`topic-${at}`));
const firstWords = (api) => api.said().map((line) => line.split(/\s/, 2).join(" "));
const typesIn = (workspace) => linesIn(sessionFiles(workspace)[0]).map(({ type }) => type);
const isCut = ({ text }) => text.includes("[Cut to save room");

describe("a summary", () => {
  test("replaces the older half at the threshold, and the log keeps everything", async () => {
    const { api, run, asked, workspace } = await keepGoing({ config: "compact_threshold: 6000" });
    // With no tools, which would take more of the room in each later step.
    const { stderr } = await run(chatter(12), "--no-builtin-tools");

    expect(asked()).toHaveLength(1);
    expect(asked()[0]).toMatch(/^Summarise.*user: topic-0.*assistant: ok/s);
    expect(api.said()[0]).toBe('user: <summary of="the earlier conversation">\nNOTES\n</summary>');
    expect(api.said().length).toBeGreaterThan(4);
    expect(api.said().at(-1)).toBe(`user: ${long("topic-11")}`);
    expect(stderr).toMatch(/Compacted from 6,\d{3} tokens to about [1-4],\d{3}\./);
    expect(typesIn(workspace).filter((type) => type === "message")).toHaveLength(24);

    const before = api.said();
    await run(["more"], "-c", "--no-builtin-tools");
    expect(api.said().slice(0, -2)).toEqual(before);
  });

  test("takes in the one before it, and a focus", async () => {
    const { api, run, asked } = await keepGoing({ summaries: ["FIRST", "SECOND"] });
    await run([...chatter(6), "/compact", ...chatter(4), "/compact the budget", "hi"]);
    expect(asked()[1]).toMatch(/attention to: the budget.*FIRST/s);
    expect(api.said().join()).toMatch(/^(?!.*FIRST)user: <summary.*SECOND/s);
  });

  test("keeps the newest four messages, and needs something to work on", async () => {
    const { api, run } = await keepGoing({ config: "compaction: {keep_recent_tokens: 0}" });
    const { stdout } = await run(["/compact", ...chatter(4), "/compact", "hi"]);
    expect(stdout).toContain("too little to compact");
    expect(firstWords(api)).toEqual([
      ...[
        "user: <summary",
        "user: topic-2",
        "assistant: ok",
        "user: topic-3",
        "assistant: ok",
        "user: hi",
      ],
    ]);
  });

  test.each([
    ["is blank", " \n", "came back empty"],
    ["is refused", { content: [text("No")], stop: "refusal" }, "refusal"],
    ["times out", { status: 504, message: "Timed out" }, "Timed out"],
    ["is no shorter", "word ".repeat(5000), "no shorter"],
  ])("that %s changes nothing, and the user is told", async (_, reply, reason) => {
    const { api, run, workspace } = await keepGoing({
      config: "retry: {enabled: false}",
      summaries: [reply, reply],
    });
    const { stderr } = await run([...chatter(6), "/compact", "hi"]);

    expect(stderr).toMatch(new RegExp(`history is unchanged.*${reason}`));
    expect(api.said()).toHaveLength(13);
    expect(typesIn(workspace)).not.toContain("compaction");
    expect((await run([], "-c", "-p", "/compact")).code).toBe(1);
  });

  test("that fails is tried once in a turn, and the turn goes on", async () => {
    const replies = [...Array(6).fill(reading("small")), "Done."];
    const { run, asked } = await keepGoing({
      config: "compact_threshold: 3500",
      replies,
      summaries: [" "],
    });
    expect(await run(["work"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Done."),
    });
    expect(asked()).toHaveLength(1);
  });

  test("can be stopped", async () => {
    const hanging = { content: [], breakAt: "message_delta", by: "hang" };
    const { options, asked, workspace } = await keepGoing({ summaries: [hanging] });
    const run = piped(options);
    run.stdin.end([...chatter(6), "/compact"].join("\n"));
    await eventually(asked).toHaveLength(1);
    run.host.emit("SIGINT");
    await run.exit;
    expect(run.stderr).toContain("It was stopped");
    expect(typesIn(workspace)).not.toContain("compaction");
  });

  test("comes inside a long turn, and leaves the latest request word for word", async () => {
    const replies = ["A is done.", ...Array(50).fill(reading("small")), "B is done."];
    const config = "compact_threshold: 6000\ncompact_micro_age: 99";
    const { api, run, asked, turns } = await keepGoing({ config, replies });
    api.window = 7000;
    const { stdout } = await run(["Task A", "Task B,  exactly so"]);

    expect(stdout).toContain("B is done.");
    expect([asked().length > 5, api.overflows]).toEqual([true, 0]);
    for (const body of turns().slice(1))
      expect(JSON.stringify(body)).toContain("Task B,  exactly so");
    expect(api.said().join()).not.toContain("Task A");
  });

  test("still shrinks the request when the last result alone is over the tail's budget", async () => {
    const replies = [...Array(5).fill("ok"), reading("large")];
    const { api, run, asked } = await keepGoing({ config: "compact_threshold: 8000", replies });
    await run([...chatter(5), "read it"]);

    expect(asked()).toHaveLength(1);
    expect(firstWords(api)).toEqual(["user: <summary", "user: read"]);
    expect(api.results()[0].text).toHaveLength(40_000);
  });

  test("of more than the model can read is made in pieces", async () => {
    const { api, run, asked } = await keepGoing();
    await run(chatter(30));
    api.window = 4000;
    await run(["/compact"], "-c");

    const read = asked().slice(api.overflows).join();
    for (let topic = 0; topic < 14; topic++) expect(read).toContain(`topic-${topic} `);
    expect(asked().at(-1)).toContain("NOTES");
  });

  test("is not made when compaction is off", async () => {
    const config = "compact_threshold: 10\ncompaction: {enabled: no}";
    const { run, asked } = await keepGoing({ config, replies: [...Array(6).fill("ok"), OVERFLOW] });
    expect((await run(chatter(7))).stderr).toContain("too long");
    expect(asked()).toEqual([]);
  });
});

test("old results are cleared in batches, so that most rounds still read the cache", async () => {
  const replies = [[call("load_skill", { name: "git" })], ...Array(20).fill(reading("small"))];
  const files = {
    "agents/pickle/AGENT.md": "---\nallow_skills: true\ncompact_micro_age: 4\n---\nHi",
  };
  const { api, run, asked } = await keepGoing({ replies, files });
  await run(["work"]);

  const cleared = api.requests.map((_, at) => api.results(at).filter(isCut).length);
  expect([...new Set(cleared)]).toEqual([0, 4, 8, 12, 16]);
  expect(api.results()[0].text).toContain("# Git");
  expect(api.results().slice(-4).some(isCut)).toBe(false);
  const hits = api.usage.filter((usage) => usage.cache_creation_input_tokens < 1000);
  expect([hits.length, asked()]).toEqual([17, []]);
});

describe("an overflow", () => {
  const busy = [...Array(4).fill("ok"), reading("small"), reading("large")];

  test("is met by clearing, then cutting, then summarising", async () => {
    const { api, run, turns, workspace } = await keepGoing({
      replies: [...busy, OVERFLOW, OVERFLOW, OVERFLOW, "Fits."],
    });
    expect(await run([...chatter(4), "work"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Fits."),
    });

    const sizes = turns().slice(-4).map(sizeOf);
    expect(sizes).toEqual([...new Set(sizes)].sort((a, b) => b - a));
    expect(typesIn(workspace).slice(-4)).toEqual(["trim", "trim", "compaction", "message"]);
    expect(api.results().at(-1).text).toMatch(/^word.*\[Cut to save room, from 40,000/s);
  });

  test("whose summary fails leaves the newest message for the next try", async () => {
    const { api, run } = await keepGoing({ summaries: [{ status: 400 }] });
    await run(chatter(6));
    api.script(OVERFLOW);
    expect((await run(["Keep me"], "-c")).stderr).toContain("no summary could be made");
    await run(["hi"], "-c");
    expect(api.said().slice(-2)).toEqual(["user: Keep me", "user: hi"]);
  });

  test("that will not go says what did not fit, fails, and loses no summary", async () => {
    const { api, run } = await keepGoing();
    await run(chatter(6));
    api.window = 6000;
    const failed = await run(["x".repeat(40_000)], "-c", "-p");
    expect(failed.stderr).toMatch(
      /does not fit in claude-sonnet-5-6.*newest message alone is 10,0\d\d tokens/,
    );
    expect([failed.code, api.overflows]).toEqual([1, 2]);

    expect((await run(["hi"], "-c")).code).toBe(0);
    expect(firstWords(api)).toEqual(["user: <summary", "user: hi"]);
  });
});

test("/context draws what fills the window", async () => {
  const { run, api } = await keepGoing({
    config: "llm: {model: claude-haiku-4-5}",
    replies: [reading("large")],
  });
  const { stdout } = await run(["read", "/context"]);
  const counted = Object.values(api.usage.at(-1)).reduce((sum, tokens) => sum + tokens);
  const [, shown, share] = stdout.match(
    /^([\d,]+) tokens: (\d+)% of the 160,000 at which it is compacted. The window is 200,000/m,
  );
  expect(Number(share)).toBe(Math.round(Number(shown.replace(",", "")) / 1600));

  expect(Number(shown.replace(",", "")) - counted).toBeLessThan(20);
  expect(stdout).toMatch(/^\[█?▓?#?=+·+\]\n█ Tools.*= Tool results +10,\d{3}/ms);
});

describe("/tree", () => {
  test("brings a summary of the branch that it leaves, or does not move", async () => {
    const { api, run, asked } = await keepGoing({ summaries: [" ", "A dead end."] });
    const { stderr } = await run([
      "kept",
      "tried",
      "/tree 2 summary",
      "still here",
      "/tree 2 summary",
      "next",
    ]);

    expect(stderr).toContain("came back empty");
    expect(asked()[1]).toMatch(/^(?!.*kept).*tried.*still here/s);
    expect(api.said()).toEqual([
      "user: kept",
      "assistant: ok",
      expect.stringContaining("A dead end."),
      "user: next",
    ]);
  });

  test("offers one at a terminal, and going back past a compaction undoes it", async () => {
    const { api, options, run } = await keepGoing();
    await run([...chatter(6), "/compact"]);
    const tty = await terminal({ ...options, args: ["-c"] });
    await tty.say("/tree 2", /^choose>$/);
    await tty.say("no");
    await tty.say("hi");
    expect(firstWords(api)).toEqual(["user: topic-0", "assistant: ok", "user: hi"]);
  });
});

test("a compacted session in format 1 opens whole", async () => {
  const stored = readFileSync(join(import.meta.dirname, "fixtures/session-v1-compacted.jsonl"));
  const { api, run } = await keepGoing({ files: { ".history/old.jsonl": stored } });
  await run(["And now?"], "-c");

  expect(api.said().map((line) => line.replace(/<.*>\n|\n<.*>/g, ""))).toEqual([
    ...["user: They like dill.", "user: Check my list", "assistant: Cucumbers."],
    ...["user: Gherkins were no good.", "user: And now?"],
  ]);
  expect([api.results()[0].text.split("\n")[0], api.requests[0].model]).toEqual([
    "Buy",
    "claude-opus-5-6",
  ]);
});

test("the practice model can be watched compacting", async () => {
  const workspace = folder({ "config.user.yaml": "compact_threshold: 4000" });
  const run = await chat(chatter(8), { workspace });
  expect(run.stderr).toContain("Compacted from");
  expect(run.stdout).toMatch(/- Summary: \d lines/);
});

test("the practice model never puts its excerpts in place of a real conversation", async () => {
  const { run, workspace } = await keepGoing();
  await run(chatter(8));
  const { stderr } = await run(["hi"], "-c", "--practice", "--compact-threshold", "4000");
  expect(stderr).toContain("cannot summarise");
  expect(typesIn(workspace)).not.toContain("compaction");
});

test("for any history, threshold and faults, each request is valid and each cut shrinks it", async () => {
  const step = fc.constantFrom("call", "call", "big call", "text", "overflow", "error", "blank");
  const scenario = fc.record({
    history: histories,
    steps: fc.array(step, { maxLength: 30, size: "max" }),
    compact_threshold: fc.integer({ min: 1, max: 6000 }),
    compact_micro_age: fc.integer({ min: 1, max: 4 }),
    keep_recent_tokens: fc.nat(2000),
  });
  const seen = new Set();

  const property = fc.asyncProperty(
    scenario,
    async ({ history, steps, keep_recent_tokens, ...limits }) => {
      const llm = { model: "m", max_tokens: 9, ...limits };
      const entries = [];
      const log = { header: {}, entries, append: async (entry) => entries.push(entry) };
      const session = new Session({ llmWith: () => llm }, "/", log, () => new Date(0));
      // Whatever thinking it holds was signed long ago, for some other prompt.
      const stale = (block) =>
        block.type === "redacted_thinking" ? { ...block, data: "old" } : block;
      for (const message of history)
        await session.append({ ...message, content: message.content.map(stale) });

      const script = [...steps];
      const faults = [];
      async function model(request) {
        const body = {
          model: "m",
          max_tokens: 9,
          system: request.system,
          messages: request.messages,
        };
        faults.push(refusalOf(body));
        const next = script.shift() ?? "text";
        if (next === "overflow") throw withFault(new Error("Too long."), { reason: "overflow" });
        if (next === "error") throw new Error("Broken.");
        const calling = next.endsWith("call") && !request.purpose;
        const last = calling
          ? call("echo", { size: next === "call" ? 600 : 6000 })
          : text(next === "blank" ? " " : "Fine.");
        const content = signed(body, [thinking(), last]);
        return { role: "assistant", content, stopReason: calling ? "tool_use" : "end_turn" };
      }

      const turn = {
        session,
        system: "Be kind.",
        tools: [{ name: "echo", input: z.object({ size: z.number() }) }],
        runTool: async ({ input }) => ({ content: [text("x".repeat(input.size))] }),
        limits: limitSettings.parse({}),
        signal: new AbortController().signal,
        emit() {},
      };
      const settings = { enabled: true, reserve_tokens: 0, keep_recent_tokens };
      turn.model = compaction(settings).wrapModel(stamping(model), turn);
      do await runTurn(userMessage(long("Do it")), turn);
      while (script.length > 0);

      expect(faults.filter(Boolean)).toEqual([]);
      const sizeAt = (end) => {
        const context = contextOf(entries.slice(0, end));
        return estimate(buildRequest({ ...turn, session: { llm, context } }).messages);
      };
      for (const [at, { type }] of entries.entries()) {
        seen.add(type);
        if (type !== "message") expect(sizeAt(at + 1), type).toBeLessThan(sizeAt(at));
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
  expect([...seen].sort()).toEqual(["compaction", "message", "trim"]);
});
