import { appendFileSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { refusalOf } from "../../../../test/support/api-rules.ts";
import { chat } from "../../../../test/support/brine.ts";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { folder, put, SAVED } from "../../../../test/support/files.ts";
import { fileStore } from "../../../base/sessions/file-store.ts";
import { parseLog } from "../../../base/sessions/parse.ts";
import { labelsIn } from "../../../core/session-tree.ts";
import { StoredSession } from "../../../core/stored-session.ts";
import { buildRequest } from "../../../engine/request.ts";
import { fromPi } from "../pi.ts";

const TIME = "2026-03-01T10:00:00.000Z";
const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const jsonl = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
const text = (text) => ({ type: "text", text });
const user = (content) => ({ type: "message", message: { role: "user", content } });
const reply = (content, stopReason = "stop") => {
  const blocks = typeof content === "string" ? [text(content)] : content;
  return { type: "message", message: { role: "assistant", content: blocks, stopReason } };
};
const other = (message) => ({ type: "message", message });

/** The entries have the ids e0, e1 and so on, and each follows the last unless it says otherwise. */
function pi(entries, header = {}) {
  const placed = entries.map((entry, index) => {
    return { id: `e${index}`, parentId: index ? `e${index - 1}` : null, timestamp: TIME, ...entry };
  });
  return jsonl({ type: "session", version: 3, id: "one", timestamp: TIME, ...header }, ...placed);
}

async function scene(files, workspace = folder()) {
  const [api, source] = [await fakeApi(), folder(files)];
  const run = (args, lines = []) => chat(lines, { ...api, workspace, args });
  const store = fileStore(join(workspace, ".history"), () => {});
  const list = () => Array.fromAsync(store.list());
  return {
    ...{ api, source, workspace, run, list },
    bring: (path = source, ...flags) => run(["import", path, ...flags]),
    stored: async () => store.read((await list())[0].id),
    async resume(...how) {
      const { stderr } = await run(how.length > 0 ? how : ["-c"], ["Next"]);
      expect(stderr).not.toContain("damaged");
      return api.said();
    },
  };
}

describe("a Pi session", () => {
  test("resumes with its calls, images and shell commands, and without its thinking", async () => {
    const thinking = { type: "thinking", thinking: "Hmm", thinkingSignature: "signed-for-pi" };
    const call = { type: "toolCall", id: "a|b", name: "read", arguments: { path: "x" } };
    const session = pi([
      { type: "model_change", provider: "google", modelId: "gemini" },
      other({ role: "system", content: "You are Pi." }),
      user([{ type: "image", data: PNG, mimeType: "image/jpeg" }, text("Look")]),
      reply([thinking, { ...thinking, redacted: true }, call], "toolUse"),
      other({ role: "toolResult", toolCallId: "a|b", content: [text("Dill")], isError: false }),
      reply("It says dill."),
      other({ role: "bashExecution", command: "ls", output: "jar", exitCode: 0 }),
      other({ role: "bashExecution", command: "cat pin", output: "", excludeFromContext: true }),
      { type: "custom_message", customType: "todo", content: "Buy salt" },
      user([{ type: "image", data: "broken" }]),
      { type: "hologram" },
    ]);
    const { api, bring, resume, source, list, stored } = await scene({ "a.jsonl": session });
    const { stdout, code } = await bring();
    expect(code).toBe(0);
    for (const what of [
      "choices of model",
      "system prompts",
      "redacted",
      "shell",
      "images",
      '"holo',
    ])
      expect(stdout).toContain(`1  ${what}`);
    expect(await list()).toMatchObject([{ title: "Look", updated: TIME, agent: "pickle" }]);
    expect(JSON.stringify(await stored())).toContain("Hmm");

    expect((await resume()).join("\n")).toMatch(
      /Look.*dill.*\$ ls\njar.*Buy salt.*left out.*Next/s,
    );
    expect(api.results()).toMatchObject([{ text: "Dill", failed: false }]);
    const sent = JSON.stringify(api.requests[0].messages);
    expect(sent).toContain("image/png");
    expect(sent).not.toMatch(/Hmm|signed-for-pi|cat pin|You are Pi/);
    expect(readFileSync(join(source, "a.jsonl"), "utf8")).toBe(session);
  });

  test("keeps its branches, labels, name, summaries and context edits", async () => {
    const { bring, resume, stored, list } = await scene({
      "a.jsonl": pi([
        user("Old"),
        reply("Older"),
        { type: "thinking_level_change", thinkingLevel: "high" },
        user("Kept"),
        reply("Wordy"),
        user("Dead end"),
        { type: "context_edit", targetId: "e3", replacement: null },
        { type: "branch_summary", parentId: "e4", fromId: "e6", summary: "No luck" },
        user("Hidden"),
        { type: "context_edit", targetId: "e8", replacement: null },
        { type: "context_edit", targetId: "e4", replacement: null },
        { type: "context_edit", targetId: "e4", replacement: { content: "Brief" } },
        { type: "compaction", summary: "Gist", firstKeptEntryId: "e2", tokensBefore: 9 },
        { type: "label", targetId: "e3", label: "start" },
        { type: "session_info", name: "Jars" },
        user("Another dead end"),
        { type: "custom", parentId: "e14" },
      ]),
    });
    await bring();
    const { entries } = await stored();
    expect(entries.find(({ id }) => id === "e5").parentId).toBe("e4");
    expect(labelsIn(entries)).toEqual(new Map([["e3", "start"]]));
    expect((await list())[0].name).toBe("Jars");
    expect(await resume("--session", "Jars")).toEqual([
      expect.stringContaining("Gist"),
      "user: Kept",
      "assistant: Brief",
      expect.stringContaining("No luck"),
      "user: Next",
    ]);
  });

  test("of version 1 has no ids, and its compaction counts lines", async () => {
    const { bring, resume } = await scene({
      "a.jsonl": jsonl(
        { type: "session", id: "../../one", timestamp: TIME },
        ...[user("Old"), reply("Older"), user("Kept"), reply("Yes")],
        { type: "compaction", summary: "Gist", firstKeptEntryIndex: 3 },
        other({ role: "hookMessage", customType: "hook", content: "Hooked" }),
      ),
    });
    await bring();
    expect((await resume()).join("|")).toMatch(
      /^[^|]*Gist[^|]*\|user: Kept\|assistant: Yes\|.*Hooked/s,
    );
  });

  test.each(SAVED.filter(([how]) => how !== "with CR"))("reads when saved %s", async (_, save) => {
    const { bring, list } = await scene({ "a.jsonl": save(pi([user("Café au lait")])) });
    expect((await bring()).stderr).toBe("");
    expect(await list()).toMatchObject([{ title: "Café au lait" }]);
  });

  test("is imported once, and gains what Pi has added without losing what Brine has", async () => {
    const entries = [user("One"), reply("1"), user("Two"), reply("2"), user("Three")];
    const { bring, resume, source, list, stored } = await scene({ a: pi(entries.slice(0, 2)) });
    await bring(join(source, "a"));
    renameSync(join(source, "a"), join(source, "b.jsonl"));
    expect((await bring()).stdout).toContain("Here already: 1 session");
    put(source, { "b.jsonl": pi(entries.slice(0, 4)) });
    expect((await bring()).stdout).toContain("up to date: 1 session");
    expect(await resume()).toContain("assistant: 2");

    put(source, { "b.jsonl": pi(entries) });
    await bring();
    expect(JSON.stringify(await stored())).toContain("Three");
    expect((await resume()).slice(3)).toEqual([
      "assistant: 2",
      "user: Next",
      "assistant: ok",
      "user: Next",
    ]);
    expect(await list()).toHaveLength(1);
  });

  test("in any shape gives a sound log and a request that the API takes", async () => {
    const id = fc.nat(12).map((number) => `e${number}`);
    const call = { type: "toolCall", id: "c", name: "a.b", arguments: "text" };
    const entry = fc.oneof(
      fc.constantFrom(user(" "), user("Hi"), user(7), reply([]), reply([call], "toolUse"), {}),
      fc.constantFrom(reply([call], "aborted"), reply([{ type: "thinking", thinking: "Hm" }])),
      fc.constant(other({ role: "toolResult", toolCallId: "c", content: [] })),
      id.map((parentId) => ({ type: "custom", parentId })),
      id.map((targetId) => ({ type: "context_edit", targetId, replacement: null })),
      id.map((firstKeptEntryId) => ({ type: "compaction", summary: "S", firstKeptEntryId })),
    );
    const losses = { leftOut() {}, damaged() {} };
    const property = fc.asyncProperty(fc.array(entry, { maxLength: 12 }), async (given) => {
      const values = pi([user("Go"), ...given])
        .trim()
        .split("\n");
      const lines = values.map((line, index) => ({ number: index + 1, value: JSON.parse(line) }));
      const { entries } = await fromPi("a.jsonl", lines, losses);
      if (entries.length === 0) return;
      const log = parseLog(Buffer.from(jsonl(...entries)), "a.jsonl", expect.unreachable);
      expect(log.entries).toEqual(entries);
      const session = new StoredSession({ llmWith: () => ({}) }, "", log, () => new Date());
      const { messages } = buildRequest({ session, system: "", tools: [] });
      expect(refusalOf({ model: "claude-sonnet-5-6", max_tokens: 9, messages })).toBeFalsy();
    });
    await fc.assert(property, { seed: 9, numRuns: 200 });
  });
});

test("a bad line or file is named, and hides no other", async () => {
  const { bring, list, source, resume } = await scene({
    "deep/a.jsonl": pi([user("One"), reply("Lost"), user(7), user("Two")]).replace('"Lost"', '"'),
    "empty.jsonl": "",
    "foreign.jsonl": "a,b\n",
    "newer.jsonl": pi([user("Hi")], { version: 4 }),
  });
  const { stdout, stderr, code } = await bring();
  expect(code).toBe(1);
  expect(stderr).toMatch(/a\.jsonl: 2 damaged.*\(3, 4\)/);
  expect(stderr).toContain("foreign.jsonl is not imported");
  expect(stderr).toMatch(/newer\.jsonl .* format 4/);
  expect(stdout).toContain("Skipped: 1 session");
  expect(await list()).toHaveLength(1);
  expect(await resume()).toEqual(["user: One", "user: Two", "user: Next"]);
  expect((await bring(join(source, "nope"))).stderr).toContain("There is no file or folder");
  expect((await bring(folder())).stderr).toContain("holds no session");
  expect((await bring(source, "-a", "nobody")).stderr).toContain('"nobody"');
});

describe("pickle-bot's history", () => {
  const row = (day, role, content, more) => {
    return {
      timestamp: `2026-03-0${day}T10:00:00.123456`,
      role,
      content,
      tool_calls: null,
      ...more,
    };
  };
  const calls = [{ id: "c.1", type: "function", function: { name: "bash", arguments: "{oops" } }];
  const history = (at) => ({
    [`${at}/index.jsonl`]: jsonl(
      { id: "mine", agent_id: "pickle", source: "platform-cli:cli-user" },
      { id: "theirs", agent_id: "cookie", source: "platform-telegram:22:22" },
    ),
    [`${at}/sessions/mine.jsonl`]: jsonl(
      row(1, "user", "List"),
      row(1, "assistant", null, { tool_calls: calls }),
      row(1, "tool", "jar", { tool_call_id: "c.1" }),
      row(1, "assistant", "A jar."),
    ),
    [`${at}/sessions/theirs.jsonl`]: jsonl(row(2, "assistant", "Hello"), row(2, "user", "Private")),
    [`${at}/sessions/unlisted.jsonl`]: jsonl(row(3, "user", "Whose?")),
  });

  test.each([
    ["a workspace", "", { ...history(".history"), "files/data.jsonl": "1" }],
    ["its .history", ".history", history(".history")],
    ["a moved history", "", { ...history("old"), "config.user.yaml": "history_path: old" }],
  ])("comes from %s, and -c continues only the owner's chat", async (_, path, files) => {
    const { api, bring, source, list, resume } = await scene(files);
    const { stdout, stderr } = await bring(join(source, path));
    expect(stderr).toBe("");
    expect(stdout).toMatch(/Imported 3 sessions.*1 {2}ties to the agent "cookie"/s);
    const [unlisted, theirs, mine] = await list();
    expect(unlisted.source).toBeDefined();
    expect(theirs.source).toBe("platform-telegram:22:22");
    expect(mine.updated).toBe(new Date(2026, 2, 1, 10, 0, 0, 123).toISOString());
    expect(await resume()).toEqual(["user: List", "assistant: A jar.", "user: Next"]);
    expect(api.results()).toMatchObject([{ text: "jar" }]);
    expect(await resume("--session", theirs.id)).toContain("user: Private");
  });

  test("may be in this very workspace", async () => {
    const workspace = folder(history(".history"));
    const { bring, list } = await scene({}, workspace);
    appendFileSync(join(workspace, ".history/index.jsonl"), "{torn");
    expect((await bring(workspace)).stderr).toMatch(/index\.jsonl: 1 damaged/);
    const again = await bring(workspace);
    expect(again).toMatchObject({ code: 0, stdout: expect.stringContaining("already: 3") });
    expect(await list()).toHaveLength(3);
  });
});
