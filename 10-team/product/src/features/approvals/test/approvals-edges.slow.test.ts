// The rarer and longer cases of approvals. The main paths are in approvals.test.ts.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text as bodyOf } from "node:stream/consumers";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply, STRANGER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { serve } from "../../../../test/support/serve.ts";
import { DAY, HOUR } from "../../../../test/support/timed-chats.ts";
import { scene } from "./approvals-helpers.ts";
import { note } from "./inbox.ts";

function response(request, name, decision = "approve") {
  const link = `request: "[[${request.path.replace(/\.md$/, "")}]]"`;
  const keys = `type: pickle_response_approval\n${link}\ndecision: ${decision}`;
  return { [`approvals/responses/${name}.md`]: note(keys) };
}

test("Approve acts at once while the chat is busy, and once when it is pressed again", async () => {
  const run = await scene();
  await run.hold();
  const busy = heldReply();
  run.api.script(busy);
  await run.tell("Think hard");
  await eventually(() => run.api.requests.length).toBe(2);
  run.fake.press("Approve");
  run.fake.press("Approve");
  await eventually(run.runs).toBe("run\n");
  await run.last().toContain("already answered");
  busy.release();
  await run.woken();
  await run.pass(HOUR);
  expect([run.runs(), run.api.requests.length]).toEqual(["run\n", 3]);
});

test.each([
  [
    "rejection",
    (run, { id }) => run.tell(`/reject ${id.slice(-6)} Too risky`),
    "They say: Too risky",
  ],
  [
    "revision",
    (run, { id }) => run.tell(`/revise ${id} Use ls`),
    "want a change.\nThey say: Use ls",
  ],
  ["cancellation", (run, { id }) => run.inbox.cancel(id), "cancelled"],
  ["deletion", (run, { path }) => rmSync(join(run.workspace, "approvals", path)), "deleted"],
  ["expiry", (run) => run.clock.advance(DAY), "expired"],
  [
    "conflict",
    (run, request) => put(run.workspace, { ...response(request, "a"), ...response(request, "b") }),
    "several answers",
  ],
])("%s never approves", async (_, end, told) => {
  const run = await scene();
  const request = await run.hold();
  await end(run, request);
  expect(await run.woken()).toContain(told);
  expect(await run.ask(`/approve ${request.id}`)).not.toContain("Approved");
  expect(run.runs()).toBe("");
});

test("another program's response runs the call as it was made, whatever the request now says", async () => {
  const run = await scene();
  const request = await run.hold();
  const path = `approvals/${request.path}`;
  const edited = readFileSync(join(run.workspace, path), "utf8").replace("echo run", "echo other");
  put(run.workspace, { [path]: edited, ...response(request, "theirs") });
  await run.woken();
  expect(run.runs()).toBe("run\n");
});

test("an approved call is not run once its agent has lost the tool", async () => {
  const run = await scene();
  const { id } = await run.hold();
  put(run.workspace, { "agents/pickle/AGENT.md": `${note("tools: [read]")}You are Pickle.` });
  await run.tell(`/approve ${id}`);
  expect(await run.woken()).toContain("the agent no longer has bash");
  expect(run.runs()).toBe("");
});

test("an approved call is not run by a server that now works in another folder", async () => {
  const run = await scene();
  const { id } = await run.hold();
  const elsewhere = folder();
  const next = await run.restart({ args: ["--cwd", elsewhere] });
  await next.tell(`/approve ${id}`);
  expect(await run.woken()).toContain(`not in ${elsewhere}`);
  expect([run.runs(), readdirSync(elsewhere)]).toEqual(["", []]);
});

test("an approved call is not run for someone who has since been shut out", async () => {
  const run = await scene();
  await run.ask(`/admin grant test:${STRANGER}`);
  const { id } = await run.hold(undefined, { user: STRANGER });
  await run.ask(`/admin revoke test:${STRANGER}`);
  await run.tell(`/approve ${id}`);
  // A stranger's chat is not woken, so a later call of the owner's shows that its time has passed.
  await run.hold([call("bash", { command: "echo later >> runs" })]);
  run.fake.press("Approve");
  await run.woken();
  expect(run.runs()).toBe("later\n");
});

test("an approval from last week does not cover the same call today", async () => {
  const run = await scene();
  const first = await run.hold();
  await run.tell(`/approve ${first.id}`);
  await run.woken();
  await run.pass(7 * DAY);
  const second = await run.hold();
  await run.pass(HOUR);
  expect([second.dedupe_key, second.id === first.id]).toEqual([first.dedupe_key, false]);
  expect(run.runs()).toBe("run\n");
});

