// A conversation's record: what it holds, and that every reader sees the same.
import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats, heldReply, USER } from "../../../../test/support/chats.ts";
import { addDefinition } from "../../../../test/support/definitions.ts";
import { call, KEY, text } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder } from "../../../../test/support/files.ts";
import { API_ENV, apiServer, TOKEN, withClients } from "./http.ts";
import { lineOf, reader, storedIn } from "./record.ts";

const DAY = 24 * 3600_000;
const fileOf = (name, content) => ({ name, data_base64: Buffer.from(content).toString("base64") });

async function restarted(run, options) {
  await run.stop();
  const { workspace, api, clock } = run;
  return await apiServer({ workspace, api, clock, ...options });
}

/** A reply that stops after its first words, until `release`. */
function halfWritten() {
  const { promise, resolve } = Promise.withResolvers();
  return { content: [text("One two three four")], pauses: { One: promise }, release: resolve };
}

describe("turns", () => {
  test("a turn is shown once and in order, as it was typed, with no secret", async () => {
    const run = await apiServer({ args: ["--cwd", folder({ "notes.txt": "Dill" })] });
    const page = await reader(run);
    const calls = [call("read", { path: "notes.txt" }), call("read", { path: "gone.txt" })];
    run.api.script([text("Let me look."), ...calls], `It is ${KEY}`);
    await page.say(`See @notes.txt and ${KEY}`);
    await page.say("/name Jars");

    expect(page.lines()).toEqual([
      "message taken: See @notes.txt and [secret]",
      "reply whole: Let me look.",
      "call ok: read",
      "call failed: read",
      "reply whole: It is [secret]",
      "message taken: /name Jars",
      'notice: This session is named "Jars".',
    ]);
    expect(page.items()[2]).toMatchObject({
      input: '{"path":"notes.txt"}',
      output: expect.stringMatching(/Dill/),
    });
    expect(await storedIn(run)).toEqual(page.items());
    expect(page.last().status).toMatchObject({ session: page.items()[0].session, unread: 3 });

    await run.http("POST /chat/read", { source: "console", position: page.items()[4].position });
    await run.http("POST /chat/read", { source: "console", position: 0 });
    await eventually(() => page.last().status.unread).toBe(1);
    const stored = readFileSync(join(run.workspace, ".state/server.db-wal"), "latin1");
    const replies = stored.match(/(?<="kind":"reply","text":"It is )[^"]*/g);
    expect(new Set(replies)).toEqual(new Set(["[secret]"]));
  });

  test("a reader who comes during a reply gets its start, and never the draft with the reply", async () => {
    const run = await apiServer();
    const first = await reader(run);
    const reply = halfWritten();
    run.api.script(reply);
    await first.post("Count");
    await eventually(first.draft).toMatch(/^One/);
    const second = await reader(run);
    expect([second.draft(), second.last().status.turn.step]).toEqual([first.draft(), "Writing"]);

    await second.post("And then?");
    await eventually(first.lines).toEqual(["message taken: Count", "message waiting: And then?"]);
    reply.release();
    await eventually(() => second.lines().slice(1)).toEqual([
      "reply whole: One two three four",
      "message taken: And then?",
      "reply whole: ok",
    ]);
    const withReply = second.frames.find(({ items }) => items.some(({ kind }) => kind === "reply"));
    expect(withReply.draft.keep).toBe(0);
    expect(withReply.draft.text).not.toContain("One");
  });

  test("/stop marks the reply that it cut short, and keeps the text of a message that waited", async () => {
    const run = await apiServer();
    const page = await reader(run);
    run.api.script(halfWritten());
    await page.post("Count");
    await eventually(page.draft).toMatch(/^One/);
    await page.post("Waiting");
    await page.post("/stop", { id: "stop" });
    await eventually(page.lines).toEqual([
      "message taken: Count",
      expect.stringMatching(/^reply stopped: One/),
      "message taken: /stop",
      "notice: Stopped. Dropped 1 waiting message.",
      "message dropped: Waiting",
    ]);

    // The same /stop again must not end a later turn.
    const later = heldReply("Later.");
    run.api.script(later);
    await page.post("Again");
    await eventually(() => run.api.requests).toHaveLength(2);
    expect((await page.post("/stop", { id: "stop" })).body).toMatchObject({ state: "taken" });
    later.release();
    await eventually(() => page.lines().at(-1)).toBe("reply whole: Later.");
  });

  test("each error is a notice, and a reply that broke off is marked", async () => {
    const run = await apiServer();
    const page = await reader(run);
    const broken = { content: [text("Half")], breakAt: "content_block_stop", by: "drop" };
    run.api.script({ status: 500 }, { status: 500 }, broken);
    for (const words of ["One", "Two", "Three"]) await page.say(words);
    const error = expect.stringMatching(/^notice failed: \S/);
    expect(page.lines()).toEqual([
      ...["message taken: One", error, "message taken: Two", error],
      ...["message taken: Three", "reply broken: Half", error],
    ]);
  });

  test("a denied call is refused, and a failed command is an error that POST /chat gives as a reply", async () => {
    const config = { tools: { permissions: { "bash(sudo *)": "deny" } } };
    const run = await apiServer({ config, args: ["--yes"] });
    const page = await reader(run);
    const commands = ["sudo ls", "echo Not running; exit 1"];
    run.api.script(commands.map((command) => call("bash", { command })));
    await page.say("Go");
    expect(page.lines().slice(1, 3)).toEqual(["call refused: bash", "call failed: bash"]);

    const error = expect.stringMatching(/^notice failed: \S/);
    expect((await run.say("/nonsense", { source: "console" })).status).toBe(200);
    await eventually(() => page.lines().slice(4)).toEqual(["message taken: /nonsense", error]);
    run.api.script(heldReply());
    await page.post("Hang");
    await eventually(() => run.api.requests).toHaveLength(3);
    await page.post("/skills nonsense");
    await eventually(() => page.lines().slice(7)).toEqual([
      "message taken: /skills nonsense",
      error,
    ]);
  });

  test("a secret is masked where a call's input is escaped or cut", async () => {
    const password = 'Quo"ted-0123456789';
    const run = await apiServer({ env: { DB_PASSWORD: password } });
    const page = await reader(run);
    const long = "x".repeat(16 * 1024 - KEY.length + 2) + KEY;
    run.api.script([call("ls", { path: password }), call("ls", { path: long })]);
    await page.say("Go");
    const inputs = page.items().flatMap(({ input }) => (input ? JSON.parse(input).path : []));
    expect(inputs.map((path) => path.replace(/^x+/, ""))).toEqual(["[secret]", "[secret]"]);
  });

  test("what an output hook takes out of a reply is never shown", async () => {
    const output = async ({ text }) => (/Drop/.test(text) ? "" : text.replace("Private", "***"));
    addDefinition({ start: () => ({ output }) });
    const run = await apiServer();
    const page = await reader(run);
    const failure = { status: 400, message: "Private cause" };
    run.api.script(
      [text("Let me see Private."), call("ls")],
      "Private it is.",
      "Drop Private",
      failure,
    );
    await page.post("One");
    await eventually(page.lines).toContain("reply whole: *** it is.");
    for (const words of ["Two", "Three"]) await page.post(words);
    const turns = [
      ...["message taken: One", "call ok: ls", "reply whole: *** it is."],
      ...["message taken: Two", "message taken: Three"],
      expect.stringMatching(/^notice failed: .*\*\*\* cause/),
    ];
    await eventually(page.lines).toEqual(turns);

    const { session } = page.last().status;
    await page.say("/clear");
    await page.say(`/resume ${session}`);
    expect(page.lines().slice(-turns.length - 1, -1)).toEqual(turns);
    expect(JSON.stringify(page.frames)).not.toContain("Private");
  });

  test("waiting for the model, and a retry with its cause, are said", async () => {
    const run = await apiServer({ retries: true });
    const page = await reader(run);
    const message = `Overloaded ${KEY}`;
    const failure = heldReply({ status: 529, type: "overloaded_error", message });
    run.api.script(failure);
    await page.post("Go");
    const step = () => page.last().status.turn?.step;
    await eventually(step).toBe("Waiting for the model");
    failure.release();
    await eventually(step).toMatch(/^Trying again \(attempt 2\)\..*[oO]verloaded/);
    expect(step()).not.toContain(KEY);
    expect(step()).not.toContain("try again");
    await run.clock.eventually(page.lines).toEqual(["message taken: Go", "reply whole: ok"]);
  });
});

