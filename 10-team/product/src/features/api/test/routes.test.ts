// Needs: crons, memory

import { globSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call, KEY } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { cron } from "../../crons/test/jobs.ts";
import { apiServer, TOKEN } from "./http.ts";

const NEW = {
  agents: { name: "A: b", agent_md: "---\nYou cook.", description: "Cooks # well" },
  skills: { name: "a", description: "Use when: asked", content: "Do it." },
  crons: {
    name: "A",
    description: "",
    agent: "pickle",
    schedule: "0 9 * * *",
    prompt: "Go.",
    one_off: false,
  },
};

const WRITTEN = {
  "agents/a/agent.md":
    "\ufeff---\r\n# Mine\r\nName: A\r\nllm:\r\n  api_key: ${ANTHROPIC_API_KEY}\r\n  max_tokens: 900\r\nmax_concurrency: 2\r\n---\r\nSee {{workspace}}.\r\n",
  "skills/a/SKILL.md": cron(
    "description: Use when: asked\nlicense: MIT",
    `In {{skills_path}}, with ${KEY}`,
  ),
  "crons/a/CRON.md": cron("schedule: */10 * * * *\ncreated_by: test:22"),
};

const read = (run, path) => readFileSync(join(run.workspace, path), "utf8");

/** Every file that a route could change. */
function snapshot({ workspace }) {
  const paths = globSync("**/*", { cwd: workspace }).filter((path) =>
    statSync(join(workspace, path)).isFile(),
  );
  return paths.map((path) => [path, read({ workspace }, path)]);
}

describe.each(Object.keys(NEW))("/%s", (kind) => {
  test("creates, reads, changes and deletes, with the right refusals", async () => {
    const { http, workspace } = await apiServer();
    const status = async (...args) => (await http(...args)).status;
    expect([await status(`GET /${kind}/a`), await status(`PUT /${kind}/a`, NEW[kind])]).toEqual([
      404, 404,
    ]);
    expect(await http(`POST /${kind}/a`, NEW[kind])).toMatchObject({
      status: 201,
      body: { id: "a", ...NEW[kind] },
    });
    expect(await status(`POST /${kind}/A`, NEW[kind])).toBe(409);
    const changed = { ...NEW[kind], description: "New" };
    expect(await http(`PUT /${kind}/a`, changed)).toMatchObject({ status: 200, body: changed });
    expect((await http(`GET /${kind}`)).body).toContainEqual(
      expect.objectContaining({ id: "a", ...changed }),
    );
    expect((await http(`PUT /${kind}/a`, { ...changed, name: 1 })).body.detail).toMatchObject([
      { loc: ["body", "name"] },
    ]);
    expect([await status(`DELETE /${kind}/a`), await status(`DELETE /${kind}/a`)]).toEqual([
      204, 404,
    ]);
    expect(globSync(`${kind}/.trash/*/a/*.md`, { cwd: workspace })).toHaveLength(1);
  });

  test("what is read and written back changes nothing", async () => {
    const run = await apiServer({ files: WRITTEN });
    const before = snapshot(run);
    const { body } = await run.http(`GET /${kind}/a`);
    expect(await run.http(`PUT /${kind}/a`, body)).toMatchObject({ status: 200, body });
    expect(snapshot(run)).toEqual(before);
  });

  test("one that is broken is listed with its cause", async () => {
    const file = { agents: "AGENT", skills: "SKILL", crons: "CRON" }[kind];
    const { http } = await apiServer({ files: { [`${kind}/bad/${file}.md`]: "---\nname: x\n" } });
    expect((await http(`GET /${kind}`)).body).toContainEqual({
      id: "bad",
      error: expect.stringContaining("never ends"),
    });
  });
});

