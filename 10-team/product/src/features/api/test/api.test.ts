import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { chats, heldReply, USER } from "../../../../test/support/chats.ts";
import { call, KEY } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { server } from "../../../../test/support/server.ts";
import { testChannel } from "../../../../test/support/test-channel.ts";
import { editConfig } from "../../../config/edit-config.ts";
import { API_ENV, apiServer, TOKEN, withClients } from "./http.ts";

const COOK = { "agents/cook/AGENT.md": "You cook." };
const eventsIn = (text) => [...text.matchAll(/^data: (.*)$/gm)].map(([, json]) => JSON.parse(json));

describe("the token", () => {
  test("is made once, is private, stays out of the log and the shell, and can be replaced", async () => {
    const run = await apiServer({ env: { BRINE_API_TOKEN: "" }, args: ["--yes"] });
    const token = async (...args) =>
      (await chat([], { workspace: run.workspace, args })).stdout.trim();
    const first = await token("token");
    expect(statSync(join(run.workspace, ".state/api-token")).mode & 0o77).toBe(0);

    const client = await run.connect(`/ws?token=${first}`, {});
    run.api.script([call("bash", { command: "cat ../.state/api-token" })]);
    client.send({ source: "me", content: "Go" });
    await client.next("OutboundEvent");
    expect(run.api.results()[0].text).toMatch(/^\[secret\]\n/);

    const second = await token("token", "--new");
    const statusWith = async (token) =>
      (await run.http("GET /config", undefined, { authorization: `Bearer ${token}` })).status;
    expect([await statusWith(first), await statusWith(second)]).toEqual([401, 200]);
    client.send({ source: "me", content: "Again" });
    await eventually(() => client.socket.readyState).toBe(client.socket.CLOSED);
    await run.stop();
    expect(run.api.requests).toHaveLength(2);
    expect(readFileSync(join(run.workspace, ".logs/brine.log"), "utf8")).not.toContain(first);
  });

  test("is masked, as any key is, across the pieces of a reply", async () => {
    const run = await apiServer();
    run.api.script(`It is ${TOKEN}, or ${KEY}, and not sk-te`);
    const deltas = eventsIn((await run.say("Which?", { stream: true })).text)
      .filter(({ type }) => type === "DeltaEvent")
      .map(({ content }) => content);
    expect(deltas.join("")).toBe("It is [secret], or [secret], and not sk-te");
  });

  test("does not help a page from another origin, by POST or by WebSocket", async () => {
    const run = await apiServer({
      config: { api: { allowed_origins: ["https://brine.example/"] } },
    });
    const authorization = `Bearer ${TOKEN}`;
    for (const origin of ["https://other.example", "null", "http://127.0.0.1:1"]) {
      expect((await run.http("POST /chat", { source: "a", content: "b" }, { origin })).status).toBe(
        403,
      );
      await expect(run.connect("/ws", { origin, authorization })).rejects.toThrow("403");
    }
    await expect(run.connect("/ws", {})).rejects.toThrow("401");
    expect(run.api.requests).toEqual([]);
    for (const origin of [run.url, "https://brine.example"])
      await run.connect("/ws", { origin, authorization });
  });
});