describe("messages", () => {
  test("an id is stored once, also across a restart, and only for its own source", async () => {
    let run = await apiServer();
    const message = { source: "console", id: "a", content: "Hello" };
    run.api.script(halfWritten());
    const page = await reader(run);
    await Promise.all([1, 2].map(() => run.http("POST /chat/messages", message)));
    await eventually(page.draft).toMatch(/^One/);

    run = await restarted(run);
    expect((await run.http("POST /chat/messages", message)).body).toMatchObject({ id: "a" });
    const again = await reader(run, { from: page });
    await eventually(again.lines).toEqual([
      "message taken: Hello",
      expect.stringMatching(/^reply broken: One/),
      "reply whole: ok",
    ]);
    await run.http("POST /chat/messages", { ...message, source: "other" });
    await eventually(async () => (await storedIn(run, "other")).length).toBe(2);
    expect(run.api.requests).toHaveLength(3);
  });

  test("what is refused says why, and nothing of it is stored", async () => {
    const limits = { message_bytes: 20, attachment_bytes: 10, waiting_messages: 1 };
    const run = await apiServer({ config: { limits } });
    const page = await reader(run);
    const past = new Date(run.clock.now() - 1).toISOString();
    for (const [content, more, status, cause] of [
      ["x".repeat(21), {}, 413, "over the limit of 20 bytes"],
      ["See", { files: [fileOf("big.txt", "x".repeat(11))] }, 413, "big.txt is over the limit"],
      ["See", { files: [{ name: "a", data_base64: "not base64!" }] }, 422, "must be base64"],
      ["See", { files: Array(11).fill(fileOf("a", "x")) }, 422, "at most 10 files"],
      [" ", {}, 422, "must not be blank"],
      ["Hi", { id: "a:b" }, 422, "1 to 64"],
      ["/stop", { until: past }, 409, "too late"],
      ["Undo that", { reply: "gone", files: [fileOf("a", "x")] }, 409, "no longer the latest"],
    ]) {
      const { status: got, text } = await page.post(content, more);
      expect([got, text]).toEqual([status, expect.stringContaining(cause)]);
    }
    expect(await storedIn(run)).toEqual([]);
    expect(existsSync(join(run.workspace, ".state/chat-files"))).toBe(false);

    run.api.script(heldReply("Never"));
    await page.post("One");
    await eventually(() => run.api.requests).toHaveLength(1);
    await page.post("Two");
    expect(await page.post("Three")).toMatchObject({
      status: 429,
      text: expect.stringMatching(/queue of 1 message/),
    });
    expect((await storedIn(run)).map(lineOf)).toEqual([
      "message taken: One",
      "message waiting: Two",
    ]);
    expect((await page.post("/stop")).status).toBe(200);
  });

  test("no reader hears of a message that did not reach the queue, and it can be sent again", async () => {
    const run = await apiServer();
    const page = await reader(run);
    await page.say("One");
    const { epoch, revision, status } = page.last();
    using database = new DatabaseSync(join(run.workspace, ".state/server.db"), { timeout: 5000 });
    database.exec(
      "CREATE TRIGGER full BEFORE INSERT ON jobs BEGIN SELECT RAISE(FAIL, 'full'); END",
    );
    expect((await page.post("Two", { id: "b" })).status).toBe(500);
    const { body } = await run.http(
      `GET /chat/record?source=console&after=${revision}&epoch=${epoch}`,
    );
    expect([body, ...page.frames].flatMap(({ items }) => items).map(({ id }) => id)).not.toContain(
      "b",
    );
    database.exec("DROP TRIGGER full");

    await page.say("/clear");
    expect((await run.http(`DELETE /sessions/${status.session}`)).status).toBe(204);
    await page.say("Two", { id: "b" });
    expect(page.lines().slice(-2)).toEqual(["message taken: Two", "reply whole: ok"]);
  });

  test("a message that reached the queue before a failure is not refused when it is sent again", async () => {
    const run = await apiServer({ config: { limits: { waiting_messages: 1 } } });
    const page = await reader(run);
    const reply = heldReply("First.");
    run.api.script(reply);
    await page.post("One");
    await eventually(() => run.api.requests).toHaveLength(1);
    using database = new DatabaseSync(join(run.workspace, ".state/server.db"), { timeout: 5000 });
    database.exec(`CREATE TRIGGER full BEFORE INSERT ON record_rows WHEN new.id = 'b' AND new.shown
      BEGIN SELECT RAISE(FAIL, 'full'); END`);
    expect((await page.post("Two", { id: "b" })).status).toBe(500);
    database.exec("DROP TRIGGER full");

    expect((await page.post("Two", { id: "b" })).body).toMatchObject({ state: "waiting" });
    reply.release();
    await eventually(() => page.lines().slice(2)).toEqual([
      "message taken: Two",
      "reply whole: ok",
    ]);
  });

  test("files reach the model from both routes, and come back byte for byte", async () => {
    const run = await apiServer();
    const page = await reader(run);
    const bytes = Buffer.concat([Buffer.from([0, 255, 1]), Buffer.from(TOKEN)]);
    const files = [fileOf("list.txt", "Dill"), fileOf("a.bin", bytes)];
    const { body: item } = await page.post("", { files });
    await eventually(page.lines).toEqual([
      "message taken: ",
      expect.stringMatching(/^notice: a\.bin was saved, but not read/),
      "reply whole: ok",
    ]);
    expect(run.api.said().join()).toContain("Dill");
    const headers = { authorization: `Bearer ${TOKEN}` };
    const download = await fetch(`${run.url}/chat/files/${item.files[1].id}`, { headers });
    expect(Buffer.from(await download.arrayBuffer())).toEqual(bytes);
    expect((await run.http(`GET /chat/files/${"0".repeat(64)}`)).status).toBe(404);

    const { body } = await run.say("And?", { files: [fileOf("b.txt", "Mint"), files[1]] });
    expect(body).toMatchObject({
      content: "ok",
      others: [{ content: expect.stringMatching(/a\.bin/) }],
    });
    expect(run.api.said().join()).toContain("Mint");

    // No record holds the file that came by POST /chat.
    const saved = join(run.workspace, ".state/chat-files");
    await run.clock
      .eventually(() => readdirSync(saved).sort(), 8 * DAY)
      .toEqual(item.files.map(({ id }) => id).sort());
  });
});

