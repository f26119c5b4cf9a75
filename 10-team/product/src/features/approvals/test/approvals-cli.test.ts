import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { FIXTURES, folder, put, SAVED } from "../../../../test/support/files.ts";
import { NAME } from "../../../lib/name.ts";
import { requestFile, responseTo } from "./inbox.ts";

const APPROVE = '{"decision":"approve"}';

/** `onSleep` stands for what happens elsewhere while the command waits. */
function workspaceWith(files = {}, onSleep = () => {}) {
  const workspace = folder(files);
  const clock = { time: Date.parse("2027-01-05T09:00:00Z"), sleeps: [] };
  async function sleep(milliseconds) {
    clock.time += milliseconds;
    onSleep(join(workspace, "approvals"), clock.sleeps.push(milliseconds));
  }
  const now = () => new Date(clock.time);
  const run = (...args) => chat("", { args: ["approvals", ...args], workspace, now, sleep });
  async function out(...args) {
    const { stdout, stderr, code } = await run(...args);
    expect({ stderr, code }).toEqual({ stderr: "", code: 0 });
    return stdout.trimEnd();
  }
  return { workspace, clock, run, out, json: async (...args) => JSON.parse(await out(...args)) };
}

const failed = (reason) => ({ code: 1, stdout: "", stderr: expect.stringMatching(reason) });

describe("approvals", () => {
  test("a request goes from ask to answer, with Pickle's flags", async () => {
    const { out, json, run } = workspaceWith({
      "body.md": "Staging is green.\n",
      "meta.json": '{"release": 42}',
      "context.json": '{"repo": "shop"}',
      "plan.txt": "plan",
    });
    const id = await out(
      ...["ask", "--title", "Deploy?", "--source", "ci", "--priority", "High", "--tag", "a,b"],
      ...["--body-file", "body.md", "--metadata", "meta.json", "--context", "context.json"],
      ...["--link", "Log=build.log", "--link", "https://example.com/?a=b", "--attach", "plan.txt"],
    );
    expect((await json("list", "--json")).requests).toMatchObject([
      {
        id,
        priority: "high",
        message: "Staging is green.",
        tags: ["a", "b"],
        metadata: { release: 42 },
        context: { repo: "shop" },
        links: [{ label: "Log", path: "build.log" }, { url: "https://example.com/?a=b" }],
        attachments: [{ filename: "1-plan.txt" }],
      },
    ]);
    expect(await out("inbox")).toMatch(new RegExp(`^${id} +pending +ci +2027-.* Deploy\\?$`));
    expect(await run("response", id)).toMatchObject(failed(/no answer yet/));

    expect(await out("respond", id.slice(-6), "--json", APPROVE)).toBe(`answered ${id}`);
    expect(await out("response", id)).toBe(APPROVE);
    expect(await out("show", id)).toMatch(/by owner\nanswer +{"decision":"approve"}\n\nStaging/);
    expect(await run("respond", id, "--json", APPROVE)).toMatchObject(failed(/already answered/));
    expect(await json("events", "--after", "1")).toMatchObject({
      events: [{ id: 2, type: "request.answered", request_id: id }],
    });
  });

  test("a message needs only an acknowledgement, and can be cancelled", async () => {
    const { out, json } = workspaceWith();
    const request = await json("message", "--title", "Done", "--json");
    expect(request).toMatchObject({ kind: "message", response_type: "pickle_response_ack" });
    expect(await out("cancel", request.id)).toBe(`cancelled ${request.id}`);
    expect(await out("inbox", "--status", "cancelled")).toContain("Done");
    expect((await out("types")).split("\n")).toContain("brine_response_answer");
  });

  test("takes -w on either side, and needs no more of the config than its limits", async () => {
    const config = "llm:\n  api_key: ${NOT_SET}\nlimits:\n  file_bytes: 2000\n";
    const workspace = folder({ "config.user.yaml": config });
    const ask = ["approvals", "ask", "--title", "Go?"];
    const { stdout: id } = await chat("", { args: ["-w", workspace, ...ask] });
    const listed = await chat("", { args: ["approvals", "inbox", "-w", workspace] });
    expect(listed).toMatchObject({ stderr: "", stdout: expect.stringMatching(/Go\?\n$/) });
    expect(listed.stdout.split(" ")[0]).toBe(id.trim());
    const long = await chat("", { args: [...ask, "--body", "x".repeat(2000)], workspace });
    expect(long).toMatchObject(failed(/over the limit of 2,000 bytes/));
  });

  test.each(["-weekly", "--yes", "-p", "--", "--help"])("%s can be a title", async (title) => {
    const { json } = workspaceWith();
    expect(await json("ask", "--title", title, "--json")).toMatchObject({ title });
  });

  test("a request's text cannot act on the terminal, or forge a line", async () => {
    const { out, json } = workspaceWith();
    const text = "rm\x1b[2K\u202e\x9b\nstate  answered";
    const id = await out("ask", "--title", text, "--source", text, "--tag", text);
    expect((await out("inbox")).split("\n")).toHaveLength(1);
    const page = await out("show", id);
    expect(page).toContain("rm\\u{1b}[2K\\u{202e}");
    expect(page.match(/^state.*/gm)).toEqual([expect.stringContaining("pending")]);
    expect((await json("show", id, "--json")).title).toBe(text);
  });

  test.each(SAVED)("reads an answer from a file saved %s", async (_, save) => {
    const { json } = workspaceWith({
      "approvals/requests/one.md": requestFile("one")["requests/one.md"],
      "answer.json": save('{\n  "decision": "revise",\n  "comment": "Café"\n}\n'),
    });
    const { response } = await json("respond", "one", "--json-file", "answer.json", "--out-json");
    expect(response.payload).toEqual({ decision: "revise", comment: "Café" });
  });

  test.each([
    [["ask"], /--title/],
    [["ask", "--title", "a", "--kind", "poll"], /kind: must be one of approval/],
    [["ask", "--title", "a", "--attach", "none.txt"], /There is no file none.txt/],
    [["ask", "--title", "a", "--metadata", "list.json"], /metadata: must be a JSON object/],
    [["respond", "some-id"], /Give the answer with/],
    [["respond", "some-id", "--json", "{decision:approve}"], /--json is not valid JSON/],
    [["inbox", "--limit", "few"], /whole number/],
    [["wait", "some-id", "--timeout", "soon"], /such as 30s/],
    [["wait", "some-id"], /There is no request "some-id"/],
    [["inbox", "--collection", "defualt"], /Did you mean "default"/],
    [["collections", "add", "../up"], /cannot name a collection/],
    [["collections", "use", "none"], /There is no collection "none"/],
  ])("refuses %j", async (args, reason) => {
    const { run, clock, workspace } = workspaceWith({ "list.json": "[]" });
    expect(await run(...args)).toMatchObject(failed(reason));
    expect(clock.sleeps).toEqual([]);
    expect(existsSync(join(workspace, "approvals"))).toBe(false);
  });
});

