// Tests that a demo's recording is true to what happened. They read the recordings of the site's build.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeApi, KEY } from "../../10-team/test/support/fake-api.ts";
import { ROOT } from "../src/content/repository.ts";

/** One has a kill, one a summary, one a restarted server, and one helpers. */
const steps = ["03-sessions", "05-compaction", "06-channels", "10-team"];

export function testRecordings(replayOf) {
  const callsOf = (step) => replayOf(step).events.filter(({ type }) => type === "call");

  /** The text of the lines that ran in a call's round. */
  function codeOf(step, { lines }) {
    const text = Object.entries(lines).flatMap(([file, numbers]) => {
      const source = readFileSync(join(ROOT, step, file), "utf8").split("\n");
      return numbers.map((number) => source[number - 1]);
    });
    return text.join("\n");
  }

  test.each(steps)("%s: the API takes each request, and caches as recorded", async (step) => {
    const api = await fakeApi();
    const answered = callsOf(step).filter(({ reply }) => reply);
    for (const { request } of answered) {
      const options = { method: "POST", headers: { "x-api-key": KEY } };
      const body = JSON.stringify(request);
      await (await fetch(`${api.url}/v1/messages`, { ...options, body })).text();
    }
    // The neutral path is shorter than the real one, so the counts differ a little.
    const near = (tokens) => expect.toSatisfy((other) => Math.abs(other - tokens) < 40);
    const served = api.usage.map((usage) => usage.cache_read_input_tokens);
    const recorded = answered.map(({ tokens }) => tokens.read);
    expect(served.length).toBeGreaterThan(2);
    expect(served).toEqual(recorded.map(near));
  });

  test.each(steps)("%s: the model is labelled, and no path of this machine is kept", (step) => {
    const replies = callsOf(step).filter(({ purpose }) => purpose !== "reflection");
    const texts = replies.flatMap(
      ({ reply }) => reply?.content.flatMap(({ text }) => text ?? []) ?? [],
    );
    expect(texts.length).toBeGreaterThan(0);
    expect(texts.filter((text) => !text.startsWith("[scripted model] "))).toEqual([]);
    for (const path of ["brine-demo-", ROOT, `${homedir()}/`]) {
      expect(JSON.stringify(replayOf(step))).not.toContain(path);
    }
  });

  test.each(steps)("%s: a round's lines are its own, among several rounds", (step) => {
    const rounds = callsOf(step).filter(({ round, reply }) => round && reply);
    expect(Math.max(...rounds.map(({ round }) => round))).toBeGreaterThan(1);
    for (const call of rounds) {
      const code = codeOf(step, call);
      expect(code).toContain("await turn.model(");
      expect(code).not.toContain("errorText(error) }");
      expect(code.includes("tool_execution_start")).toBe(call.reply.stopReason === "tool_use");
    }
  });

  test("only a round that reads runs the line for read-only calls", () => {
    const hasRead = (call) => codeOf("03-sessions", call).includes("reading.push(");
    expect(callsOf("03-sessions").map(hasRead)).toEqual([true, false, true, false, false]);
  });

  test("a round that is killed keeps the lines that ran until then, and has no result", () => {
    const { events } = replayOf("03-sessions");
    const before = events.slice(
      0,
      events.findIndex(({ type }) => type === "kill"),
    );
    const killed = before.findLast(({ type }) => type === "call");
    expect(killed.results).toEqual([]);
    expect(codeOf("03-sessions", killed)).toContain("turn.run(call)");
    expect(codeOf("03-sessions", killed)).not.toContain("tool_execution_end");
  });

  test("a conversation goes on across a restart, where the same request has nothing new", () => {
    const [killed, again] = callsOf("06-channels");
    expect(killed.reply).toBeNull();
    expect(again.conversation).toBe(killed.conversation);
    expect(again.blocks.filter(({ isNew }) => isNew)).toEqual([]);
    expect(again.tokens.read).toBe(0);
  });

  test("after a summary, blocks are dropped and the cache serves only tools and system", () => {
    const calls = callsOf("05-compaction");
    const [summary, next] = calls.slice(calls.findIndex(({ purpose }) => purpose === "summary"));
    expect(summary).toMatchObject({ round: null, conversation: 2, lines: {} });
    expect(next).toMatchObject({ purpose: "turn", round: 2, conversation: 1 });
    expect(next.dropped).toBeGreaterThan(3);
    expect(next.blocks.find(({ isNew }) => isNew).content.text).toMatch(/^<summary/);
    const served = next.blocks.filter(({ cache }) => cache === "read").map(({ role }) => role);
    expect(new Set(served)).toEqual(new Set(["tools", "system"]));
  });

  test("each helper has a conversation of its own", () => {
    const kinds = callsOf("10-team").map(({ speaker, purpose }) => `${speaker} ${purpose}`);
    expect(new Set(kinds)).toEqual(
      new Set(["chat turn", "subagent helper", "pricer helper", "writer helper"]),
    );
    expect(new Set(callsOf("10-team").map(({ conversation }) => conversation)).size).toBe(4);
  });
}
