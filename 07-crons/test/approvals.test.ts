import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text as bodyOf } from "node:stream/consumers";
import { expect, test } from "vitest";
import { openCollection } from "../src/features/approvals/collection/index.ts";
import { chat, eventually } from "./support/brine.ts";
import { heldReply, OWNER, USER } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { put } from "./support/files.ts";
import { cron, DAY, HOUR, withJobs } from "./support/jobs.ts";
import { serve } from "./support/serve.ts";

const COMMAND = { command: "echo run >> runs; echo output" };

async function scene(options) {
  const run = await withJobs(options);
  const { now } = run.clock;
  const limits = { file_bytes: 1e6, attachment_bytes: 1e6 };
  const inbox = openCollection(join(run.workspace, "approvals"), { now, limits, warn() {} });
  const file = join(run.workspace, "files/runs");

  /** Has the model make these calls, and returns the request once the turn has ended. */
  async function hold(calls = [call("bash", COMMAND)], from = {}) {
    const chat = from.group ?? from.user ?? OWNER;
    const asked = () =>
      run.fake.texts(chat).filter((text) => text.startsWith("I have asked")).length;
    const before = asked();
    run.api.script(calls);
    await run.tell("Go", from);
    await eventually(asked).toBe(before + 1);
    return (await inbox.list())[0];
  }
  /** Waits for the turn that an answer starts, and returns what the model was told. */
  async function woken() {
    const told = () => run.api.said().findLast((line) => line.includes("<answer-from-owner"));
    await run.clock.eventually(told, 500).toBeDefined();
    return told();
  }
  const runs = () => (existsSync(file) ? readFileSync(file, "utf8") : "");
  return Object.assign(run, { inbox, hold, woken, runs });
}

function response(request, name, decision = "approve") {
  const link = `request: "[[${request.path.replace(/\.md$/, "")}]]"`;
  const keys = `type: pickle_response_approval\n${link}\ndecision: ${decision}`;
  return { [`approvals/responses/${name}.md`]: cron(keys, "") };
}

test("a call waits as a request and holds no slot, and approval runs it and wakes the chat", async () => {
  const agent = "---\nmax_concurrency: 1\n---\nYou help.";
  const run = await scene({ files: { "agents/pickle/AGENT.md": agent } });
  const later = call("write", { path: "later.txt", content: "x" });
  const request = await run.hold([call("bash", COMMAND), later]);
  expect(run.api.requests).toHaveLength(1);
  expect(run.fake.texts().at(-2)).toContain(`command: ${COMMAND.command}`);
  expect(await run.ask("Hello", { user: USER })).toBe("ok");
  expect(await run.ask("/approvals")).toContain(`${request.id.slice(-6)}  Allow bash?`);
  expect(run.runs()).toBe("");

  run.api.script("It printed output.");
  run.fake.press("Approve");
  expect(await run.woken()).toMatch(/Approved\.\nThe call has run:\noutput/);
  await eventually(() => run.fake.texts()).toContain("It printed output.");
  expect(run.api.results().map(({ text }) => text.slice(0, 12))).toEqual([
    "Not run yet.",
    "Not run: an ",
  ]);
  expect([run.runs(), existsSync(join(run.workspace, "files/later.txt"))]).toEqual([
    "run\n",
    false,
  ]);
});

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
  await run.last().toContain("answered");
  busy.release();
  await run.woken();
  await run.pass(HOUR);
  expect([run.runs(), run.api.requests.length]).toEqual(["run\n", 3]);
});

test("only the owner can answer, and is asked in their own chat", async () => {
  const run = await scene();
  await run.ask(`/admin grant telegram:${USER}`);
  const { id } = await run.hold(undefined, { user: USER, group: "-5" });
  await run.last().toContain("(telegram:22, admin)");
  expect(run.fake.texts("-5").join()).not.toContain("echo run");
  expect(await run.ask(`/approve ${id}`, { user: USER })).toContain("only for the owner");

  await run.ask(`/admin revoke telegram:${USER}`);
  await run.ask(`/approve ${id}`);
  expect(await run.woken()).toContain("whose role is user");
  expect(run.runs()).toBe("");
});

