// Needs: import

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PgBoss } from "pg-boss";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { chats, heldReply } from "../../../../test/support/chats.ts";
import { doctor } from "../../../../test/support/doctor.ts";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { sessionFiles } from "../../../../test/support/sessions.ts";
import {
  entry,
  header,
  job,
  NOW,
  storageContract,
} from "../../../../test/support/storage-contract.ts";
import { sqliteStore } from "../../../base/store/index.ts";
import { NAME } from "../../../lib/name.ts";
import { database } from "../database.ts";
import { prepare } from "../schema.ts";
import { postgresSessions } from "../sessions.ts";
import { postgresStore } from "../store.ts";
import { turnsIn } from "../turns.ts";
import { hasPostgres, PASSWORD, sql, startCluster } from "./cluster.ts";

const configFor = (url, more) => ({
  "config.user.yaml": JSON.stringify({ ...more, storage: { url } }),
});

describe("with no database", () => {
  test("a role, a migration or a wrong address is refused, without showing the address", async () => {
    for (const args of [
      ["server", "--role", "worker"],
      ["storage", "migrate"],
    ]) {
      expect((await chat([], { args })).stderr).toContain("Set storage.url");
    }
    for (const url of [`mysql://a:${PASSWORD}@b/c`, `postgres://b/c?password=${PASSWORD}`]) {
      const { code, stderr } = await chat([], { workspace: folder(configFor(url)) });
      expect([code, stderr]).toEqual([1, expect.stringContaining("storage.url must")]);
      expect(stderr).not.toContain(PASSWORD);
    }
  });
});