test("no id or path leads outside its folder", async () => {
  const outside = folder({ "a.md": "Private" });
  const run = await apiServer({ files: { "memories/topics/a.md": "- a" } });
  symlinkSync(outside, join(run.workspace, "memories/link"));
  const before = snapshot(run);
  const ids = ["..%2Fagents%2Fpickle", "%2E%2E%2F", "a%2Fb", "a%5Cb", ".trash", "a%00"];
  const paths = [
    "..%2Fowner.md",
    "topics%2Fa.md",
    "link/a.md",
    "link/b.md",
    ".agent",
    "topics/a.txt",
    "topics//a.md",
  ];
  const targets = [
    ...[...Object.keys(NEW), "sessions"].flatMap((kind) =>
      ids.map((id) => [`/${kind}/${id}`, NEW[kind] ?? {}]),
    ),
    ...paths.map((path) => [`/memories/${path}`, { content: "x" }]),
  ];
  for (const [path, body] of targets) {
    for (const method of path.startsWith("/sessions")
      ? ["GET", "DELETE"]
      : ["GET", "POST", "PUT", "DELETE"]) {
      const { status } = await run.http(
        `${method} ${path}`,
        method.startsWith("P") ? body : undefined,
      );
      expect(status, `${method} ${path}`).toBe(422);
    }
  }
  // fetch would tidy these dots away before it sent them.
  const { hostname: host, port } = new URL(run.url);
  const headers = { authorization: `Bearer ${TOKEN}` };
  const raw = await new Promise((resolve) =>
    get({ host, port, path: "/memories/../owner.md", headers }, resolve),
  );
  expect([raw.statusCode, snapshot(run)]).toEqual([422, before]);
  expect((await run.http("GET /memories")).body).toEqual(["topics/a.md"]);
});