describe("POST /chat", () => {
  test("keeps a conversation for each source, honours agent_id, and runs commands", async () => {
    const run = await apiServer({ files: COOK });
    const first = await run.say("One");
    expect(first.body).toEqual({
      session_id: expect.any(String),
      agent_id: "pickle",
      content: "ok",
    });
    const sessionOf = async (...args) => (await run.say(...args)).body.session_id;
    expect(await sessionOf("Two", { agent_id: "Pickle" })).toBe(first.body.session_id);
    expect(await sessionOf("Two", { source: "a:b.c" })).not.toBe(first.body.session_id);
    expect(await sessionOf("/clear")).not.toBe(first.body.session_id);

    await run.say("Three", { agent_id: "cook" });
    expect((await run.say("Four")).body.agent_id).toBe("cook");
    expect(run.api.said().join()).toMatch(/^(?!.*One).*Three.*Four/s);
  });

  test("gives each of many calls on one source its own reply", async () => {
    const run = await apiServer();
    run.api.otherwise = ({ messages }) => {
      const last = messages.at(-1).content.at(-1);
      return last.type === "text" ? [call("ls", { path: last.text })] : last.content[0].text;
    };
    const words = [...Array(8).keys()].map((number) => `word${number}`);
    const replies = await Promise.all(words.map((word) => run.say(word)));
    expect(replies.map(({ body }) => body.content.match(/word\d/)[0])).toEqual(words);
  });

  test("streams as server-sent events", async () => {
    const run = await apiServer();
    run.api.script([call("ls")], "There is one file here.");
    const { text, headers } = await run.http(
      "POST /chat",
      { source: "me", content: "Hi" },
      { accept: "text/event-stream" },
    );
    const events = eventsIn(text);
    expect(headers.get("content-type")).toContain("text/event-stream");
    expect([...new Set(events.map(({ type }) => type))].join()).toBe(
      "InboundEvent,ToolCallEvent,ToolResultEvent,DeltaEvent,OutboundEvent",
    );
    expect(
      events
        .filter(({ type }) => type === "DeltaEvent")
        .map(({ content }) => content)
        .join(""),
    ).toBe(events.at(-1).content);
  });

  const REFUSED = [
    [{ source: "me" }, 422, "content"],
    [{ source: "", content: "x" }, 422, "source"],
    [{ source: "me", content: " " }, 422, "content"],
    [{ source: "me", content: "x", agent_id: "nobody" }, 422, "agent_id"],
    [{ source: "me", content: "x", agnet_id: "cook" }, 422, "agnet_id"],
    [{ source: "me", content: "x".repeat(101) }, 413, "content is over the limit of 100 bytes"],
    [{ source: "me", content: "x".repeat(1001) }, 413, "The body is over the limit of 1,000 bytes"],
    ["{", 422, "not valid JSON"],
  ];

  test("refuses a wrong body, and says why", async () => {
    const run = await apiServer({
      config: { limits: { message_bytes: 100, request_bytes: 1000 } },
    });
    for (const [body, status, named] of REFUSED) {
      expect
        .soft(await run.http("POST /chat", body))
        .toMatchObject({ status, text: expect.stringContaining(named) });
    }
    expect(run.api.requests).toEqual([]);
  });

  test("says when a turn fails, when the queue is full, and when it is stopped", async () => {
    const run = await apiServer({ config: { limits: { waiting_messages: 1 } } });
    run.api.script({ status: 500, message: "Broken" }, heldReply());
    expect(await run.say("One")).toMatchObject({
      status: 502,
      body: { error: expect.stringContaining("Broken") },
    });
    const slow = run.say("Two");
    await eventually(() => run.api.requests.length).toBe(2);
    const more = [run.say("Three"), run.say("Four")];
    expect((await Promise.race(more)).status).toBe(429);
    const stopped = {
      content: expect.stringContaining("Stopped"),
      session_id: null,
      agent_id: null,
    };
    expect((await run.say("/stop")).body).toMatchObject(stopped);
    expect((await Promise.all([slow, ...more])).map(({ status }) => status).sort()).toEqual([
      409, 409, 429,
    ]);
  });

  test("returns when a WebSocket stops its turn", async () => {
    const run = await apiServer();
    run.api.script(heldReply());
    const slow = run.say("One");
    await eventually(() => run.api.requests.length).toBe(1);
    (await run.connect()).send({ source: "me", content: "/stop" });
    expect((await slow).status).toBe(409);
  });
});

test("GET /chat says which session a source is in, and whether a turn is under way", async () => {
  const { http, say, api } = await apiServer({ files: COOK });
  const standing = async () => (await http("GET /chat?source=me")).body;
  expect(await standing()).toEqual({ session_id: null, agent_id: "pickle", busy: false });
  const held = heldReply({ status: 400 });
  api.script(held);
  const failed = say("Hello", { agent_id: "cook" });
  await eventually(standing).toMatchObject({ agent_id: "cook", busy: true });
  held.release();
  const { session_id } = (await failed).body;
  await say("/stop");
  expect(await standing()).toEqual({ session_id, agent_id: "cook", busy: false });
  await say("/clear");
  expect((await standing()).session_id).toBeNull();
});