describe.skipIf(!hasPostgres())("Postgres (needs initdb)", () => {
  let cluster;
  beforeAll(async () => {
    cluster = await startCluster();
  }, 60_000);
  afterAll(() => cluster.remove());

  async function open(url, clock = manualClock(), role = "worker") {
    const shared = database(url, role);
    onTestFinished(shared.close);
    await prepare(shared);
    const store = await postgresStore(shared, clock.now);
    onTestFinished(store.close);
    return { shared, store, sessions: postgresSessions(shared), close: shared.close };
  }

  /** Postgres ends its lease, and the process is not told: a partition, as Postgres sees one. */
  async function forsake({ shared }) {
    await (await shared.up()).query("SELECT pg_advisory_unlock_all()");
  }

  storageContract(async () => {
    const url = await cluster.database();
    return (clock) => open(url, clock);
  });

  test("a worker that was given up for dead can change neither its job nor its session", async () => {
    const url = await cluster.database();
    const [stale, next] = [await open(url), await open(url)];
    const [old, inbox] = [stale.store.queue("inbox"), next.store.queue("inbox")];
    for (const each of [job("1"), job("2"), job("3")]) await old.add(each);
    const taken = await old.take(NOW);
    const log = await stale.sessions.create({ header: header("s"), entries: [entry("1")] });
    expect(await inbox.take(NOW)).toBeUndefined();

    await forsake(stale);
    expect(await inbox.take(NOW)).toMatchObject({ id: "1", interrupted: true });
    await expect(log.append(entry("2"))).rejects.toThrow("given this process up for dead");
    await expect(log.append(entry("2"))).rejects.toThrow("given this process up for dead");
    await old.finish(taken);
    await old.save(taken, 0);
    expect(await old.take(NOW)).toBeUndefined();

    // One that was told to stop is not taken up again.
    await turnsIn(stale.shared).stop([taken]);
    await next.close();
    expect(await old.take(NOW)).toMatchObject({ id: "2", interrupted: false });
  });

  test("a cached session catches up, and an entry's number stops a chat that has missed one", async () => {
    const url = await cluster.database();
    const [worker, person] = [await open(url), await open(url, undefined, "none")];
    const first = await worker.sessions.create({ header: header("s"), entries: [entry("1")] });
    await expect(person.sessions.open("s")).rejects.toThrow("open in another process");
    await first.close();

    const log = await person.sessions.open("s");
    await forsake(person);
    (await person.shared.up()).drop(new Error("Cut"));
    await log.append(entry("2"));
    await forsake(person);
    (await person.shared.up()).drop(new Error("Cut"));
    const second = await worker.sessions.open("s");
    await second.append(entry("3"));
    await second.close();
    await expect(log.append(entry("4"))).rejects.toThrow("has gone on elsewhere");
    expect(second.entries.map(({ id }) => id)).toEqual(["1", "2", "3"]);
    expect((await person.sessions.read("s")).entries).toEqual(second.entries);
  });

  test("a listing is newest first, across its pages", async () => {
    const url = await cluster.database();
    const { sessions } = await open(url);
    await sql(
      url,
      `INSERT INTO brine.sessions (id, updated, header, summary)
       SELECT n, n / 3, '', json_build_object('id', n) FROM generate_series(1, 450) AS n`,
    );
    const ids = await Array.fromAsync(sessions.list(), ({ id }) => id);
    expect(ids).toEqual(Array.from({ length: 450 }, (_, index) => 450 - index));
  });

  test("version 1 opens, and a newer database is refused", async () => {
    const url = await cluster.database();
    await sql(url, readFileSync(join(FIXTURES, "postgres-v1.sql"), "utf8"));
    // pg-boss migrates its own tables, so the fixture has none of them.
    const boss = await new PgBoss({ connectionString: url, schema: "brine_boss" }).start();
    await boss.createQueue("inbox", { policy: "key_strict_fifo" });
    const [{ ticket, lane }] = await sql(url, "SELECT * FROM brine.jobs");
    await boss.send("inbox", {}, { id: ticket, singletonKey: lane });
    await boss.stop();

    const { store, sessions } = await open(url);
    const { data } = await store.queue("inbox").take(NOW);
    expect(data.message.content).toEqual([{ type: "text", text: "And garlic?" }]);
    expect(await store.queue("inbox").add(job("telegram:1"))).toBe("known");
    const { session } = await store.get("conversation:telegram:11");
    expect((await sessions.read("jars")).header.id).toBe(session);
    expect(await Array.fromAsync(sessions.list("dill"))).toMatchObject([
      { title: "How much dill?" },
    ]);

    await sql(url, "UPDATE brine.version SET version = 99");
    const run = await chat([], { workspace: folder(configFor(url)) });
    expect([run.code, run.stderr]).toEqual([1, expect.stringContaining(`a newer ${NAME}`)]);
  });

  test("chat, sessions and import use the database, and leave a server's work alone", async () => {
    const [url, api] = [await cluster.database(), await fakeApi()];
    const { store } = await open(url);
    await store.queue("inbox").add(job("1", "terminal"));
    const pi = [
      { type: "session", version: 3, id: "pi", timestamp: "2020-01-01T00:00:00Z", cwd: "/" },
      entry("1", "From Pi", { timestamp: "2020-01-01T00:00:01Z" }),
    ];
    const workspace = folder({
      ...configFor(url),
      "pi.jsonl": pi.map((each) => JSON.stringify(each)).join("\n"),
    });
    const brine = (args, lines = []) => chat(lines, { workspace, args, env: api.env });

    await brine([], [`Dill is at ${url}`]);
    expect((await brine(["import", "pi.jsonl"])).code).toBe(0);
    await brine(["-c"], ["Garlic"]);
    expect(api.said()).toEqual(["user: Dill is at [secret]", "assistant: ok", "user: Garlic"]);
    expect((await brine(["sessions"])).stdout).toMatch(/Dill.*\n.*From Pi/);
    expect(sessionFiles(workspace)).toEqual([]);
    expect(await store.queue("inbox").waiting()).toHaveLength(1);

    put(workspace, configFor(url.replace("test_", "none_")));
    const { code, stderr } = await brine([]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/cannot be used .*does not exist/)]);
    expect(stderr).not.toContain(PASSWORD);
  });

  test("migrate moves sessions, work, state and records, once, and not under a server", async () => {
    const url = await cluster.database();
    const before = await chats();
    const { workspace, api, fake } = before;
    await before.ask("One");
    api.script(heldReply());
    await before.tell("Two");
    await eventually(() => api.requests.length).toBe(2);
    const config = JSON.parse(readFileSync(join(workspace, "config.user.yaml"), "utf8"));
    put(workspace, configFor(url, config));
    const migrate = () => chat([], { workspace, args: ["storage", "migrate"] });
    expect((await migrate()).stderr).toContain("A server is already running");
    await before.stop();
    const old = await sqliteStore(join(workspace, ".state/server.db"), manualClock());
    const flags = { isShown: true, isOpen: false, isKept: true, files: "f" };
    const rows = [{ id: "a", position: 1, revision: 2, session: "s", ...flags, data: "Hello" }];
    await old.records().commit("me", { from: 0, head: { revision: 3 }, rows, pruneBelow: 0 });
    await old.close();

    const serve = () => chats({ fake, api, workspace, config: { storage: { url } } });
    const early = await serve();
    expect(early.stderr).toMatch(/1 job in .* will not be done.*storage migrate/);
    expect((await migrate()).stderr).toContain("A server is running on this database");
    await early.stop();
    const warnings = async () => (await doctor({ workspace, env: api.env })).of("warning").join();
    expect(await warnings()).toContain("1 job in SQLite");

    expect((await migrate()).stdout).toContain("Copied 1 session, 1 waiting job");
    const records = (await open(url, undefined, "none")).store.records();
    expect(await records.head("me")).toEqual({ revision: 3 });
    expect(await records.rows("me", { session: "s" })).toEqual(rows);
    const after = await serve();
    await eventually(() => fake.texts()).toHaveLength(2);
    expect(api.said().filter((line) => !line.includes("<sender"))).toEqual([
      "user: One",
      "assistant: ok",
      "user: Two",
    ]);
    await after.stop();
    expect(after.stderr + (await warnings())).not.toContain("will not be done");

    await sql(url, "DELETE FROM brine.seen; DELETE FROM brine.sessions");
    expect((await migrate()).stdout).toContain("Copied 0 sessions, 0 waiting jobs");
    expect(sessionFiles(workspace)).toHaveLength(1);
  });
});
