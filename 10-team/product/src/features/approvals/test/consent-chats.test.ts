// Consent from a chat app: what it costs, how far each answer reaches, and how a request ends.
// Needs: api, crons, discord, postgres, telegram, wechat, wecom

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { standInApp } from "../../../../test/support/app.ts";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { serveOn } from "../../../../test/support/channel-contract.ts";
import { OWNER, USER } from "../../../../test/support/chats.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { loadedBy } from "../../../../test/support/loaded-by.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { sqliteStore } from "../../../base/store/index.ts";
import { withoutImages } from "../../../lib/markdown-images.ts";
import { apiServer } from "../../api/test/http.ts";
import { cron, DAY, HOUR } from "../../crons/test/jobs.ts";
import { fakeDiscord } from "../../discord/test/fake-discord.ts";
import { fakeTelegram } from "../../telegram/test/fake-telegram.ts";
import { fakeWechat } from "../../wechat/test/fake-wechat.ts";
import { fakeWecom } from "../../wecom/test/fake-wecom.ts";
import { openCollection } from "../collection/index.ts";
import approvals from "../index.ts";
import { scene } from "./approvals-helpers.ts";
import { mdbaseIssues } from "./inbox.ts";

const bash = (command) => [call("bash", { command })];
const withButtons = ({ sent }) => sent.filter(({ buttons }) => buttons);

test.each([
  ["Approve", 10, 11],
  ["Always allow", 3, 4],
  ["Allow bash in this chat", 1, 2],
])(
  "ten harmless commands, answered with %j, cost %i taps and %i messages",
  async (label, ...cost) => {
    const run = await scene();
    const commands = "ls,pwd,ls -l,echo a,echo b,ls -a,pwd -P,echo c,ls .,echo d".split(",");
    const before = run.fake.sent.length;
    run.api.script(...commands.map(bash), "All done.");
    await run.tell("Look around");
    const isDone = () => run.fake.texts().includes("All done.");
    const pressed = new Set();
    const next = () => withButtons(run.fake).find((each) => !pressed.has(each));
    while (true) {
      await eventually(() => isDone() || next()).toBeTruthy();
      if (isDone()) break;
      pressed.add(next());
      run.fake.press(label);
    }
    expect([pressed.size, run.fake.sent.length - before]).toEqual(cost);
    expect(JSON.stringify(run.api.requests.at(-1).messages).match(/Exit code 0/g)).toHaveLength(10);
    expect(withButtons(run.fake)).toEqual([]);
  },
);

