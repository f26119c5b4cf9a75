import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { messageOf } from "../src/core/inbox.ts";
import { textOf, userMessage } from "../src/core/messages.ts";
import { mayUse, TERMINAL } from "../src/core/sender.ts";
import { work } from "../src/core/work.ts";
import { answer } from "../src/server/answer.ts";
import { roles } from "../src/server/roles.ts";
import { sqliteStore } from "../src/server/store.ts";
import { startAgent } from "../test/support/agent.ts";
import { call } from "../test/support/fake-api.ts";
import { fakeTelegram } from "../test/support/fake-telegram.ts";
import { folder, put } from "../test/support/files.ts";
import { serve, serverFiles } from "../test/support/server.ts";

/** The job "a1" is in the lane "a". */
const job = (id) => ({ id, lane: id[0], data: { text: `It's ${id}` } });
const eventually = (read, what) => expect.poll(read, { interval: 5, timeout: 5000, message: what });
const untilAborted = async (signal) => void (signal.aborted || (await once(signal, "abort")));

async function queueOf(...ids) {
  const queue = sqliteStore().queue("inbox");
  for (const id of ids) await queue.add(job(id));
  return queue;
}
const take = (queue) => queue.take(AbortSignal.timeout(3000));
const takeId = async (queue) => (await take(queue))?.id;
async function expectNoJob(queue) {
  const taken = await queue.take(AbortSignal.timeout(10));
  expect(taken?.id, "the job taken, when none should be ready").toBeUndefined();
}

/** The whole server, on a fake Telegram. 11 is the owner, 22 a plain user, and 33 a stranger. */
async function prepareServer(script) {
  const telegram = await fakeTelegram();
  const files = serverFiles({ telegram: telegram.settings });
  const agent = await startAgent({ files, script });
  const { inbox, store } = agent.app;
  const outbox = store.queue("outbox");
  store.queue = () => outbox;
  for (const queue of [inbox, outbox]) {
    // A job that fails is tried again at once, and not in five seconds.
    const save = queue.save.bind(queue);
    queue.save = (job, due) => save(job, due && 1);
  }
  return { ...agent, telegram, inbox, outbox, start: () => serve(agent.app) };
}

describe("A queue on disk", () => {
  test("jobs come out whole, oldest first, and once each", async () => {
    const queue = await queueOf("b1", "a1");
    expect(await take(queue)).toEqual(job("b1"));
    expect(await take(queue)).toEqual(job("a1"));
    await expectNoJob(queue);
  });

  test("take waits for a job to be added", async () => {
    const queue = await queueOf();
    const taken = takeId(queue);
    await setImmediate();
    await queue.add(job("a1"));
    expect(await taken).toBe("a1");
  });

  test("an id is known while its job waits, and after it is finished", async () => {
    const queue = await queueOf();
    expect(await queue.add(job("a1")), "the first add").toBe("stored");
    expect(await queue.add(job("a1")), "the second add").toBe("known");
    await queue.finish(await take(queue));
    expect(await queue.add(job("a1")), "an add after finish").toBe("known");
    await expectNoJob(queue);
  });

  test("two queues in one store do not share jobs", async () => {
    const store = sqliteStore();
    await store.queue("inbox").add(job("a1"));
    await store.queue("outbox").add(job("a2"));
    expect(await takeId(store.queue("outbox")), "the outbox's job").toBe("a2");
  });

  test("after a restart, a job that was taken comes again, and a finished one does not", async () => {
    const file = join(folder(), "jobs.db");
    const before = sqliteStore(file);
    const queue = before.queue("inbox");
    for (const id of ["a1", "b1"]) await queue.add(job(id));
    await queue.finish(await take(queue));
    await take(queue);

    // A copy of the file is what a killed server would leave.
    copyFileSync(file, `${file}.copy`);
    const after = sqliteStore(`${file}.copy`);
    onTestFinished(() => Promise.all([before.close(), after.close()]));
    expect(await take(after.queue("inbox"))).toEqual(job("b1"));
  });
});

