import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folder } from "../../../../test/support/files.ts";
import { NAME } from "../../../lib/name.ts";
import { ANSWER, askInput, InboxError } from "../collection/index.ts";
import { APPROVE, inboxWith, note, requestFile, responseTo } from "./inbox.ts";

const refused = (kind, text) => ({ kind, message: expect.stringMatching(text) });
const attached = (filename, text) => ({ filename, data_base64: btoa(text) });

describe("asking", () => {
  test("to read makes no file, and to ask makes only private ones", async () => {
    const { inbox, root } = inboxWith();
    expect([await inbox.list(), await inbox.events(), await inbox.find("x")]).toEqual([
      [],
      [],
      undefined,
    ]);
    expect(existsSync(root)).toBe(false);

    const { id } = await inbox.ask({ title: "Go?", attachments: [attached("a.txt", "a")] });
    await inbox.respond(id, APPROVE, "owner");
    await inbox.events();
    const paths = readdirSync(root, { recursive: true });
    const modes = paths.map((path) => (statSync(join(root, path)).mode & 0o777).toString(8));
    expect(new Set(modes)).toEqual(new Set(["600", "700"]));
  });

  test("has Pickle's defaults and file names", async () => {
    const { inbox } = inboxWith();
    const body = "First line\nSecond";
    const request = await inbox.ask({ title: "Ship v2.0?", body, kind: "", tags: ["#a, b", "a"] });
    expect(request.id).toMatch(/^[0-9a-z]{26}$/);
    expect(request).toMatchObject({
      path: `requests/${request.id}-ship-v2-0.md`,
      state: "pending",
      source: "agent",
      kind: "approval",
      priority: "normal",
      message: "First line",
      response_type: "pickle_response_approval",
      tags: ["a", "b"],
      created_at: "2027-01-05T09:00:00.000Z",
    });
    expect(await inbox.ask({ title: "泡菜", kind: "message" })).toMatchObject({
      path: expect.stringMatching(/-request\.md$/),
      response_type: "pickle_response_ack",
    });
  });

  test.each([
    [{ title: " " }, /title: must not be empty/],
    [{ priority: "now" }, /low, normal, high, urgent/],
    [{ response_type: "pickle_response_aproval" }, /Did you mean "pickle_response_approval"/],
    [{ due_at: "01/02/2027" }, /due_at: must be a time/],
    [{ context: { user: "x" } }, /Put other data in metadata/],
    [{ id: "../x" }, /id: must be/],
    [{ body: "x".repeat(3000) }, /over the limit.*file_bytes/],
    [{ metadata: JSON.parse(`${'{"a":'.repeat(99)}1${"}".repeat(99)}`) }, /nested/],
    [{ attachments: [{ filename: "a", data_base64: "not base64!" }] }, /must be base64/],
    [{ attachments: [attached("a", "ok"), attached("b", "too long")] }, /b is over the limit/],
  ])("refuses bad input, and writes nothing (%#)", async (input, reason) => {
    const { inbox, root } = inboxWith({}, { limits: { file_bytes: 2000, attachment_bytes: 5 } });
    await expect(inbox.ask({ title: "Go?", ...input })).rejects.toMatchObject(
      refused("invalid", reason),
    );
    expect(existsSync(root)).toBe(false);
  });

  test("takes a body as Pickle's clients send it, with every empty field present", async () => {
    const empty = { source: "", kind: "", priority: "", response_type: "", dedupe_key: "" };
    const input = askInput.parse({ title: "Go?", ...empty, metadata: null, context: null });
    const { inbox } = inboxWith();
    const [first, second] = [await inbox.ask(input), await inbox.ask(input)];
    expect(first).toMatchObject({ source: "agent", priority: "normal", metadata: {} });
    expect(second.id).not.toBe(first.id);
    await expect(inbox.ask({ ...input, title: "" })).rejects.toBeInstanceOf(InboxError);
  });

  test("a dedupe key matches a pending request, and never an old approval", async () => {
    const { inbox } = inboxWith();
    const ask = () => inbox.ask({ title: "Deploy?", dedupe_key: "deploy" });
    const [first, same] = await Promise.all([ask(), ask()]);
    expect(same.id).toBe(first.id);

    await inbox.respond(first.id, APPROVE, "owner");
    const second = await ask();
    expect(second.state).toBe("pending");
    await inbox.cancel(second.id);
    expect((await ask()).state).toBe("pending");
    expect(await inbox.list({ status: "all" })).toHaveLength(3);
  });

  test("an id is not given out again, even if only its response is left", async () => {
    const { inbox, root } = inboxWith();
    const ask = () => inbox.ask({ id: "mine", title: "Go?" });
    const { path } = await ask();
    await expect(ask()).rejects.toMatchObject(refused("conflict", /is taken/));
    await inbox.respond("mine", APPROVE, "owner");
    rmSync(join(root, path));
    await expect(ask()).rejects.toMatchObject(refused("conflict", /is taken/));
  });
});