describe.each([
  ["Telegram", fakeTelegram, true],
  ["Discord", fakeDiscord, true],
  ["WeChat", fakeWechat, false],
  ["WeCom", fakeWecom, false],
])("on %s", (_, makeFake, canEdit) => {
  async function start() {
    const fake = await makeFake();
    const run = await serveOn(fake);
    const say = (text) => fake.hear({ user: fake.users[0], text });
    const texts = () => fake.sent.map(({ text }) => text);
    return Object.assign(run, { fake, say, texts, said: () => run.clock.eventually(texts, 200) });
  }

  test("a request is one message, and typed words give all four answers", async () => {
    const { fake, api, say, said, texts, clock } = await start();
    const answers = ["/reject", "/approve", "/approve always", "/approve chat"];
    api.script(...["echo a", "echo b", "echo c", "echo d", "pwd", "ls"].map(bash), "Done.");
    say("Go");
    for (const [index, answer] of answers.entries()) {
      const requests = () => texts().filter((text) => text.includes("Allow bash?"));
      await clock.eventually(requests, 200).toHaveLength(index + 1);
      expect(requests().at(-1)).toMatch(/saves: bash\(\w+ \*\).*\/approve \w+ always/s);
      say(answer);
    }
    await said().toContain("Done.");
    const outcomes = texts().map(
      (text) =>
        text
          .split("\n")
          .at(-1)
          .split(/ \/| \w{6} \(/)[0],
    );
    const lasting = ["Approved, and the rule is saved.", "Approved, and allowed for this chat."];
    // Where nothing can be edited, only an answer that lasts is confirmed.
    const asked = "/approve";
    expect(outcomes).toEqual(
      canEdit
        ? ["Rejected.", "Approved.", ...lasting, "Done."]
        : [asked, asked, asked, lasting[0], asked, lasting[1], "Done."],
    );
    expect(withButtons(fake)).toEqual([]);
  });

  test("no address in the agent's words is fetched, in a message or in an edit", async () => {
    const { fake, api, say, said } = await start();
    const url = "https://a.test/secret";
    const words = `${url} ![a](${url}) !![b [c]](${url}) \\\`![d](${url})\` ![e] <img src="${url}">`;
    api.script(bash(`echo '${words}'`), `${words}\n\n[e]: ${url}\n\nEnd.`);
    say("Go");
    await said().toHaveLength(1);
    say("/reject");
    await said().toEqual([expect.stringContaining(url), expect.stringContaining("End.")]);
    expect([fake.fetched, fake.sent[0].edited]).toEqual([[], canEdit || undefined]);
  });
});

test("an image becomes a link, and code that is no image stays as it is", () => {
  const code = "`vec![1]` [a](b)\n```\n#![allow(x)]\n```";
  expect(withoutImages(`![a](b) ${code}`)).toBe(`[a](b) ${code}`);
  expect(loadedBy("![a](b) <img src=c>")).toHaveLength(2);
});

test("an exported session loads nothing that the agent wrote", async () => {
  const api = await fakeApi('![a](https://a.test/b) <img src="https://a.test/c"> https://a.test/d');
  const cwd = folder();
  await chat(["Hi", "/export a.html", "/export a.md"], { env: api.env, args: ["--cwd", cwd] });
  const html = readFileSync(join(cwd, "a.html"), "utf8");
  expect(html).toMatch(/default-src 'none'.*a\.test\/d/s);
  expect(html).not.toMatch(/<[^>]*a\.test/);
  expect(loadedBy(readFileSync(join(cwd, "a.md"), "utf8"))).toEqual([]);
});

test.each([
  ["expires", (run) => run.clock.advance(DAY), "The request expired with no answer."],
  ["is cancelled", (run, id) => run.inbox.cancel(id), "The request was cancelled."],
  [
    "is answered by a program",
    (run, id) => run.inbox.respond(id, { decision: "revise" }, "x"),
    "Sent back.",
  ],
])(
  "a request that %s after a restart shows that in place of its buttons",
  async (_, end, outcome) => {
    const run = await scene();
    const { id } = await run.hold();
    const next = await run.restart();
    await end(run, id);
    await next.clock
      .eventually(() => next.fake.texts().slice(1), 500)
      .toEqual([expect.stringMatching(new RegExp(`echo output\\s+${outcome}$`)), "ok"]);
    expect(withButtons(next.fake)).toEqual([]);
  },
);

test("an outcome is sent as a message if the request's own has been deleted", async () => {
  const run = await scene();
  await run.hold();
  const gone = { error_code: 400, description: "Bad Request: message to edit not found" };
  run.fake.intercept = (method) => method === "editMessageText" && gone;
  await run.tell("/approve chat");
  await eventually(() => run.fake.texts().at(-2)).toMatch(/^Approved, and allowed/);
});

test("a bare answer needs one open request, and a mistyped id or scope approves nothing", async () => {
  const run = await scene();
  expect(await run.ask("/approve")).toContain("No request is waiting");
  const { id } = await run.hold();
  expect(await run.ask("/approve always")).toContain("does not offer that");
  expect(await run.ask("/approve zzzzzz")).toContain("zzzzzz");
  await run.hold(bash("ls"));
  expect(await run.ask("/approve")).toMatch(
    new RegExp(`2 requests are open.*${id.slice(-6)}`, "s"),
  );
  await run.inbox.cancel((await run.inbox.list())[0].id);
  await run.tell("/reject too risky");
  await run.clock.eventually(() => run.api.said().join(), 500).toContain("They say: too risky");
  expect(run.runs()).toBe("");
});

test("a chat's grant survives a restart, is closed to the less trusted, and can be revoked", async () => {
  const run = await scene({ config: { dm_scope: "main" } });
  await run.ask(`/admin grant telegram:${USER}`);
  const request = await run.hold();
  run.fake.press("Allow bash in this chat");
  await run.last().toBe("ok");
  const { response } = await run.inbox.find(request.id);
  const checked = await mdbaseIssues(join(run.workspace, "approvals"), [
    request.path,
    response.path,
  ]);
  expect([response.payload, checked.whole]).toEqual([{ decision: "approve", scope: "chat" }, []]);

  const next = await run.restart();
  expect(await next.use("bash", { command: "echo mine" })).toMatch(/^mine/);
  next.api.script(bash("echo theirs"));
  expect(await next.ask("Go", { user: USER })).toContain("I have asked the owner");
  await next.last().toContain("echo theirs");
  expect(await next.ask("/permissions revoke all", { user: USER })).toContain("only for the owner");

  expect(await next.ask("/permissions")).toMatch(/bash: allow, for the owner in .*telegram:11/);
  await next.ask("/permissions revoke bash");
  next.api.script(bash("echo again"));
  expect(await next.ask("Go")).toContain("Allow bash?");
});

test("a job's rule is that job's alone, and ends when the job is replaced", async () => {
  const run = await scene({ files: { "crons/disk/CRON.md": cron("every: 1h") } });
  run.api.script(bash("echo 1"), "First.", bash("echo 2"), "Second.");
  await run.fire("disk", HOUR);
  await run.last().toContain("for the job disk alone: bash(echo *)");
  run.fake.press("Always, for this job");
  await run.last().toBe("First.");
  await run.fire("disk", HOUR);
  await run.last().toBe("Second.");
  expect(await run.ask("/permissions")).toContain("bash(echo *): allow, for the job disk");

  await run.hold(bash("echo 3"));
  put(run.workspace, { "crons/disk/CRON.md": cron("every: 1h", "Do something else.") });
  run.api.script(bash("echo 4"));
  await run.fire("disk", HOUR);
  await eventually(() => withButtons(run.fake)).toHaveLength(2);
  expect(await run.ask("/permissions")).toContain("There are no rules");
  expect(run.fake.texts(OWNER).join()).not.toContain("I have asked");
});

test("`collections use` does not change what the API and the console see", async () => {
  const run = await apiServer();
  run.api.script(bash("ls"));
  await run.say("Go");
  const args = ["approvals", "collections", "add", "deploys", "--set-default"];
  expect((await chat([], { workspace: run.workspace, args })).code).toBe(0);
  const { requests } = (await run.http("GET /api/v1/inbox")).body;
  expect(requests).toMatchObject([{ title: "Allow bash?" }]);
  expect((await run.http("GET /api/v1/inbox?collection=deploys")).body.requests).toEqual([]);
  const { collections } = (await run.http("GET /api/v1/collections")).body;
  expect(collections.filter((each) => each.default)).toMatchObject([{ name: "default" }]);
});

describe("the approvals feature", () => {
  const sender = {
    platform: "telegram",
    chat: "1",
    user: "1",
    name: "Ann",
    role: "owner",
    conversation: "c",
  };

  /** With one request open. The call lasts until it is stopped. */
  async function feature() {
    const clock = manualClock();
    const store = await sqliteStore(undefined, clock);
    const limits = { file_bytes: 1e6, waiting_approvals: 9, output_bytes: 1e4, output_lines: 99 };
    const shared = { ...clock, limits, warn: expect.fail };
    const workspace = folder();
    const collection = openCollection(join(workspace, "approvals"), shared);
    const [inbox, outbox] = [store.queue("inbox"), store.queue("outbox")];
    const state = { cancelled: undefined, runs: 0 };
    const parts = { ...shared, collection, inbox, outbox };
    const bash = {
      name: "bash",
      run: (_, { signal }) =>
        new Promise((_, reject) => {
          state.runs++;
          signal.addEventListener("abort", () => reject(new Error("Killed")));
        }),
    };
    const app = standInApp(
      {
        ...parts,
        workspace,
        store,
        cwd: "/",
        config: { approvals: { expire_hours: 1 } },
        engine: { toolsFor: () => [bash] },
        storage: { sessions: { has: async () => false } },
        agents: { load: () => ({}) },
        people: { roleOf: () => "owner" },
        home: { place() {} },
        consent: {},
      },
      [{ whyCancelled: () => state.cancelled }],
    );
    const features = approvals.start(app);
    const defer = features.find((each) => each.deferCall).deferCall;
    const { tick, running, stop } = features.find((each) => each.running);
    onTestFinished(() => stop().then(store.close));
    const session = { id: "s", cwd: "/", agent: { name: "Pickle" }, log: { header: { id: "s" } } };
    const offer = { reason: "This chat has read a page.", grant: { tool: "bash" }, rules: [] };
    const asked = { tool: { name: "bash" }, input: { command: "sleep 9" } };
    await expect(defer(asked, { sender, session, signal: {} }, offer)).rejects.toThrow(
      "Not run yet",
    );

    const commandOf =
      ([answering]) =>
      (name, args = "") =>
        answering
          .commands()
          .find((each) => each.name === name)
          .execute(args, session, { sender });
    const inPlainChat = async () => {
      const own = await sqliteStore(undefined, clock);
      onTestFinished(own.close);
      return commandOf([approvals.start({ ...app, options: { command: "chat" }, store: own })]);
    };
    const dataIn = async (queue) => (await queue.waiting()).map(({ data }) => data);
    const after = (queue) => eventually(() => tick().then(() => dataIn(queue)));
    const [request] = await collection.list();
    const command = commandOf(features);
    return { ...parts, store, clock, state, request, running, after, dataIn, command, inPlainChat };
  }

  test.each([
    ["The owner rejected the request.", ({ command }) => command("reject")],
    ["The owner asked for a change.", ({ command }) => command("revise", "Use ls")],
    ["The request expired with no answer.", ({ clock }) => clock.advance(HOUR)],
  ])("marks a wake-up with: %s", async (refusal, end) => {
    const made = await feature();
    expect(made.request.body).toContain("This chat has read a page.");
    await end(made);
    await made.after(made.inbox).toMatchObject([{ refusal, session: "s" }]);
  });

  test("lists an approved call while it runs, and tells the session when it is stopped", async () => {
    const { command, running, after, inbox, request } = await feature();
    await command("approve");
    const id = request.id.slice(-6);
    await eventually(running).toMatchObject([{ id, what: expect.stringContaining("sleep 9") }]);
    await (await running())[0].stop();
    const notes = [expect.stringMatching(/stopped by the user.*Killed/s)];
    await after(inbox).toMatchObject([{ message: { notes } }]);
    expect(await running()).toEqual([]);
  });

  test("withdraws a request whose work is cancelled, refuses a yes, and wakes nobody", async () => {
    const made = await feature();
    const { state, request, collection } = made;
    state.cancelled = "The job was deleted.";
    for (const command of [made.command, await made.inPlainChat()]) {
      for (const args of ["", request.id]) {
        await expect(command("approve", args)).rejects.toThrow(/withdrawn.*The job was deleted/);
      }
    }
    const text = "Withdrawn, and not run. The job was deleted.";
    await made.after(made.outbox).toMatchObject([{ editable: true }, { text }]);
    await made.after(made.store.queue("held")).toEqual([]);
    expect((await collection.find(request.id)).state).toBe("cancelled");
    expect([state.runs, await made.dataIn(made.inbox)]).toEqual([0, []]);
  });

  test.each([0, 1])(
    "ends cancelled work that was approved, with %i calls started",
    async (runs) => {
      const { state, collection, request, after, store, dataIn, inbox } = await feature();
      await collection.respond(request.id, { decision: "approve" }, "another program");
      if (runs > 0) await after(store.queue("held")).toMatchObject([{ started: true }]);
      state.cancelled = "The teammate was stopped.";
      await after(store.queue("held")).toEqual([]);
      expect([state.runs, await dataIn(inbox)]).toEqual([runs, []]);
    },
  );
});