test("an agent's model settings go where they are read, and its key and comments stay", async () => {
  const run = await apiServer({ files: WRITTEN });
  const body = {
    name: "A",
    agent_md: "You cook.",
    soul_md: "Warm.",
    model: "claude-haiku-5-5",
    provider: null,
  };
  expect((await run.http("PUT /agents/a", body)).body).toMatchObject({
    max_concurrency: 2,
    llm: { max_tokens: 900 },
  });
  expect(read(run, "agents/a/agent.md")).toMatch(/# Mine.*\$\{ANTHROPIC_API_KEY\}/s);
  await run.say("Hi", { agent_id: "a" });
  expect(run.api.requests[0]).toMatchObject({ model: "claude-haiku-5-5", max_tokens: 900 });
  expect(run.api.system()).toMatch(/^You cook\..*Warm\./s);
  expect((await run.http("DELETE /agents/pickle")).status).toBe(409);
});

test("a masked secret is never written over the real one", async () => {
  const run = await apiServer({ files: WRITTEN });
  const { body } = await run.http("GET /skills/a");
  expect((await run.http("PUT /skills/a", { ...body, content: `${body.content}!` })).status).toBe(
    422,
  );
  await run.http("PUT /skills/a", { ...body, description: "New" });
  expect(read(run, "skills/a/SKILL.md")).toMatch(new RegExp(`New.*license: MIT.*${KEY}`, "s"));
});

test.each([
  [{ schedule: "61 * * * *" }, "schedule"],
  [{ schedule: "* * * * *" }, "schedule"],
  [{ timezone: "Mars/Base" }, "timezone"],
  [{ agent: "nobody" }, "agent"],
  [{ every: "1m" }, "every"],
  [{ every: "often" }, "every"],
  [{ at: "2001-01-01 09:00" }, "at"],
])("a job with %j is a 422, and the old file stays", async (changes, field) => {
  const run = await apiServer({ files: WRITTEN });
  const { body } = await run.http("GET /crons/a");
  const refused = { status: 422, body: { detail: [{ loc: ["body", field] }] } };
  expect(await run.http("PUT /crons/a", { ...body, ...changes })).toMatchObject(refused);
  expect(
    (await run.http("POST /crons/b", { name: "b", prompt: "b", every: "1h", ...changes })).status,
  ).toBe(422);
  expect([read(run, "crons/a/CRON.md"), globSync("crons/*", { cwd: run.workspace })]).toEqual([
    WRITTEN["crons/a/CRON.md"],
    ["crons/a"],
  ]);
});

test("a job can be run, and its runs read", async () => {
  const { http, clock } = await apiServer();
  await http("POST /crons/a", NEW.crons);
  expect((await http("POST /crons/a/run")).status).toBe(202);
  await clock
    .eventually(async () => (await http("GET /crons/a/runs")).body)
    .toMatchObject([{ status: "ok", text: "ok" }]);
});

test("a memory is written, found by recall at once, changed and deleted", async () => {
  const { http } = await apiServer();
  const path = "topics/my food.md";
  const url = `/memories/${encodeURI(path)}`;
  const recall = async () => (await http("GET /recall?q=dill&k=3")).body;
  expect(await http(`POST ${url}`, { content: "- Likes dill.\n" })).toMatchObject({
    status: 201,
    body: { path },
  });
  expect(await recall()).toEqual([
    { text: "Likes dill.", path, line: 1, score: expect.any(Number) },
  ]);
  expect((await http(`POST ${url}`, { content: "x" })).status).toBe(409);
  await http(`PUT ${url}`, { content: "- Hates dill.\n" });
  expect([(await http(`GET ${url}`)).body.content, (await recall())[0].text]).toEqual([
    "- Hates dill.\n",
    "Hates dill.",
  ]);
  expect((await http(`DELETE ${url}`)).status).toBe(204);
  expect([
    (await http("GET /memories")).body,
    await recall(),
    (await http(`GET ${url}`)).status,
  ]).toEqual([[], [], 404]);
});

test("sessions are paged and read, and one that is deleted leaves its chat working", async () => {
  const run = await apiServer();
  run.api.script([call("ls")], "One file.");
  const id = (await run.say("Look")).body.session_id;
  for (const source of ["b", "c"]) await run.say("Hi", { source });
  const page = await run.http("GET /sessions?limit=2");
  const rest = await run.http(`GET ${/<(.*)>/.exec(page.headers.get("link"))[1]}`);
  expect([page.body.length, rest.body.length, rest.headers.get("link")]).toEqual([2, 1, null]);
  expect((await run.http("GET /sessions?q=look")).body).toMatchObject([
    { id, agent_id: "pickle", source: "platform-ws:me", title: "Look", message_count: 4 },
  ]);
  expect((await run.http(`GET /sessions/${id}`)).body.messages).toMatchObject([
    { role: "user", content: "Look" },
    { role: "assistant", tool_calls: [{ function: { name: "ls", arguments: "{}" } }] },
    { role: "tool", content: expect.stringContaining("notes.txt") },
    { role: "assistant", content: "One file." },
  ]);

  await run.say("/tree 1");
  const slow = heldReply();
  run.api.script(slow);
  const busy = run.say("Look again");
  await eventually(() => run.api.said().join()).toContain("Look again");
  expect((await run.http(`DELETE /sessions/${id}`)).status).toBe(409);
  slow.release();
  await busy;
  const { entries } = (await run.http(`GET /sessions/${id}/tree`)).body;
  expect(entries.filter(({ parent_id, type }) => type === "message" && !parent_id)).toHaveLength(2);

  expect((await run.http(`DELETE /sessions/${id}`)).status).toBe(204);
  expect([
    (await run.http(`GET /sessions/${id}`)).status,
    (await run.say("Hi")).body.content,
  ]).toEqual([404, "ok"]);
});

test("PATCH /config takes only an agent that exists, and applies at once", async () => {
  const files = {
    "agents/cook/AGENT.md": "You cook.",
    "config.user.yaml": "llm:\n  api_key: ${ANTHROPIC_API_KEY} # mine\n",
  };
  const run = await apiServer({ files });
  expect((await run.http("PATCH /config", { default_agent: "nobody" })).status).toBe(422);
  expect((await run.http("PATCH /config", { default_agent: "cook" })).body.default_agent).toBe(
    "cook",
  );
  expect(read(run, "config.user.yaml")).toBe(`${files["config.user.yaml"]}default_agent: cook\n`);
  expect((await run.say("Hi")).body.agent_id).toBe("cook");
});

test("Pickle's routes file, list, answer and stream a request, with Pickle's errors", async () => {
  const run = await apiServer();
  const pickle = (line, body) =>
    run.http(line.replace(" ", " /api/v1"), body, { authorization: null, "x-pickle-token": TOKEN });
  const attachments = [{ filename: "a.html", data_base64: btoa("<script>") }];
  const { status, body: request } = await pickle("POST /requests", {
    title: "Deploy?",
    attachments,
  });
  const stream = await run.connect(`/api/v1/stream?token=${TOKEN}`, {});
  expect([status, (await pickle("GET /inbox")).body.requests]).toMatchObject([
    201,
    [{ id: request.id, state: "pending" }],
  ]);
  const file = await pickle(
    `GET /requests/${request.id}/attachments/${request.attachments[0].filename}`,
  );
  expect([file.text, file.headers.get("content-type")]).toEqual([
    "<script>",
    "application/octet-stream",
  ]);

  const answer = (decision) =>
    pickle(`POST /requests/${request.id}/responses`, { responder: "me", payload: { decision } });
  expect(await answer("maybe")).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining("decision") },
  });
  expect(await pickle("POST /requests", {})).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining("title") },
  });
  expect((await answer("approve")).body.response).toMatchObject({
    responder: "me",
    payload: { decision: "approve" },
  });
  const statuses = [
    await answer("reject"),
    await pickle("GET /requests/nothing"),
    await pickle("GET /inbox?collection=x"),
  ];
  expect(statuses.map(({ status }) => status)).toEqual([409, 404, 404]);
  await run.clock
    .eventually(() => stream.frames.map(({ type }) => type).join())
    .toBe("stream.ready,request.created,request.answered");
  expect((await pickle("GET /events?after=1")).body.events).toEqual(stream.all("request.answered"));
  expect((await pickle("GET /types/pickle_request")).body.name).toBe("pickle_request");
});