describe("answering", () => {
  test("the first answer stands", async () => {
    const { inbox, root } = inboxWith();
    const { id } = await inbox.ask({ title: "Go?" });
    const results = await Promise.allSettled([
      inbox.respond(id, { decision: "reject" }, "phone"),
      inboxWith({}, { root }).inbox.respond(id, APPROVE, "laptop"),
    ]);
    const [won, lost] = results.sort((a, b) => a.status.localeCompare(b.status));
    expect(lost.reason).toMatchObject(refused("conflict", /already answered by/));
    expect(await inbox.find(id)).toMatchObject({ response_count: 1, response: won.value.response });
    await expect(inbox.cancel(id)).rejects.toMatchObject(refused("conflict", /already answered/));
  });

  test("a payload cannot set the keys that say what a response is", async () => {
    const { inbox } = inboxWith();
    const [one, other] = [await inbox.ask({ title: "A" }), await inbox.ask({ title: "B" })];
    const payload = { ...APPROVE, request: other.path, Responder: "x", type: "y", extra: [1] };
    const { response } = await inbox.respond(one.id, payload, "owner");
    expect(response.responder).toBe("owner");
    expect(response.payload).toEqual({ ...APPROVE, extra: [1] });
    expect((await inbox.find(other.id)).state).toBe("pending");
  });

  const TYPES = {
    "_types/base.md": note("name: base", "fields:", "  region: {type: enum, values: [eu, us]}"),
    "_types/old.md": note(
      "name: old",
      "extends: base",
      "strict: true",
      "fields:",
      "  request: {type: link, required: true}",
      "  copies: {type: integer, min: 1, required: true}",
      "  days: {type: list, items: {type: date}}",
    ),
    "_types/new.md": note(
      "kind: mdbase.type",
      "name: new",
      "schema:",
      "  value:",
      "    required: [type, request]",
      "    properties: {type: {const: new}, copies: {$ref: '#/$defs/count'}}",
      "    anyOf: [{required: [copies]}, {required: [reason]}]",
      "    $defs: {count: {type: integer, minimum: 1}}",
    ),
    "_types/odd.md": note("name: odd", "fields:", "  copies: {type: intger}"),
  };

  test.each([
    ["pickle_response_approval", "approve", /must be a JSON object/],
    ["pickle_response_approval", {}, /decision is missing/],
    ["pickle_response_approval", { decision: "yes" }, /approve or reject or revise/],
    ["pickle_response_approval", { decision: ["approve"] }, /approve or reject or revise/],
    [ANSWER, { answer: "" }, /answer must NOT have fewer than 1/],
    ["old", { copies: 0 }, /copies must be >= 1/],
    ["old", { copies: 1, region: "mars" }, /region must be eu or us/],
    ["old", { copies: 1, days: ["soon"] }, /days.0 must match format "date"/],
    ["old", { copies: 1, more: 1 }, /more is not one of its fields/],
    ["new", { copies: "two" }, /copies must be integer/],
    ["new", {}, /must match a schema in anyOf/],
    ["odd", { copies: 1 }, /the type itself is wrong/],
  ])("%s refuses %j", async (response_type, payload, reason) => {
    const { inbox } = inboxWith(TYPES);
    const { id } = await inbox.ask({ title: "Go?", response_type });
    await expect(inbox.respond(id, payload, "owner")).rejects.toMatchObject(
      refused("invalid", reason),
    );
    expect(await inbox.find(id)).toMatchObject({ state: "pending", response_count: 0 });
  });

  test.each([
    [ANSWER, { answer: "007" }],
    ["pickle_response_ack", {}],
    ["old", { copies: 2, region: "eu", days: ["2027-02-01"] }],
    ["new", { copies: 2, "Odd key: #": { deep: [true, null] } }],
  ])("%s takes %j", async (response_type, payload) => {
    const { inbox } = inboxWith(TYPES);
    const { id } = await inbox.ask({ title: "Go?", response_type });
    expect((await inbox.respond(id, payload, "owner")).response.payload).toEqual(payload);
  });

  test("cancelling keeps a file's own lines, and outweighs any answer", async () => {
    const file = requestFile("one", "# A remark", "status: pending", "own: 1.10");
    const { inbox, root, put } = inboxWith(file);
    const request = await inbox.cancel("one");
    expect(readFileSync(join(root, request.path), "utf8")).toContain(
      '# A remark\nown: 1.10\nstatus: "cancelled"\n---',
    );
    await expect(inbox.respond("one", APPROVE, "owner")).rejects.toMatchObject(
      refused("conflict", /was cancelled/),
    );
    put({ "responses/late.md": responseTo(request, "decision: approve") });
    expect(await inbox.cancel("one")).toMatchObject({ state: "cancelled", response: undefined });
  });
});

