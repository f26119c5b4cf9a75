// Needs: api, approvals, telegram

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { doctor } from "../../../../test/support/doctor.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { isRunning, spawnBrine } from "../../../../test/support/process.ts";
import { inPieces } from "../../../../test/support/progress-contract.ts";
import { hasPostgres, PASSWORD, sql, startCluster } from "./cluster.ts";
import { fastClock, machines, spoken } from "./machines.ts";

function linesOf(workspace, name) {
  const file = join(workspace, "files", name);
  return existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
}

test("without storage.url, no library for Postgres is loaded", async () => {
  const run = spawnBrine({ args: ["server", "--practice"], env: { NODE_DEBUG: "module,esm" } });
  await eventually(() => run.stderr.includes("Serving")).toBe(true);
  const libraries = run.stderr.match(/node_modules\/(pg|pg-boss|rotating-file-stream)(?=\/)/g);
  expect(new Set(libraries)).toEqual(new Set(["node_modules/rotating-file-stream"]));
});

describe.skipIf(!hasPostgres())("several machines (needs initdb)", { timeout: 60_000 }, () => {
  let cluster;
  beforeAll(async () => {
    cluster = await startCluster();
  }, 60_000);
  afterAll(() => cluster.remove());

  test("a worker's progress shows through the gateway, and the one that a kill left is removed", async () => {
    const url = await cluster.database();
    const { api, fake, start, spawn, tell } = await machines(url);
    const [gateway] = await Promise.all([spawn("gateway"), start("worker", fastClock())]);
    const reply = inPieces(["So far ", "so good", "."]);
    const live = () => fake.live.map(({ text }) => text.split("\n").at(-1));
    api.script(reply);
    await tell("Go");
    await eventually(live).toHaveLength(1);
    const stored = () => sql(url, "SELECT FROM brine.state WHERE key = 'live-messages'");
    await eventually(stored).toHaveLength(1);
    const [left] = fake.live;
    gateway.child.kill("SIGKILL");
    await gateway.exit;
    await start("gateway", fastClock());
    await eventually(() => fake.live.map((each) => each === left)).toEqual([false]);
    reply.next();
    await eventually(live).toEqual(["So far so good"]);
    reply.next();
    reply.next();
    await eventually(() => [fake.texts(), live()]).toEqual([["So far so good."], []]);
  });

  test("/status is answered by the worker that runs the turn, though it is full", async () => {
    const storage = { turns_per_worker: 1 };
    const { api, fake, start, tell } = await machines(await cluster.database(), { storage });
    await Promise.all([start("gateway"), start("worker")]);
    const reply = heldReply("Done.");
    api.script(reply);
    await tell("Go");
    await eventually(() => api.requests).toHaveLength(1);

    const statuses = () => fake.texts().filter((text) => text.includes("Workspace"));
    for (const line of ["/status", "/clear", "/status"]) await tell(line);
    await eventually(statuses).toHaveLength(1);
    reply.release();
    await eventually(statuses).toHaveLength(2);
    expect(statuses()[0]).toMatch(/Turn +running for .*, 1 message/s);
    expect(statuses()[1]).toContain(", 0 messages");
  });

  test("a comment, its forwards and an edit get one reply, though the gateway is killed", async () => {
    const { api, fake, start, spawn, tell } = await machines(await cluster.database());
    const [gateway] = await Promise.all([spawn("gateway"), start("worker")]);
    const reply = heldReply("Too early.");
    api.script(reply, "Both are right.");
    await tell("Who is wrong?");
    await eventually(() => api.requests).toHaveLength(1);
    const forward_origin = { type: "hidden_user", date: 1, sender_user_name: "Ann" };
    fake.hear({ text: "Dill", forward_origin });
    await eventually(fake.unacknowledged).toBe(0);
    gateway.child.kill("SIGKILL");
    await gateway.exit;
    fake.hear({ text: "Salt", forward_origin });
    fake.edit(fake.heard[0], { text: "Who is right?" });
    await start("gateway");
    await eventually(fake.unacknowledged).toBe(0);
    reply.release();
    await eventually(() => fake.texts()).toEqual(["Both are right."]);
    expect(spoken(api, 1).join()).toMatch(/wrong.*Dill.*Salt.*<edited-message>.*Who is right/s);
    expect(api.requests).toHaveLength(2);
  });

  test("when a worker is killed mid-turn, the other goes on in order, and repeats no call", async () => {
    const { api, fake, workspace, env, start, spawn, tell } = await machines(
      await cluster.database(),
      { args: ["--yes"] },
    );
    await start("gateway");
    const doomed = await spawn("worker");
    const commands = [
      "echo first >> runs",
      `echo $PPID >> runs; while kill -0 $PPID; do sleep 0.1; done`,
    ];
    api.script(...commands.map((command) => [call("bash", { command })]), "Answer 1", "Answer 2");
    await tell("One");
    await eventually(() => linesOf(workspace, "runs")).toHaveLength(2);
    await eventually(() => fake.typing).toContain("11");
    await start("worker");
    // A command cannot steer, so it and all after it wait for turns of their own.
    await tell("/name Jars");
    await tell("Two");
    const { of } = await doctor({ workspace, env });
    expect(of("ok")).toContain("server: Running: a gateway and 2 workers");

    const runs = linesOf(workspace, "runs");
    expect(runs[1]).toBe(`${doomed.child.pid}`);
    doomed.child.kill("SIGKILL");
    await eventually(() => fake.texts()).toEqual([
      "Answer 1",
      expect.stringContaining("Jars"),
      "Answer 2",
    ]);
    expect(linesOf(workspace, "runs")).toEqual(runs);
    expect(api.results().map(({ text }) => text.includes("may have run"))).toEqual([false, true]);
    expect(spoken(api)).toEqual(["user: One", "assistant: Answer 1", "user: Two"]);

    const second = await chat([], { workspace, env, args: ["server", "--role", "gateway"] });
    expect(second.code).toBe(1);
    expect(second.stderr).toContain("is already running on this database");
  });

  test("events, steering, /stop, the gateway's commands and approvals cross processes", async () => {
    const scene = await machines(await cluster.database(), { storage: { turns_per_worker: 1 } });
    const { api, fake, workspace, spawn, tell, ask } = scene;
    const [gateway, worker] = await Promise.all(["gateway", "worker"].map(spawn));
    const client = await gateway.connect();
    const isBusy = async () => (await gateway.http("GET /chat?source=me")).body.busy;

    const [held, long] = [heldReply([call("ls")]), "Dill ".repeat(2000).trim()];
    api.script(held, long);
    client.send({ source: "me", content: "One" });
    await client.next("InboundEvent");
    expect(await isBusy()).toBe(true);
    client.send({ source: "me", content: "Steer", steer: true });
    await tell("Over the cap");
    const metrics = async () => (await gateway.http("GET /metrics")).text;
    await eventually(metrics).toContain('brine_jobs_waiting{queue="inbox"} 2');
    held.release();
    await client.next("OutboundEvent");
    const pieces = client.frames.slice(
      0,
      client.frames.findIndex(({ type }) => type === "OutboundEvent"),
    );
    expect(
      pieces.flatMap(({ type, content }) => (type === "DeltaEvent" ? content : [])).join(""),
    ).toBe(long);
    expect(spoken(api, 1)).toEqual(["user: One", "user: Steer"]);
    await eventually(() => fake.texts()).toEqual(["ok"]);
    expect(await metrics()).toContain('brine_turns_total{outcome="ok"} 2');
    expect(await isBusy()).toBe(false);

    api.script(heldReply());
    await tell("Wait");
    await eventually(() => api.requests.length).toBe(4);
    expect(await ask("/stop")).toBe("Stopped.");
    expect(await ask("/channels")).toMatch(/telegram +up/);
    const [pair] = /\/pair \w{10}/.exec(await ask("/pair"));
    fake.hear({ user: "33", text: pair });
    await eventually(() => fake.texts("33")).toEqual(["You are now the owner."]);

    api.script([call("bash", { command: "echo $PPID >> runs" })], "Done");
    await tell("Run it");
    await eventually(() => fake.texts().join()).toContain("Allow bash?");
    await tell("/approve chat");
    await eventually(() => fake.texts()).toContain("Done");
    expect(fake.texts().at(-2)).toContain("Approved, and allowed for this chat.");
    // The gateway stored the grant, and the worker finds it.
    api.script([call("bash", { command: "echo $PPID >> runs" })], "Done again");
    expect(await ask("Once more")).toBe("Done again");
    expect(linesOf(workspace, "runs")).toEqual(
      [gateway, worker].map(({ child }) => `${child.pid}`),
    );
    for (const { child, exit } of [worker, gateway]) {
      child.kill("SIGTERM");
      expect(await exit).toBe(0);
    }
  });

  test("while the database is down, turns stop and nothing is acknowledged; then all goes on", async () => {
    const { api, fake, workspace, start, tell } = await machines(await cluster.database(), {
      args: ["--yes"],
    });
    const server = await start();
    const command = "echo $$ >> runs; sleep 30";
    api.script([call("bash", { command })]);
    await tell("One");
    await eventually(() => linesOf(workspace, "runs")).toHaveLength(1);

    await cluster.stop("SIGQUIT");
    await eventually(() => isRunning(linesOf(workspace, "runs")[0])).toBe(false);
    fake.hear({ text: "/name Jars" });
    await eventually(() => server.stderr).toMatch(
      /telegram is down. The database .* cannot be used/,
    );
    const refused = await server.say("Lost");
    expect([refused.status, refused.body.detail]).toEqual([
      500,
      expect.stringContaining("Check that Postgres"),
    ]);
    expect((await server.http("GET /health")).body.channels.storage).toBe("down");
    expect([fake.unacknowledged(), fake.texts()]).toEqual([1, []]);

    await cluster.start();
    await eventually(() => fake.texts()).toEqual(["ok", expect.stringContaining("Jars")]);
    expect(api.results()[0].text).toContain("may have run");
    expect(server.stderr).toContain("The database is back.");
    expect(server.stderr).not.toContain(PASSWORD);
  });
});