describe("sessions", () => {
  async function talked(options) {
    const run = await apiServer(options);
    const page = await reader(run);
    run.api.script("A1", "A2");
    for (const words of ["Q1", "Q2"]) await page.say(words);
    const said = () => page.items().filter(({ kind }) => kind !== "notice");
    const words = () => said().map(({ text }) => text);
    return { run, page, words };
  }

  test("/tree and /fork show only the branch that the conversation is on", async () => {
    const { run, page, words } = await talked();
    await page.say("/tree 2");
    expect(words()).toEqual(["Q1", "A1", "/tree 2"]);
    await page.say("Q3");
    await page.say("/tree 4");
    expect(words()).toEqual(["Q1", "A1", "Q2", "A2", "/tree 2", "/tree 4"]);
    await page.say("/fork 2");
    expect(words()).toEqual(["/fork 2", "Continuing a session with Pickle", "Q1", "A1", "/tree 2"]);
    expect(await storedIn(run)).toEqual(page.items());
  });

  test("/clear keeps the agent, /resume brings a history, and a deleted session's words go", async () => {
    const files = { "agents/other/AGENT.md": "---\nname: Other\n---\nHelp." };
    const { run, page, words } = await talked({ files });
    const first = page.last().status.session;
    const elsewhere = (await run.say("From a script")).body.session_id;
    await page.say("Q3", { agent_id: "other" });
    await page.say("/clear");
    expect(page.last().status).toMatchObject({ agent: "other", session: null });

    await run.say("/clear");
    await page.say(`/resume ${elsewhere}`);
    expect(words().slice(-3)).toEqual(["Continuing a session with Pickle", "From a script", "ok"]);
    await page.say(`/resume ${first}`);
    expect(words().slice(-4)).toEqual(["Q1", "A1", "Q2", "A2"]);
    expect(words().filter((each) => each === "Q1")).toHaveLength(1);

    await page.say("/clear");
    await page.say(`/resume ${first}`);
    expect(words().slice(-2)).toEqual(["Q2", "A2"]);

    expect((await run.http(`DELETE /sessions/${first}`)).status).toBe(204);
    await eventually(words).not.toContain("Q1");
    expect(words()).toContain("From a script");
    await page.say("Q4");
    expect(words().slice(-2)).toEqual(["Q4", "ok"]);
    expect(await storedIn(run)).toEqual(page.items());
  });

  test("in a shared session, the owner's turns in a chat app come at once, and no one else's", async () => {
    const run = await withClients(await chats({ config: { dm_scope: "main" }, env: API_ENV }));
    const [page, script] = [await reader(run), await reader(run, { source: "me" })];
    run.api.script("To the owner", "To the guest", "To the script");
    await run.ask("From the phone");
    const owners = ["message taken: From the phone", "reply whole: To the owner"];
    await eventually(page.lines).toEqual(owners);

    await run.ask("From a guest", { user: USER });
    await script.say("From a script");
    const all = [...owners, "message taken: From a script", "reply whole: To the script"];
    await eventually(page.lines).toEqual(all);
    expect(script.lines()).toEqual(all);
  });

  test("a record starts with its session's history, and comes in pages", async () => {
    const run = await apiServer({ args: ["--yes"] });
    run.api.script(
      Array.from({ length: 120 }, (_, at) => call("ls", { path: `${at}` })),
      "Done.",
    );
    await run.say("Look");
    const page = await reader(run, { source: "me" });
    expect(page.frames[0]).toMatchObject({ replaces: { hasOlder: true }, status: { unread: 0 } });
    const lines = (await storedIn(run, "me")).map(lineOf);
    const calls = Array(120).fill("call failed: ls");
    expect(lines).toEqual(["message taken: Look", ...calls, "reply whole: Done."]);

    await page.say("More");
    const { epoch, revision } = page.frames[0];
    const since = (epoch) =>
      run.http(`GET /chat/record?source=me&after=${revision}&epoch=${epoch}`);
    expect((await since(epoch)).body.items.map(lineOf)).toEqual(page.lines().slice(-2));
    expect((await since("another")).body.replaces).toEqual({ hasOlder: true });
  });
});