describe("finding", () => {
  test("by an ending, if it is the only one", async () => {
    const { inbox } = inboxWith({ ...requestFile("aa-12345"), ...requestFile("bb-02345") });
    expect((await inbox.resolve(" A-12345")).id).toBe("aa-12345");
    await expect(inbox.resolve("2345")).rejects.toMatchObject(refused("invalid", /Several ids/));
    await expect(inbox.resolve("")).rejects.toMatchObject(refused("invalid", /too short/));
    await expect(inbox.resolve("9999")).rejects.toMatchObject(refused("not_found", /no request/));
    await expect(inbox.respond("12345", APPROVE, "x")).rejects.toMatchObject({ kind: "not_found" });
  });

  test("a list is newest first, and the limit counts what is shown", async () => {
    const { inbox } = inboxWith();
    for (const title of ["a", "b", "c"]) await inbox.ask({ title });
    await inbox.cancel((await inbox.ask({ title: "d" })).id);
    const titles = async (query) => (await inbox.list(query)).map(({ title }) => title).join("");
    expect(await titles({ limit: 2 })).toBe("cb");
    expect(await titles({ status: "all" })).toBe("dcba");
    await expect(titles({ status: "open" })).rejects.toMatchObject({ kind: "invalid" });
  });

  test("a poll reads a request's own files, and leaves other old ones for a minute", async () => {
    const old = { ...requestFile("polled"), ...requestFile("other") };
    const { inbox, put, warnings, clock } = inboxWith(old);
    for (let made = 0; made < 100; made++) put(requestFile(`newer-${made}`));
    await inbox.find("polled");

    put({ ...requestFile("polled", "status: Canceled"), ...requestFile("other", "a: [") });
    expect((await inbox.find("polled")).state).toBe("cancelled");
    expect(warnings).toEqual([]);
    clock.time += 60_000;
    await inbox.find("polled");
    expect(warnings).toEqual([expect.stringMatching(/other\.md:\d+: this is not valid YAML/)]);
  });
});

describe("attachments", () => {
  test("are stored under safe names, and are never taken for a response", async () => {
    const { inbox } = inboxWith();
    const forged = responseTo({ path: "requests/one-go" }, "decision: approve");
    const attachments = [attached("../../responses/my plan.md", forged), attached("b", "abc")];
    const request = await inbox.ask({ id: "one", title: "Go?", attachments });
    expect(request.attachments).toMatchObject([
      { path: "attachments/one/1-my-plan.md", content_type: "text/markdown" },
      { filename: "2-b", size_bytes: 3, sha256: expect.stringMatching(/^ba7816bf/) },
    ]);
    expect(await inbox.list()).toMatchObject([{ id: "one", response_count: 0 }]);
    expect(String((await inbox.attachment("one", "2-b")).data)).toBe("abc");
  });

  test("cannot name a file outside the collection", async () => {
    const outside = folder({ "secret.txt": "secret" });
    const paths = "attachment_paths: [../secret.txt, attachments/link.txt]";
    const files = { ...requestFile("one", paths), "attachments/other": "" };
    const { inbox, root, warnings } = inboxWith(files, { root: join(outside, "approvals") });
    symlinkSync(join(outside, "secret.txt"), join(root, "attachments/link.txt"));
    expect((await inbox.find("one")).attachments).toEqual([]);
    expect(warnings).toEqual(Array(2).fill(expect.stringContaining("outside the collection")));
    await expect(inbox.attachment("one", "link.txt")).rejects.toMatchObject({ kind: "not_found" });
  });
});

describe("events", () => {
  const brief = (events) => events.map((event) => `${event.id} ${event.type} ${event.request_id}`);

  test("keep their ids when files are removed, or arrive with an earlier date", async () => {
    const { inbox, root, put } = inboxWith();
    const first = await inbox.ask({ id: "first", title: "A" });
    await inbox.respond("first", APPROVE, "owner");
    const before = await inbox.events();
    expect(before[1].payload).toEqual({ id: "first", responder: "owner", response: APPROVE });

    rmSync(join(root, first.path));
    put(requestFile("early", "created_at: 2020-01-02T00:00:00Z"));
    const slowClock = ["decision: reject", "responded_at: 2020-01-01T00:00:00Z"];
    put({ "responses/a.md": responseTo({ path: "early" }, ...slowClock) });
    const after = await inbox.events();
    expect(after.slice(0, 2)).toEqual(before);
    expect(brief(after.slice(2))).toEqual(["3 request.created early", "4 request.answered early"]);
    const fresh = inboxWith({}, { root }).inbox;
    expect(await fresh.events({ after: 1, limit: 2 })).toEqual(after.slice(1, 3));
  });

  test("go on after a line that a crash cut short, and refuse a newer log", async () => {
    const { inbox, root, put } = inboxWith({ ...requestFile("a"), ...requestFile("b") });
    const whole = brief(await inbox.events());
    const log = readFileSync(join(root, ".inbox/events.jsonl"), "utf8");
    put({ ".inbox/events.jsonl": log.slice(0, -20) });
    expect(brief(await inboxWith({}, { root }).inbox.events())).toEqual(whole);

    put({ ".inbox/events.jsonl": log.replace('"version":1', '"version":2') });
    await expect(inbox.events()).rejects.toThrow(`newer ${NAME}`);
  });
});