test.each([
  [
    "rejection",
    (run, { id }) => run.ask(`/reject ${id.slice(-6)} Too risky`),
    "They say: Too risky",
  ],
  [
    "revision",
    (run, { id }) => run.ask(`/revise ${id} Use ls`),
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

test("an approval from last week does not cover the same call today", async () => {
  const run = await scene();
  const first = await run.hold();
  await run.ask(`/approve ${first.id}`);
  await run.woken();
  await run.pass(7 * DAY);
  const second = await run.hold();
  await run.pass(HOUR);
  expect([second.dedupe_key, second.id === first.id]).toEqual([first.dedupe_key, false]);
  expect(run.runs()).toBe("run\n");
});

test("a plain chat can answer while the server is down, but not too late", async () => {
  const run = await scene();
  const [first, second] = [
    await run.hold(),
    await run.hold([call("bash", { command: "echo 2 >> runs" })]),
  ];
  await run.stop();
  const options = { workspace: run.workspace, now: run.clock.now };
  expect((await chat([`/approve ${first.id}`], options)).stdout).toContain("Approved");
  run.clock.advance(2 * DAY);
  expect((await chat([`/approve ${second.id}`], options)).stderr).toContain("expired");
  await run.inbox.respond(second.id, { decision: "approve" }, "late");
  await run.restart();
  await eventually(() => run.api.said().join()).toMatch(/(?=.*expired)(?=.*has run)/s);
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
  expect(await next.ask(`/approve ${theirs.id}`)).toContain("Approved");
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
  await run.ask(`/approve ${id}`);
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
  await run.ask(`/approve ${question.id}`);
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

test("a job that fires again while it waits asks once", async () => {
  const run = await scene({ files: { "crons/job/CRON.md": cron("every: 1h") } });
  run.api.script([call("bash", COMMAND)], [call("bash", COMMAND)]);
  await run.fire("job", HOUR);
  await run.fire("job", HOUR);
  expect(await run.inbox.list()).toHaveLength(1);
  expect(run.fake.sent.filter(({ buttons }) => buttons)).toHaveLength(1);
});

test("a call that is too long to show gets no buttons, and hidden characters are spelled out", async () => {
  const run = await scene();
  const { id } = await run.hold([
    call("bash", { command: `\u202e\`\`\`${"x".repeat(3000)}; rm it` }),
  ]);
  expect(run.fake.sent.filter(({ buttons }) => buttons)).toEqual([]);
  expect(run.fake.texts().at(-2)).toMatch(/\\u\{202e\}```x+\s+That is only the start/);
  expect(await run.ask(`/approvals ${id}`)).toContain("; rm it");
});

test("ask_owner brings back a choice or free words, and one chat cannot ask without end", async () => {
  const run = await scene({ config: { limits: { waiting_approvals: 1 } } });
  const question = { question: "Which day?", choices: ["Monday", "Friday"] };
  const { id } = await run.hold([call("ask_owner", question)], { user: USER });
  expect(await run.use("ask_owner", { question: "And?" }, { user: USER })).toContain(
    "1 request from here",
  );
  expect(await run.ask(`/approve ${id}`)).toContain("another kind of answer");
  run.fake.press("Friday");
  expect(await run.woken()).toContain("\nFriday\n");
  await eventually(() => run.fake.texts(USER).length).toBe(3);

  const open = await run.hold([call("ask_owner", { question: "Why?" })], { user: USER });
  await run.ask(`/answer ${open.id} 2`);
  await eventually(() => run.api.said().join()).toContain("\n2\n</answer");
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
    responder: "telegram:11",
    payload: { decision: "reject" },
  });
});