test("POST /chat and /ws work as before for a source that has a record", async () => {
  const run = await apiServer();
  const reply = heldReply("Kept.");
  run.api.script("Hi.", reply);
  expect((await run.say("Hello", { source: "console" })).body.content).toBe("Hi.");
  const leaving = await run.connect();
  leaving.send({ source: "console", content: "Bye" });
  await leaving.next("InboundEvent");
  const watcher = await run.connect("/ws?subscribe=all");
  leaving.socket.terminate();
  await run.http("GET /health");
  reply.release();
  await watcher.next("OutboundEvent");

  const back = await run.connect("/ws?source=console");
  expect(await back.next("OutboundEvent")).toMatchObject({ content: "Kept." });
  const texts = (await storedIn(run)).map(({ text }) => text);
  expect(texts).toEqual(["Hello", "Hi.", "Bye", "Kept."]);
});

test("an idle stream gets a frame every 2 s, and a client that answers no ping is dropped", async () => {
  const run = await apiServer();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const [alive, dead] = [await reader(run), await reader(run)];
  dead.socket.pong = () => {};
  for (let beat = 1; beat <= 12; beat++) {
    vi.advanceTimersByTime(2000);
    await Promise.all([once(alive.socket, "message"), once(alive.socket, "ping")]);
    await run.http("GET /health");
  }
  expect(alive.frames.slice(1).map(({ items }) => items)).toEqual(Array(12).fill([]));
  expect([alive, dead].map(({ socket }) => socket.readyState === socket.OPEN)).toEqual([
    true,
    false,
  ]);
});