describe("Lanes", () => {
  test("a job waits until the one before it in its lane is finished, and other lanes do not", async () => {
    const queue = await queueOf("a1", "a2", "b1");
    expect([await takeId(queue), await takeId(queue)]).toEqual(["a1", "b1"]);
    await expectNoJob(queue);
    await queue.finish(job("a1"));
    expect(await takeId(queue), "the job after a1 is finished").toBe("a2");
  });

  test("a job that is put back holds up its lane until it is due, and then comes first", async () => {
    const queue = await queueOf("a1", "a2", "b1");
    await queue.save(await take(queue), Date.now() + 60_000);
    expect(await takeId(queue), "the job while a1 is not due").toBe("b1");
    await expectNoJob(queue);
    onTestFinished(() => vi.useRealTimers());
    vi.setSystemTime(Date.now() + 61_000);
    expect(await takeId(queue), "the job a minute later").toBe("a1");
  });

  test("save stores new data, and with no time it leaves the job taken", async () => {
    const queue = await queueOf("a1");
    const changed = { ...(await take(queue)), data: { tries: 1 } };
    await queue.save(changed);
    await expectNoJob(queue);
    await queue.save(changed, Date.now() - 1);
    expect(await take(queue)).toEqual(changed);
  });
});

describe("The worker", () => {
  /** A worker on jobs a to d, each of which runs until the test ends it. */
  function startWorker(most) {
    const waiting = ["a", "b", "c", "d"].map(job);
    const control = new AbortController();
    onTestFinished(() => control.abort());
    const ends = {};
    const worker = { ends, waiting, failures: [], stop: () => control.abort(), returned: false };
    const queue = {
      take: async (signal) => (!signal.aborted && waiting.shift()) || untilAborted(signal),
    };
    function handle({ id }) {
      ends[id] = Promise.withResolvers();
      return ends[id].promise;
    }
    const failed = async ({ id }, error) => worker.failures.push(`${id}: ${error.message}`);
    work(queue, handle, { signal: control.signal, most, failed }).then(() => {
      worker.returned = true;
    });
    worker.expectStarted = async (ids) => {
      const started = () => Object.keys(ends).join(" ");
      await expect.poll(started, { interval: 5, message: "the jobs started" }).toContain(ids);
      await sleep(5);
      expect(started(), "the jobs started").toBe(ids);
    };
    return worker;
  }

  test("a job starts without waiting for those before it", async () => {
    await startWorker().expectStarted("a b c d");
  });

  test("at the limit, the next job is taken when any one ends", async () => {
    const { ends, waiting, expectStarted } = startWorker(2);
    await expectStarted("a b");
    expect(waiting.length, "jobs left in the queue").toBe(2);
    ends.b.resolve();
    await expectStarted("a b c");
  });

  test("a job that throws goes to `failed`, and frees its place", async () => {
    const { ends, failures, expectStarted } = startWorker(1);
    await expectStarted("a");
    ends.a.reject(new Error("No network."));
    await expectStarted("a b");
    expect(failures).toEqual(["a: No network."]);
  });

  test("once stopped, it starts nothing, and returns when the jobs under way are done", async () => {
    const worker = startWorker(2);
    await worker.expectStarted("a b");
    worker.stop();
    worker.ends.a.resolve();
    await worker.expectStarted("a b");
    expect(worker.returned, "whether it returned while b was running").toBe(false);
    worker.ends.b.resolve();
    await eventually(() => worker.returned, "whether it returned in the end").toBe(true);
  });
});

