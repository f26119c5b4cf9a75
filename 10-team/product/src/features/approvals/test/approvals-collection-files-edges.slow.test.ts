// The rarer and longer cases of the approval inbox's files.
// The main paths are in approvals-collection-files.test.ts.

import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folder, SAVED } from "../../../../test/support/files.ts";
import { ANSWER } from "../collection/index.ts";
import { asked } from "./approvals-collection-files-helpers.ts";
import { APPROVE, inboxWith, mdbaseIssues, note, requestFile, responseTo } from "./inbox.ts";

describe("a response that another program wrote", () => {
  test.each(["one", "elsewhere/one-go"])("is reported if its link is only %s", async (link) => {
    const { put, inbox, warnings } = await asked();
    put({ "responses/a.md": note(`request: ${link}`, "decision: approve") });
    expect(await inbox.list()).toMatchObject([{ id: "one", response_count: 0 }]);
    expect(warnings).toEqual([expect.stringContaining("a.md links to no request")]);
  });

  test.each(SAVED)("reads the same when saved %s", async (_, save) => {
    const lines = ["created_at: 2027-01-02 03:04:05Z", "metadata:", "  copies: 2", "  id: '07'"];
    const { inbox, warnings } = inboxWith({
      "requests/a.md": save(`${note("type: pickle_request", "id: 007", ...lines)}\nCafé\n`),
      "responses/a.md": save(responseTo({ path: "a" }, "Decision: Approve", "comment: Oui: é #1")),
    });
    expect(await inbox.find("007")).toMatchObject({
      body: "Café",
      created_at: "2027-01-02T03:04:05.000Z",
      metadata: { copies: 2, id: "07" },
      response: { payload: { decision: "approve", comment: "Oui: é #1" } },
    });
    expect(warnings).toEqual([]);
  });

  test("gives text where its type wants text", async () => {
    const { put, find, request } = await asked({ response_type: ANSWER });
    put({ "responses/a.md": responseTo(request, "answer: 1.10") });
    expect((await find()).response.payload).toEqual({ answer: "1.10" });
  });

  test.each([
    [["decision: yes"], /decision must be approve or/],
    [["comment: approve"], /decision is missing/],
    [["type: pickle_response_ack", "decision: approve"], /its type is pickle_response_ack/],
    [["decision: approve", "decision: reject"], /set twice/],
    [['decision: "reject"', 'decision: "approve"'], /set twice/],
    [["decision: reject", "Decision: approve"], /set twice/],
    [["decision: approve", "comment: [unclosed"], /not valid YAML/],
    [["decision: approve", "\x1b[32mcomment: ok"], /control characters/],
    [["decision: approve", "more: &a [*a]"], /nested too deeply/],
    [["decision: approve", "responded_at: 01/02/2027"], /must be a time/],
  ])("is reported, and is no approval, if it holds %j", async (lines, reason) => {
    const { put, find, inbox, request, warnings } = await asked();
    put({ "responses/bad.md": responseTo(request, ...lines) });
    const problems = [expect.stringMatching(reason)];
    expect(await find()).toMatchObject({ state: "pending", response: undefined, problems });
    expect(warnings.join()).toMatch(reason);
    await expect(inbox.respond("one", APPROVE, "owner")).rejects.toThrow(/bad\.md/);

    // It may have been meant as a no.
    put({ "responses/good.md": responseTo(request, "decision: approve") });
    expect(await find()).toMatchObject({ state: "conflict", response: undefined });
  });

  test("counts once it is whole, though it was seen while still empty", async () => {
    const { put, find, request } = await asked();
    put({ "responses/a.md": "" });
    expect((await find()).state).toBe("pending");
    put({ "responses/a.md": responseTo(request, "decision: reject") });
    expect((await find()).response.payload).toEqual({ decision: "reject" });
  });

  test("does not approve a request through a copy of it", async () => {
    const { put, find } = await asked();
    put({
      ...requestFile("one"),
      "responses/a.md": responseTo({ path: "one" }, "decision: approve"),
    });
    expect(await find()).toMatchObject({ state: "conflict", response: undefined });
  });

  test("does not count behind a symbolic link, or in an excluded folder", async () => {
    const { put, find, request, root, warnings } = await asked();
    const approval = responseTo(request, "decision: approve");
    symlinkSync(join(folder({ "a.md": approval }), "a.md"), join(root, "responses/a.md"));
    const config = "spec_version: 0.2.1\nsettings:\n  exclude: [drafts/**]\n";
    put({ "mdbase.yaml": config, "drafts/a.md": approval, ".trash/a.md": approval });
    expect(await find()).toMatchObject({ state: "pending", response_count: 0 });
    expect(warnings).toEqual([expect.stringContaining("a.md is a link")]);
  });
});

