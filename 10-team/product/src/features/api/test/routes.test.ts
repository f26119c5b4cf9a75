// The routes of the base: agents, skills, sessions and the config.
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call, KEY } from "../../../../test/support/fake-api.ts";
import { apiServer } from "./http.ts";
import {
  definitionContract,
  ESCAPING_IDS,
  expectInvalid,
  expectRefused,
  read,
} from "./route-contract.ts";

const NEW = {
  agents: { name: "A: b", agent_md: "---\nYou cook.", description: "Cooks # well" },
  skills: { name: "a", description: "Use when: asked", content: "Do it." },
};

const WRITTEN = {
  "agents/a/agent.md":
    "\ufeff---\r\n# Mine\r\nName: A\r\nllm:\r\n  api_key: ${ANTHROPIC_API_KEY}\r\n  max_tokens: 900\r\nmax_concurrency: 2\r\n---\r\nSee {{workspace}}.\r\n",
  "skills/a/SKILL.md": `---\ndescription: Use when: asked\nlicense: MIT\n---\nIn {{skills_path}}, with ${KEY}\n`,
};

definitionContract("agents", {
  fileName: "agent.md",
  fresh: NEW.agents,
  written: WRITTEN["agents/a/agent.md"],
});
definitionContract("skills", {
  fileName: "SKILL.md",
  fresh: NEW.skills,
  written: WRITTEN["skills/a/SKILL.md"],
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

test("sessions are paged and read, and one that is deleted leaves its chat working", async () => {
  const run = await apiServer();
  await expectInvalid(
    run,
    ESCAPING_IDS.map((id) => `/sessions/${id}`),
    undefined,
    ["GET", "DELETE"],
  );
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

test("a request that cannot be met is told why, never gets a 500, and changes nothing", async () => {
  const run = await apiServer({ files: { "skills/plain": "" } });
  await expectRefused(run, [
    [`POST /skills/${"黄".repeat(100)}`, NEW.skills, 422, "200 bytes"],
    ["POST /skills/plain", NEW.skills, 409, "in the way"],
    ["POST /skills/a", { ...NEW.skills, content: "a\0" }, 422, "NUL"],
    ["POST /agents/a", { ...NEW.agents, soul_md: "a\0" }, 422, "NUL"],
    ["GET /skills/%zz", undefined, 400, "not a valid url"],
    [
      "POST /skills/a",
      "a=b",
      415,
      "application/json",
      { "content-type": "application/x-www-form-urlencoded" },
    ],
  ]);
});

test("GET /config leaves out a short key and an address, which masking would miss", async () => {
  const llm = {
    api_key: "hunter2",
    api_base: "http://127.0.0.1:1/Private-topic-9",
    max_tokens: 900,
  };
  const { http } = await apiServer({ config: { llm } });
  const { body, text } = await http("GET /config");
  expect(body.llm.max_tokens).toBe(900);
  expect(text).not.toMatch(/hunter2|Private-topic/);
});

test("a client may call every request JSON, and a field may hold any line separator", async () => {
  const { http } = await apiServer();
  const skill = { ...NEW.skills, description: "a \u2028 b: \u2029 \u0085 \u007f c" };
  expect.soft((await http("POST /skills/a", skill)).body).toMatchObject(skill);
  await http("POST /skills/b", NEW.skills);
  const json = { "content-type": "application/json" };
  expect((await http("DELETE /skills/b", undefined, json)).status).toBe(204);
});