describe("waiting", () => {
  const ONE = { "approvals/requests/one.md": requestFile("one")["requests/one.md"] };
  const answer = (decision) => responseTo({ path: "one" }, `decision: ${decision}`);

  test("ends when another program answers", async () => {
    const { out, clock } = workspaceWith(ONE, (root, sleeps) => {
      if (sleeps === 3) put(root, { "responses/a.md": answer("approve") });
    });
    expect(await out("wait", "one", "--poll", "250ms")).toBe(APPROVE);
    expect(clock.sleeps).toEqual([250, 250, 250]);
  });

  test.each([
    [/was cancelled/, requestFile("one", "status: cancelled")],
    [/in conflict/, { "responses/a.md": answer("approve"), "responses/b.md": answer("reject") }],
  ])("fails at once when the request %s", async (reason, files) => {
    const { run, clock } = workspaceWith(ONE, (root) => put(root, files));
    expect(await run("wait", "one")).toMatchObject(failed(reason));
    expect(clock.sleeps).toEqual([1000]);
  });

  test("fails when the request is removed, or the time is up", async () => {
    const removed = workspaceWith(ONE, (root) => rmSync(root, { recursive: true, force: true }));
    expect(await removed.run("wait", "one")).toMatchObject(failed(/is gone/));
    const { run, clock } = workspaceWith(ONE);
    expect(await run("wait", "one", "--timeout", "2.5s")).toMatchObject(failed(/no answer yet/));
    expect(clock.sleeps).toEqual([1000, 1000, 500]);
  });

  test("reports a broken file once, however often it polls", async () => {
    const { run } = workspaceWith({ ...ONE, "approvals/responses/a.md": answer("maybe") });
    const { stderr } = await run("wait", "one", "--timeout", "5s");
    expect(stderr.match(/is not a valid/g)).toHaveLength(1);
  });

  test("watch prints each event once", async () => {
    const { run } = workspaceWith(ONE, (root, sleeps) => {
      if (sleeps === 2) put(root, { "responses/a.md": answer("approve") });
      if (sleeps === 4) throw new Error("Enough");
    });
    const lines = (await run("watch")).stdout.trim().split("\n");
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      { id: 1, type: "request.created" },
      { id: 2, type: "request.answered" },
    ]);
  });
});

describe("collections", () => {
  test("are chosen by name, by path, or by use", async () => {
    const { out, json, workspace } = workspaceWith();
    const elsewhere = folder();
    await out("collections", "add", "work");
    await out("collections", "add", "home", elsewhere, "--set-default");
    await out("ask", "--title", "At home");
    await out("--collection", "work", "ask", "--title", "At work");
    await out("ask", "--title", "Its own", "--collection", "default");

    expect(await out("inbox", "--collection", elsewhere)).toMatch(/^.*At home$/);
    expect(await out("inbox", "--collection", "approvals")).toMatch(/^.*Its own$/);
    await out("collections", "use", "work");
    expect(await out("inbox")).toMatch(/^.*At work$/);
    expect(await json("collections", "list", "--json")).toEqual({
      default_collection: "work",
      collections: {
        default: { path: join(workspace, "approvals") },
        work: { path: join(workspace, ".state/collections/work") },
        home: { path: elsewhere },
      },
    });
  });

  test("one that the agent can write in draws a warning", async () => {
    const { stderr } = await workspaceWith().run("collections", "add", "open", "files/inbox");
    expect(stderr).toContain("could answer its requests");
  });

  test("version 1 of the list opens, and a newer one is refused untouched", async () => {
    const list = readFileSync(join(FIXTURES, "collections-v1.json"), "utf8");
    const { out, run, workspace } = workspaceWith({ ".state/collections.json": list });
    expect(await out("collections", "list")).toContain(
      `  work ${workspace}/.state/collections/work`,
    );

    const newer = list.replace('"version": 1', '"version": 2');
    put(workspace, { ".state/collections.json": newer });
    expect(await run("collections", "add", "more")).toMatchObject(failed(`newer ${NAME}`));
    expect(readFileSync(join(workspace, ".state/collections.json"), "utf8")).toBe(newer);
  });
});