describe("the stored format", () => {
  const SYNTAX = [
    ...["---", "\n---\n", "\ndecision: approve\n", "status: cancelled", ": ", " #", "- ", "? "],
    ...["[[a|b]]", "{x}", "*a", "&a", "!!js", "|", ">", "'", '"', "\\", "```", "%", "@", "\t"],
    ...["null", "yes", "007", "2027-01-01", "\r", "\0", "\x1b[2J", "\x85", "\u2028", "\ufeff"],
    ...["\ufffd\ufffd", "\uffff", "\u00a0", "🥒"],
  ];

  test("any text stays text, to Brine and to mdbase", async () => {
    const mixed = fc.array(fc.constantFrom(...SYNTAX), { minLength: 1, maxLength: 8 });
    const samples = await fc.sample(mixed, { seed: 7, numRuns: 15 });
    const { inbox, root, warnings } = inboxWith();
    const written = new Map();
    for (const text of [SYNTAX, ...samples].map((parts) => parts.join(""))) {
      const stored = { title: `${text}.`.trim(), message: text, metadata: { [text]: [text, 1.5] } };
      const { id } = await inbox.ask({ ...stored, body: text });
      const payload = { decision: "reject", comment: text };
      const request = await inbox.respond(id, payload, text);
      expect(request).toMatchObject({ ...stored, response: { payload, responder: text } });
      written.set(request.path, stored).set(request.response.path, payload);
    }
    const { records } = await mdbaseIssues(root, [...written.keys()]);
    expect(records.map(({ frontmatter }) => frontmatter)).toMatchObject([...written.values()]);
    expect(await inbox.list({ status: "answered" })).toHaveLength(16);
    expect(warnings).toEqual([]);
  });

  test("mdbase passes what Brine wrote, whole and file by file, and fails it once broken", async () => {
    const { inbox, root, put, request } = await asked({
      due_at: "2027-02-01T09:00:00+01:00",
      dedupe_key: "key",
      tags: ["a"],
      links: [{ label: "Plan", url: "https://example.com" }],
      metadata: { input: { command: "ls" } },
      context: { cwd: "/work" },
      attachments: [{ filename: "a.md", data_base64: btoa(note("type: pickle_request")) }],
    });
    const answer = async (input, payload) =>
      inbox.respond((await inbox.ask(input)).id, payload, "x");
    const requests = [
      await inbox.respond("one", { decision: "revise", comment: "Later" }, "owner"),
      await answer({ title: "Read this", kind: "message" }, { message: "Seen" }),
      await answer({ title: "Which?", response_type: ANSWER }, { answer: "That" }),
      await inbox.cancel((await inbox.ask({ title: "Never mind" })).id),
    ];
    await inbox.events();
    const paths = requests.flatMap(({ path, response }) => [path, response?.path ?? []].flat());
    const sound = await mdbaseIssues(root, paths);
    expect(sound.whole).toEqual([]);
    expect(sound.records).toMatchObject(Array(7).fill({ codes: [], types: [expect.any(String)] }));

    const file = readFileSync(join(root, paths[1]), "utf8");
    put({ [paths[1]]: file.replace('"revise"', '"maybe"') });
    rmSync(join(root, request.path));
    const broken = await mdbaseIssues(root, [paths[1]]);
    expect(broken.whole).toContain("invalid_enum");
    expect(broken.records[0].codes.sort()).toEqual(["invalid_enum", "link_not_found"]);
  });

  test("a collection of spec 0.3 keeps its config, and gains types of that spec", async () => {
    const config = 'spec_version: "0.3.0"\nsettings:\n  validation: error\n';
    const { inbox, root, warnings } = inboxWith({ "mdbase.yaml": config });
    const { id } = await inbox.ask({ title: "Which?", response_type: ANSWER });
    await expect(inbox.respond(id, {}, "owner")).rejects.toThrow(/answer is missing/);
    expect(await inbox.respond(id, { answer: "That" }, "owner")).toMatchObject({
      state: "answered",
      response_type_definition: { kind: "mdbase.type", schema: { value: { type: "object" } } },
    });
    expect(readFileSync(join(root, "mdbase.yaml"), "utf8")).toBe(config);
    expect(warnings).toEqual([]);
  });

  test("a newer spec is refused, and left as it is", async () => {
    const { inbox, root } = inboxWith({ "mdbase.yaml": "spec_version: 0.30", ...requestFile("a") });
    for (const use of [
      () => inbox.list(),
      () => inbox.events(),
      () => inbox.ask({ title: "Go?" }),
      () => inbox.cancel("a"),
    ]) {
      await expect(use()).rejects.toThrow(/spec 0.30, and is left as it is/);
    }
    expect(readdirSync(root).sort()).toEqual(["mdbase.yaml", "requests"]);
  });

  test("a broken request or type hides no other, and is reported", async () => {
    const { inbox, warnings } = inboxWith({
      ...requestFile("good"),
      ...requestFile("bad", "due_at: tomorrow"),
      "_types/loop.md": note("name: loop", "extends: loop"),
      "_types/nameless.md": note("fields: {}"),
      "README.md": "Not a record.",
    });
    await inbox.list();
    expect(await inbox.list()).toMatchObject([{ id: "good" }]);
    expect(warnings).toEqual([
      expect.stringMatching(/bad\.md: due_at must be a time/),
      expect.stringMatching(/nameless\.md: name is wrong/),
      expect.stringMatching(/type loop is left out/),
    ]);
  });
});