describe("Who is admitted", () => {
  function rolesWith(ids, terminalRole) {
    const workspace = folder({ "owner.md": "Identifiers:\n- telegram:11\n" });
    const config = { channels: { telegram: { allowed_user_ids: ids } } };
    const roleOf = roles({ workspace, config }, terminalRole);
    return { workspace, of: (platform, user) => roleOf({ platform, user }) ?? "stranger" };
  }

  /** A server that only receives: nothing is taken from its inbox. */
  async function receiveAll(hear, add = async () => {}) {
    const server = await prepareServer();
    const jobs = [];
    server.inbox.take = untilAborted;
    server.inbox.add = async (job) => {
      await add(job);
      jobs.push(job);
      return "stored";
    };
    hear(server.telegram.hear);
    server.start();
    await eventually(server.telegram.unacknowledged, "messages not acknowledged").toBe(0);
    return jobs;
  }

  test("a role depends on both the platform and the id", () => {
    const { of } = rolesWith(["11", "22"]);
    const onTelegram = ["11", "22", "33", "1"].map((id) => of("telegram", id));
    expect(onTelegram, "11, 22, 33 and 1").toEqual(["owner", "user", "stranger", "stranger"]);
    expect(of("discord", "11"), "11 on Discord").toBe("stranger");
    expect(of("discord", "22"), "22 on Discord").toBe("stranger");
  });

  test('"*" admits anyone as a user, and the terminal has the role that it was given', () => {
    expect(rolesWith(["*"]).of("telegram", "33")).toBe("user");
    expect(rolesWith([]).of("cli", "cli-user")).toBe("owner");
    expect(rolesWith([], "user").of("cli", "cli-user")).toBe("user");
  });

  test("an edit to owner.md counts at once", () => {
    const { workspace, of } = rolesWith([]);
    expect(of("telegram", "11"), "before the edit").toBe("owner");
    put(workspace, { "owner.md": "" });
    expect(of("telegram", "11"), "after it").toBe("stranger");
  });

  test("a tool is closed to plain users unless it says otherwise", () => {
    const who = (tool) => ["user", "admin", "owner"].filter((role) => mayUse({ role }, tool));
    expect(who({}), "who may use a tool with no role").toEqual(["admin", "owner"]);
    expect(who({ role: "user" })).toEqual(["user", "admin", "owner"]);
    expect(who({ role: "owner" })).toEqual(["owner"]);
  });

  test("a message is stored before the channel goes on to the next", async () => {
    const steps = [];
    async function slowly({ data }) {
      steps.push(`storing ${textOf(data.message)}`);
      await setImmediate();
      steps.push("stored");
    }
    await receiveAll((hear) => ["One", "Two"].map((text) => hear(text)), slowly);
    expect(steps).toEqual(["storing One", "stored", "storing Two", "stored"]);
  });

  test("strangers and groups are ignored, and any other message becomes a job", async () => {
    const jobs = await receiveAll((hear) => {
      hear("Hello", { user: 22, chat: { id: 7, type: "private" } });
      hear("From a stranger", { user: 33 });
      hear("In a group", { chat: { id: -5, type: "group" } });
      hear(" ");
    });
    expect(jobs.map(({ lane }) => lane)).toEqual(["telegram:7", "telegram:11"]);
    const from = { platform: "telegram", chat: "7", user: "22", conversation: "telegram:7" };
    const data = { from, message: userMessage("Hello") };
    expect(jobs[0]).toMatchObject({ id: "telegram:900:7:1", data });
    expect(textOf(jobs[1].data.message), "the text for a blank message").toMatch(/\S/);
  });

  test("a message that cannot be stored is not acknowledged", async () => {
    const { inbox, telegram, printed, start } = await prepareServer();
    inbox.add = () => Promise.reject(new Error("The disk is full."));
    telegram.hear("Hello");
    start();
    const stopped = "telegram: The disk is full.";
    await eventually(() => printed.join(), "the error that stops the channel").toContain(stopped);
    expect(telegram.unacknowledged(), "messages not acknowledged").toBe(1);
  });
});

describe("Go on after a crash", () => {
  const incoming = (id) => ({ id, data: { from: TERMINAL, message: userMessage("Book it.") } });
  const begun = { ...messageOf(incoming("1")), sender: TERMINAL };
  const reply = (stopReason, ...content) => ({ role: "assistant", stopReason, content });
  const ended = reply("end_turn", { type: "text", text: "Booked before." });

  /** Answers a job in a session that an earlier try left with these messages. */
  async function answerAfter(messages, id = "1") {
    const { app, api, session } = await startAgent({ script: ["Booked."] });
    for (const message of messages) await session.append(message);
    await app.store.set("session:owner:terminal", session.id);
    const { text } = await answer(app, incoming(id), "owner");
    const stored = app.sessions.open(session.id).messages;
    const typed = stored.filter((each) => textOf(each) === "Book it.");
    return { text, calls: api.requests.length, copies: typed.length, typed };
  }

  test("a new job gets a turn, even if it has the words of the last", async () => {
    const outcome = await answerAfter([begun, ended], "2");
    expect(outcome.typed[1], "the stored message").toMatchObject({ job: "2", sender: TERMINAL });
    expect(outcome).toMatchObject({ text: "Booked.", calls: 1 });
  });

  test("a turn that had ended gives the same reply, with no model call", async () => {
    const outcome = await answerAfter([begun, ended]);
    expect(outcome).toMatchObject({ text: "Booked before.", calls: 0, copies: 1 });
  });

  test.each([
    ["before the first reply", [begun]],
    ["in a tool call", [begun, reply("tool_use", call("read", { path: "a" }))]],
  ])("a turn that stopped %s goes on, with one copy of the message", async (_, messages) => {
    expect(await answerAfter(messages)).toMatchObject({ text: "Booked.", calls: 1, copies: 1 });
  });
});

