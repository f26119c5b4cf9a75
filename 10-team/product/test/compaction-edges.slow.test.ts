// The rarer and longer cases of compaction. The main paths are in compaction.test.ts.

import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { userMessage } from "../../src/core/messages.ts";
import { estimate } from "../../src/core/tokens.ts";
import { compaction } from "../src/base/compaction/index.ts";
import { limitSettings } from "../src/config/limits.ts";
import { contextOf } from "../src/core/branch-context.ts";
import { withFault } from "../src/core/faults.ts";
import { StoredSession } from "../src/core/stored-session.ts";
import { stamping } from "../src/core/thinking.ts";
import { createMonitor } from "../src/engine/monitor.ts";
import { playTurn } from "../src/engine/play-turn.ts";
import { buildRequest } from "../src/engine/request.ts";
import { refusalOf, signed } from "./support/api-rules.ts";
import { eventually, piped, terminal } from "./support/brine.ts";
import { call, text, thinking } from "./support/fake-api.ts";
import { histories } from "./support/histories.ts";
import { keepGoing, OVERFLOW, reading, readings } from "./support/keep-going.ts";
import { chatter, long, typesIn } from "./support/shared/compaction.ts";

const firstWords = (api) => api.said().map((line) => line.split(/\s/, 2).join(" "));
const isCut = ({ text }) => text.includes("[Cut to save room");

describe("a summary", () => {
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
    const replies = [...readings(6), "Done."];
    const { run, asked } = await keepGoing({
      config: "compact_threshold: 3500",
      replies,
      summaries: [" ", " "],
    });
    expect(await run(["work"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Done."),
    });
    // A blank reply is itself asked for once more.
    expect(asked()).toHaveLength(2);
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
    const replies = ["A is done.", ...readings(50), "B is done."];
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
});

test("old results are cleared in batches, so that most rounds still read the cache", async () => {
  const replies = [[call("load_skill", { name: "git" })], ...readings(20)];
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

describe("/tree", () => {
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
  const monitor = createMonitor(
    () => ({ all: () => [] }),
    () => new Date(0),
    expect.unreachable,
  );

  const property = fc.asyncProperty(
    scenario,
    async ({ history, steps, keep_recent_tokens, ...limits }) => {
      const llm = { model: "m", max_tokens: 9, ...limits };
      const entries = [];
      const log = { header: {}, entries, append: async (entry) => entries.push(entry) };
      const session = new StoredSession({ llmWith: () => llm }, "/", log, () => new Date(0));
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
        request: () => buildRequest(turn),
        run: async ({ input }) => ({ content: [text("x".repeat(input.size))] }),
        maxRounds: 100,
        limits: limitSettings.parse({}),
        signal: new AbortController().signal,
        emit() {},
      };
      const settings = { enabled: true, reserve_tokens: 0, keep_recent_tokens };
      turn.model = compaction(settings, () => new Date(1e9)).wrapModel(stamping(model), turn);
      do await playTurn(userMessage(long("Do it")), turn, monitor);
      while (script.length > 0);

      expect(faults.filter(Boolean)).toEqual([]);
      const sizeAt = (end) => {
        const context = contextOf(entries.slice(0, end));
        return estimate(buildRequest({ ...turn, session: { llm, context } }).messages);
      };
      for (const [at, { type }] of entries.entries()) {
        if (type.startsWith("summary_")) continue;
        seen.add(type);
        if (type !== "message") expect(sizeAt(at + 1), type).toBeLessThan(sizeAt(at));
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
  expect([...seen].sort()).toEqual(["compaction", "message", "trim"]);
});