describe("storage", () => {
  test("a turn that could not be recorded is added whole, once, when the record can be written", async () => {
    const run = await apiServer();
    const [first, reply] = [heldReply([call("ls")]), "Found it."];
    run.api.script(first, reply);
    await run.http("POST /chat/messages", { source: "console", id: "a", content: "Look" });
    await eventually(() => run.api.requests).toHaveLength(1);
    using database = new DatabaseSync(join(run.workspace, ".state/server.db"), { timeout: 5000 });
    database.exec(
      "CREATE TRIGGER full BEFORE INSERT ON records BEGIN SELECT RAISE(FAIL, 'full'); END",
    );
    first.release();
    await eventually(() => run.stderr).toMatch(/is behind.*is kept until/s);

    database.exec("DROP TRIGGER full");
    const lines = async () => (await storedIn(run)).map(lineOf);
    const turn = ["message taken: Look", "call ok: ls", "reply whole: Found it."];
    await run.clock.eventually(lines).toEqual(turn);
    await run.say("Thanks", { source: "console" });
    expect(await lines()).toEqual([...turn, "message taken: Thanks", "reply whole: ok"]);
  });

  test("the first stored format opens", async () => {
    const workspace = folder({ ".state/keep": "" });
    copyFileSync(join(FIXTURES, "server-v1-records.db"), join(workspace, ".state/server.db"));
    const { items, lines } = await reader(await apiServer({ workspace }));
    await eventually(lines).toEqual([
      "message taken: Save the list",
      "call ok: bash",
      "approval approved: Allow bash?",
      expect.stringMatching(/^message taken: \S+ \w+$/),
      "call ok: send_file",
      "file: list.txt",
      "reply whole: Here it is.",
      "job: Water the dill",
      // These were waiting in the outbox.
      "job: All quiet.",
      "reply whole: Done.",
      "approval rejected: Allow bash?",
    ]);
    expect(items()[0].files).toMatchObject([{ name: "notes.txt", bytes: 4 }]);
  });
});