test("a request whose call was never stored is cancelled, and no other program's is", async () => {
  const run = await scene();
  const { id } = await run.hold();
  const due_at = run.clock.now().toISOString();
  const theirs = await run.inbox.ask({ title: "Deploy?", due_at, metadata: { session: "theirs" } });
  await run.stop();
  rmSync(join(run.workspace, ".state/server.db"));
  run.clock.advance(HOUR);
  const next = await run.restart();
  await next.last().toContain("Deploy?");
  expect(await next.ask(`/approve ${id}`)).toContain("cancelled");
  await next.tell(`/approve ${theirs.id}`);
  await eventually(() => next.fake.texts().join()).toMatch(/Deploy\?\s+```\s+Approved/);
});

test("so is one that is left without its call while the server lives on", async () => {
  const run = await scene();
  const { id } = await run.inbox.ask({ title: "Allow bash?", metadata: { brine_gate: true } });
  await run.clock.eventually(async () => (await run.inbox.find(id)).state, 2000).toBe("cancelled");
  expect(run.fake.texts().join()).not.toContain("Allow bash?");
});

test("a server that is told to stop lets an approved call finish", async () => {
  const run = await scene();
  const command = "echo run >> runs; until [ -e go ]; do sleep 0.02; done";
  const { id } = await run.hold([call("bash", { command })]);
  await run.tell(`/approve ${id}`);
  await eventually(run.runs).toBe("run\n");
  run.host.emit("SIGTERM");
  await eventually(() => run.stderr).toMatch(/Waiting for 1 approved call|Stopped/);
  expect(run.stderr).not.toContain("Stopped");
  put(run.workspace, { "files/go": "" });
  await run.exit;
  await run.restart();
  expect(await run.woken()).toContain("The call has run");
});

test("an approved question does not hold up the calls that are approved after it", async () => {
  const run = await scene({ config: { tools: { permissions: { ask_owner: "ask" } } } });
  const question = await run.hold([call("ask_owner", { question: "Why?" })]);
  await run.tell(`/approve ${question.id}`);
  await run.last().toBe("ok");
  await run.hold();
  run.fake.press("Approve");
  await eventually(run.runs).toBe("run\n");
});

test("a password in the webhook's address is sent, and never shown", async () => {
  const seen = [];
  const url = await serve((request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(503).end();
  });
  const webhook = url.replace("//", "//ann:dill%40pickle@");
  const run = await scene({ config: { approvals: { webhook } } });
  await run.hold();
  await run.clock.eventually(() => run.stderr).toContain("tried again");
  expect(run.stderr).not.toContain("dill");
  expect(seen[0]).toBe(`Basic ${btoa("ann:dill@pickle")}`);
});

test("a call that is too long to show gets no buttons, and hidden characters are spelled out", async () => {
  const run = await scene();
  const { id } = await run.hold([
    call("bash", { command: `\u202e\`\`\`${"x".repeat(3000)}; rm it` }),
  ]);
  expect(run.fake.sent.filter(({ buttons }) => buttons)).toEqual([]);
  expect(run.fake.texts().at(-1)).toMatch(/\\u\{202e\}```x+\s+`{4}\s+That is only the start/);
  expect(await run.ask(`/approvals ${id}`)).toContain("; rm it");
});

test("the owner hears of another program's request once, in chat and by a webhook that is retried", async () => {
  const posts = [];
  const url = await serve(async (request, response) => {
    posts.push([request.headers.authorization, JSON.parse(await bodyOf(request))]);
    response.writeHead(posts.length === 1 ? 503 : 200).end();
  });
  let run = await scene({ config: { approvals: { webhook: { url, token: "hook-secret-1" } } } });
  const { id } = await run.inbox.ask({ title: "Deploy?", message: "To staging", body: "private" });
  await run.clock.eventually(() => posts.length).toBe(2);
  expect(posts[1]).toEqual([
    "Bearer hook-secret-1",
    expect.objectContaining({ id, title: "Deploy?" }),
  ]);
  expect(JSON.stringify(posts)).not.toContain("private");

  const { inbox } = run;
  run = await run.restart();
  await run.pass(HOUR);
  expect(run.fake.texts().filter((text) => text.includes("Deploy?"))).toHaveLength(1);
  run.fake.press("Reject");
  await run.last().toContain("Rejected");
  expect((await inbox.list({ status: "answered" }))[0].response).toMatchObject({
    responder: "test:11",
    payload: { decision: "reject" },
  });
});