test("a request that cannot be met is told why, never gets a 500, and changes nothing", async () => {
  const files = {
    "skills/plain": "",
    "memories/a.md": "a",
    "memories/dir.md/b": "",
    "memories/odd.md": "ab\0",
  };
  const run = await apiServer({ files });
  const before = snapshot(run);
  const note = { content: "x" };
  for (const [line, body, status, cause, headers] of [
    [`POST /skills/${"黄".repeat(100)}`, NEW.skills, 422, "200 bytes"],
    ["POST /skills/plain", NEW.skills, 409, "in the way"],
    ["POST /skills/a", { ...NEW.skills, content: "a\0" }, 422, "NUL"],
    ["POST /agents/a", { ...NEW.agents, soul_md: "a\0" }, 422, "NUL"],
    ["POST /memories/b.md", { content: "ab\0" }, 422, "NUL"],
    ["POST /memories/dir.md", note, 409, "not a file"],
    ["POST /memories/a.md/b.md", note, 422, "inside the memories folder"],
    ["GET /memories/odd.md", undefined, 409, "encoding"],
    ["PUT /memories/odd.md", note, 409, "encoding"],
    ["GET /skills/%zz", undefined, 400, "not a valid url"],
    [
      "POST /skills/a",
      "a=b",
      415,
      "application/json",
      { "content-type": "application/x-www-form-urlencoded" },
    ],
  ]) {
    const reply = await run.http(line, body, headers);
    expect
      .soft([reply.status, JSON.stringify(reply.body.detail)], line)
      .toEqual([status, expect.stringContaining(cause)]);
  }
  expect(snapshot(run)).toEqual(before);
});

test("a client may call every request JSON, and a field may hold any line separator", async () => {
  const { http } = await apiServer();
  const skill = { ...NEW.skills, description: "a \u2028 b: \u2029 \u0085 \u007f c" };
  expect.soft((await http("POST /skills/a", skill)).body).toMatchObject(skill);
  await http("POST /skills/b", NEW.skills);
  const json = { "content-type": "application/json" };
  expect((await http("DELETE /skills/b", undefined, json)).status).toBe(204);
});