describe("the WebSocket", () => {
  test("echoes a message, streams its reply, and outlives any bad frame", async () => {
    const run = await apiServer();
    const client = await run.connect();
    const bad = [
      "{",
      "[]",
      "null",
      Buffer.from([0xff]),
      '{"source":"me"}',
      '{"source":"me","content":"x","agent_id":"no"}',
    ];
    for (const frame of bad) client.socket.send(frame);
    client.send({ source: "me", content: "Hello" });
    const reply = await client.next("OutboundEvent");
    expect(client.all("error")).toHaveLength(bad.length);
    expect(client.all("error")[4].message).toMatch(/^Validation error: content/);
    const common = {
      session_id: reply.session_id,
      agent_id: "pickle",
      timestamp: run.clock.now().getTime() / 1000,
    };
    expect(client.frames.slice(bad.length)).toMatchObject([
      {
        type: "InboundEvent",
        source: "platform-ws:me",
        content: "Hello",
        retry_count: 0,
        ...common,
      },
      { type: "DeltaEvent", content: "ok", ...common },
      { type: "OutboundEvent", source: "agent:pickle", content: "ok", error: null, ...common },
    ]);
  });

  test("shows a client its own conversations, unless it subscribes to all", async () => {
    const run = await withClients(await chats({ env: API_ENV }));
    const [own, all] = [await run.connect(), await run.connect()];
    all.send({ type: "subscribe", all: true });
    await all.next("subscribed");
    await run.ask("From a phone", { user: USER });
    await run.say("From a script");
    own.send({ source: "own", content: "Mine" });
    await all.next("OutboundEvent", 3);

    const seenBy = ({ frames }) => [
      ...new Set(frames.flatMap(({ conversation }) => conversation ?? [])),
    ];
    expect(seenBy(all)).toEqual(["platform-test:22:22", "platform-ws:me", "platform-ws:own"]);
    expect(seenBy(own)).toEqual(["platform-ws:own"]);
  });

  test("keeps a reply for a client that has gone, across a restart, even if another watches", async () => {
    const first = await apiServer();
    await first.connect("/ws?subscribe=all");
    const slow = heldReply("Here it is.");
    first.api.script(slow);
    const client = await first.connect();
    client.send({ source: "me", content: "Hello" });
    await client.next("InboundEvent");
    client.socket.close();
    await eventually(() => client.socket.readyState).toBe(client.socket.CLOSED);
    slow.release();
    await eventually(() => first.stderr).toContain("is kept until");
    await first.stop();

    const { workspace, api, clock } = first;
    const again = await (await apiServer({ workspace, api, clock })).connect("/ws?source=me");
    expect((await again.next("OutboundEvent")).content).toBe("Here it is.");
  });
});

test("health follows each channel and tells nobody why, and metrics count", async () => {
  const fake = testChannel();
  // With no such account, the channel cannot be opened.
  const run = await apiServer({ config: { channels: { test: { account: "wrong" } } } });
  const health = async () =>
    (await run.http("GET /health", undefined, { authorization: null })).body;
  await eventually(health).toEqual({ status: "degraded", channels: { test: "down", ws: "up" } });
  await editConfig(run.workspace, [[["channels", "test", "account"], fake.settings.account]]);
  await run.clock.eventually(health).toEqual({ status: "ok", channels: { test: "up", ws: "up" } });

  await run.say("Hello");
  const { text } = await run.http("GET /metrics");
  expect(text).toMatch(/TYPE brine_tokens_total counter.*TYPE brine_jobs_waiting gauge/s);
  expect(text).toMatch(
    /^brine_turns_total\{outcome="ok"\} 1$.*^brine_channel_up\{channel="test"\} 1$/ms,
  );
  expect((await run.http("GET /usage?days=2")).body.days.map(({ calls }) => calls)).toEqual([1, 0]);
});

test("a new limits.request_bytes applies without a restart", async () => {
  const run = await apiServer();
  await editConfig(run.workspace, [[["limits", "request_bytes"], 1000]]);
  await run.clock.eventually(() => run.stdout.match(/listening on/g).length).toBe(2);
  const { say } = await withClients({ stdout: run.stdout.trim().split("\n").at(-1) });
  expect((await say("x".repeat(1001))).status).toBe(413);
});

test("a port that is taken is named, and is used once it is free", async () => {
  const first = await apiServer();
  const port = new URL(first.url).port;
  const second = await server({ env: { ...API_ENV, BRINE_API_PORT: port } });
  await eventually(() => second.stderr).toContain(
    `127.0.0.1:${port}. Another program is using it.`,
  );
  await first.stop();
  await second.clock.eventually(() => second.stdout).toContain(first.url);
});

test.each([
  ["", "default_agent: cook\n"],
  ["# Mine\n", "# Mine\n\ndefault_agent: cook\n"],
  [
    "Default-Agent: a # why\r\nid: 007\r\nkey: ${KEY}\r\n",
    "Default-Agent: cook # why\nid: 007\nkey: ${KEY}\n",
  ],
])("a setting is written into %j, and the rest stays", async (before, after) => {
  const workspace = folder({ "config.user.yaml": before });
  await editConfig(workspace, [[["default_agent"], "cook"]]);
  expect(readFileSync(join(workspace, "config.user.yaml"), "utf8")).toBe(after);
});