describe("One reply, never lost", () => {
  /** Has `before` run ahead of each call of a queue's method. */
  function precede(queue, method, before) {
    const original = queue[method].bind(queue);
    queue[method] = async (job) => {
      await before(job);
      return await original(job);
    };
  }

  test("a second try at a job sends no second reply", async () => {
    const { inbox, telegram, start } = await prepareServer(["First.", "Second."]);
    precede(inbox, "finish", vi.fn().mockRejectedValueOnce(new Error("Killed.")));
    telegram.hear("One");
    telegram.hear("Two");
    start();
    await eventually(telegram.texts, "what is sent").toContain("Second.");
    expect(telegram.texts(), "what is sent").toEqual(["First.", "Second."]);
  });

  test("a job is finished only after its reply is stored, and a reply only after it is sent", async () => {
    const { inbox, outbox, telegram, start } = await prepareServer(["Hello."]);
    const steps = [];
    precede(outbox, "add", async () => steps.push(await setImmediate("store the reply")));
    precede(inbox, "finish", () => steps.push("finish the job"));
    precede(outbox, "finish", () => steps.push(`finish the reply, ${telegram.sent.length} sent`));
    telegram.hear("Hi");
    start();
    await eventually(() => steps, "the steps").toHaveLength(3);
    expect(steps).toEqual(["store the reply", "finish the job", "finish the reply, 1 sent"]);
  });

  test("a long reply reaches its chat in parts and in order, though the first send fails", async () => {
    const parts = ["a".repeat(4000), "b".repeat(4000), "c".repeat(200)];
    const { outbox, telegram, start } = await prepareServer([parts.join(" ")]);
    telegram.failing = "7";
    const save = outbox.save;
    outbox.save = (job) => {
      telegram.failing = undefined;
      return save(job, 1);
    };
    const lanes = new Set();
    precede(outbox, "add", ({ lane }) => lanes.add(lane));
    telegram.hear("Hi", { chat: { id: 7, type: "private" } });
    start();
    const sent = () => telegram.sent.map(({ chat_id, text }) => `${text[0]} to ${chat_id}`);
    await eventually(sent, "the parts sent").toEqual(["a to 7", "b to 7", "c to 7"]);
    expect(lanes.size, "lanes for one reply").toBe(1);
  });

  test("a chat that cannot be reached holds up no other", async () => {
    const { outbox, telegram, start } = await prepareServer();
    telegram.failing = "22";
    outbox.save = async () => void telegram.hear("Hi");
    telegram.hear("Hi", { user: 22 });
    start();
    await eventually(() => telegram.sent, "what is sent").toMatchObject([{ chat_id: "11" }]);
  });

  test("a turn has its sender's role, so a plain user gets no files and no shell", async () => {
    const { api, telegram, start } = await prepareServer();
    telegram.hear("Hi", { user: 22 });
    start();
    await eventually(telegram.texts, "what is sent").toHaveLength(1);
    const names = api.requests[0].tools.map(({ name }) => name);
    expect(names, "the tools on offer").toEqual(["load_skill"]);
  });

  test("a job whose sender has lost their role is finished, with no model call", async () => {
    const { api, inbox, start } = await prepareServer();
    const from = { platform: "telegram", chat: "33", user: "33", conversation: "telegram:33" };
    await inbox.add({ id: "1", lane: "telegram:33", data: { from, message: userMessage("Hi") } });
    const finished = [];
    precede(inbox, "finish", ({ id }) => finished.push(id));
    start();
    await eventually(() => finished, "the finished jobs").toEqual(["1"]);
    expect(api.requests.length, "model calls").toBe(0);
  });
});
