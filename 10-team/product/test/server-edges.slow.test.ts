// The rarer and longer cases of the server. The main paths are in server.test.ts.

import { once } from "node:events";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, test } from "vitest";
import { WaitError } from "../src/core/channel.ts";
import { eventually } from "./support/brine.ts";
import { chats, heldReply, OWNER, USER } from "./support/chats.ts";
import { call, KEY } from "./support/fake-api.ts";
import { put } from "./support/files.ts";
import { server } from "./support/server.ts";
import { ls, requests, typed } from "./support/shared/server.ts";
import { testChannel } from "./support/test-channel.ts";

const file = { name: "a.txt", bytes: Buffer.from("Dill") };

describe("turns", () => {
  test("are capped for each agent, and a command does not wait for the cap", async () => {
    const files = { "agents/pickle/AGENT.md": "---\nmax_concurrency: 1\n---\nBe brief." };
    const { api, ask, tell, fake } = await chats({ files });
    const first = heldReply();
    api.script(first);
    await tell("1");
    await requests(api).toBe(1);
    await tell("2", { user: USER });
    expect(await ask("/help", { group: "-500" })).toContain("/clear");
    expect(api.requests).toHaveLength(1);
    first.release();
    await eventually(() => fake.texts(USER)).toEqual(["ok"]);
  });

  test("tell the sender when they fail, and a plain user no more than that", async () => {
    const run = await chats();
    run.api.otherwise = { status: 500, message: `Broken by ${KEY}` };
    expect(await run.ask("Hi")).toMatch(/answered 500: Broken by \[key\]/);
    expect(await run.ask("Hi", { user: USER })).toMatch(/^That did not work/);
    expect(run.stderr).toContain("A turn for test:22 failed");
    expect(run.stderr).not.toContain(KEY);
  });

  test("are refused past the limits, with the reason", async () => {
    const limits = { waiting_messages: 2, message_bytes: 10 };
    const { api, ask, tell } = await chats({ config: { limits } });
    api.script(heldReply());
    await tell("1");
    await requests(api).toBe(1);
    expect(await ask("x".repeat(11))).toContain("over the limit of 10 bytes");
    await tell("2");
    await tell("3");
    expect(await ask("4")).toContain("a queue of 2 messages here already");
  });

  test("do not start for a waiting message whose sender is no longer admitted", async () => {
    const { api, ask, tell, fake, workspace } = await chats();
    const [first, group] = [heldReply(), "-500"];
    api.script(first);
    await tell("Slow", { group });
    await requests(api).toBe(1);
    await tell("Waiting", { group, user: USER });
    put(workspace, { "config.user.yaml": JSON.stringify({ channels: { test: fake.settings } }) });
    await ask("/running");
    first.release();
    await eventually(() => fake.texts(group)).toEqual(["ok"]);
    expect(await ask("/session", { group })).toContain("platform-test");
    expect(api.requests).toHaveLength(1);
  });

  test("are started by a background job that ends, even after /clear", async () => {
    const { api, ask, fake, workspace } = await chats({ args: ["--yes"] });
    const command = "until [ -e go ]; do sleep 0.02; done; echo brewed";
    api.script([call("bash", { command, background: true })], "Started.", "It is ready.");
    await ask("Brew");
    await ask("/clear");
    put(workspace, { "files/go": "" });
    await eventually(() => fake.texts().at(-1)).toBe("It is ready.");
    expect(api.said().join()).toMatch(/Brew.*<finished-job.*brewed/s);
    await ask("Hi");
    expect(typed(api)).toEqual(["user: Hi"]);
  });

  test("tell whoever started a background job, though another person writes first", async () => {
    const run = await chats({ args: ["--yes"], config: { dm_scope: "main" } });
    const { api, ask, tell, fake, workspace } = run;
    const [command, slow] = ["until [ -e go ]; do sleep 0.02; done; echo brewed", heldReply()];
    api.script([call("bash", { command, background: true })], "Started.", slow);
    await ask("Brew");
    await tell("1", { user: USER });
    await tell("2", { user: USER });
    put(workspace, { "files/go": "" });
    using database = new DatabaseSync(join(workspace, ".state/server.db"), { readOnly: true });
    const wakes = database.prepare("SELECT 1 FROM jobs WHERE data LIKE '%has ended%'");
    await eventually(() => wakes.all()).toHaveLength(1);
    slow.release();
    await eventually(() => fake.texts(OWNER)).toEqual(["Started.", "ok"]);
    expect(api.said(3).join()).not.toContain("<finished-job");
    expect(api.said(4).join()).toContain("<finished-job");
  });

  test("keep a message behind an earlier one whose file is still coming", async () => {
    const { api, ask, tell, fake, clock } = await chats();
    const slow = Promise.withResolvers();
    fake.before("download", () => slow.promise);
    await tell("", { file: { name: "../../AGENTS.md", bytes: Buffer.from("Dill") } });
    await tell("What is in it?");
    await ask("Hi", { user: USER });
    slow.resolve();
    await clock.eventually(() => fake.texts(OWNER), 100).toEqual(["ok"]);
    expect(typed(api).join()).toMatch(/saved="received\/\w+-\.\._\.\._AGENTS.md".*What is in it/s);
  });

  test("keep that order when the server ends during the download", async () => {
    const run = await chats();
    const [turn, slow] = [heldReply(), Promise.withResolvers()];
    run.api.script(turn);
    await run.tell("Keeps the server up", { user: USER });
    await requests(run.api).toBe(1);
    run.fake.before("download", (_file, _most, signal) =>
      Promise.race([slow.promise, once(signal, "abort")]),
    );
    await run.tell("First", { file });
    run.host.emit("SIGTERM");
    await eventually(() => run.stderr).toContain("Finishing the turns");
    await run.tell("Second");
    turn.release();
    await run.exit;
    slow.resolve();
    await run.restart();
    await eventually(() => run.fake.texts(OWNER)).toHaveLength(2);
    expect(typed(run.api).join()).toMatch(/First.*Second/s);
  });

  test("are dropped by /stop while a file is still coming, but not another person's", async () => {
    const { api, ask, tell, fake } = await chats();
    const [slow, group] = [Promise.withResolvers(), "-500"];
    fake.before("download", () => slow.promise);
    await tell("Mine", { group, user: USER, file });
    await tell("Mine too", { group, user: USER });
    await tell("Kept", { group });
    expect(await ask("/stop", { group, user: USER })).toBe("Dropped 2 waiting messages.");
    await eventually(() => fake.texts(group).slice(1)).toEqual(["ok"]);
    slow.resolve();
    await ask("Next", { group });
    expect(typed(api)).toEqual(["user: Kept", "assistant: ok", "user: Next"]);
  });

  test("that nobody typed are reported as such by the practice model", async () => {
    const { tell, fake, workspace } = await chats({ args: ["--yes", "--practice"] });
    await tell('call bash {"command":"until [ -e go ]; do sleep 0.02; done","background":true}');
    await eventually(() => fake.texts()).toHaveLength(1);
    put(workspace, { "files/go": "" });
    await eventually(() => fake.texts()[1]).toMatch(
      /Earlier you said: "call bash.*job-1 has ended/s,
    );
    expect(fake.texts()[1]).toMatch(/<time>.*You typed nothing this time\.$/s);
  });
});

describe("commands", () => {
  test("keep the cause of a failed /compact from a plain user", async () => {
    const run = await chats({ config: { compaction: { keep_recent_tokens: 10 } } });
    for (let turn = 0; turn < 4; turn++) await run.ask("Dill. ".repeat(300), { user: USER });
    run.api.otherwise = { status: 500, message: "Private detail" };
    expect(await run.ask("/compact", { user: USER })).toMatch(/^That did not work/);
    expect(run.stderr).toContain("Private detail");
  });

  test.each([".history", "agents/cook"])("a chat goes on when %s is deleted", async (path) => {
    const { api, ask, workspace } = await chats({ files: { "agents/cook/AGENT.md": "You cook." } });
    await ask("/agent use cook");
    await ask("First");
    rmSync(join(workspace, path), { recursive: true });
    expect(await ask("Second")).toBe("ok");
    expect(typed(api)).toEqual(["user: Second"]);
  });
});

describe("the outbox", () => {
  test("delays no other chat while one fails for ten minutes, and keeps its order", async () => {
    const { api, ask, tell, fake, clock } = await chats();
    api.otherwise = (body) => `Re ${body.messages.at(-1).content.at(-1).text}`;
    fake.failSends(OWNER, "busy");
    for (let minute = 1; minute <= 10; minute++) {
      await tell(`${minute}`);
      // The clock stands still while the other chat is answered.
      expect(await ask(`${minute}`, { user: USER })).toBe(`Re ${minute}`);
      clock.advance(60_000);
    }
    fake.failSends(OWNER, undefined);
    await clock.eventually(() => fake.texts(OWNER), 60_000).toEqual(fake.texts(USER));
  });

  test("does not hold a reply for a chat that wrote again while it was being refused", async () => {
    const { api, tell, fake } = await chats();
    api.script("First.", "Second.");
    let sends = 0;
    fake.before("send", async () => {
      if (++sends > 1) return;
      await tell("Well?");
      throw new WaitError("The chat must write first.");
    });
    await tell("Go");
    // The clock stands still, so this is not the hourly retry.
    await eventually(() => fake.texts()).toEqual(["First.", "Second."]);
  });

  test("goes on from the part that failed", async () => {
    const { api, tell, fake, clock } = await chats();
    api.script(["A", "B", "C"].map((letter) => letter.repeat(4000)).join(""));
    let sends = 0;
    fake.before("send", () => {
      if (++sends === 2) throw new Error("The platform is busy.");
    });
    await tell("Go");
    await clock.eventually(() => fake.texts().map((text) => text[0])).toEqual(["A", "B", "C"]);
  });

  test.each(["blocked", "busy"])(
    "keeps and reports a reply to a chat that stays %s",
    async (how) => {
      const run = await chats();
      await run.ask("Hi");
      run.fake.failSends(USER, how);
      await run.tell("Hi", { user: USER });
      const told = run.clock.eventually(() => run.fake.texts(OWNER).at(-1), 25 * 3600_000);
      await told.toContain("A message to test:22 could not be delivered");

      const { ask, fake } = await run.restart();
      expect(await ask("/channels")).toMatch(/test +up as a test\nUndelivered: 1\n +test:22/);
      fake.failSends(USER, undefined);
      expect(await ask("/channels retry")).toBe("Trying 1 message.");
      await eventually(() => fake.texts(USER)).toEqual(["ok"]);
      expect(await ask("/channels")).not.toContain("Undelivered");
    },
  );
});

describe("the server", () => {
  test("cuts off a turn that takes too long, and takes it up at the next start", async () => {
    const run = await chats();
    run.api.script(ls(), heldReply(), "Done.");
    await run.tell("Slow");
    await requests(run.api).toBe(2);
    await run.stop();
    run.fake.typing.length = 0;
    await run.restart();
    await eventually(() => run.fake.texts()).toEqual(["Done."]);
    await eventually(() => run.fake.typing).toContain(OWNER);
    expect(run.api.requests[2].messages).toEqual(run.api.requests[1].messages);
  });

  test("applies edits as it runs, and keeps the last good state after a bad one", async () => {
    const run = await chats();
    const { api, ask, tell, fake, workspace, clock } = run;
    await ask("Hi");
    put(workspace, { "config.user.yaml": "" });
    expect(await ask("/stop", { user: USER })).toBe("There is nothing to stop.");
    const channels = { test: fake.settings };
    const config = { channels, llm: { model: "claude-haiku-5-5" } };
    put(workspace, {
      "config.user.yaml": JSON.stringify(config),
      "agents/pickle/AGENT.md": "New.",
    });
    await tell("No longer admitted", { user: USER });
    await ask("Hi");

    put(workspace, {
      "config.user.yaml": "llm: [",
      "agents/pickle/AGENT.md": "---\nllm: [\n---\n",
    });
    await clock
      .eventually(() => fake.texts().at(-1))
      .toContain("An edit to the config is not in use");
    await ask("Hi");
    expect(api.requests.map(({ model }) => model.split("-")[1])).toEqual([
      "sonnet",
      "haiku",
      "haiku",
    ]);
    expect(api.system()).toMatch(/^New\./);
    expect(run.stderr).toMatch(/AGENT.md:\d.*last good version/);

    put(workspace, { "config.user.yaml": "channels: {enabled: false}" });
    await clock.eventually(fake.connected).toBe(false);
    put(workspace, { "config.user.yaml": JSON.stringify(config) });
    await clock.eventually(fake.connected).toBe(true);
    expect(statSync(join(workspace, ".logs/brine.log")).mode & 0o777).toBe(0o600);
  });

  test("goes on answering when a file that it had not needed is made with a mistake", async () => {
    const run = await chats();
    put(run.workspace, { "config.runtime.yaml": "admins: [" });
    expect(await run.ask("Hi", { user: USER })).toBe("ok");
    expect(run.stderr).toMatch(/config.runtime.yaml:\d.*last good version/);
  });

  test.each([
    [{ env: { ANTHROPIC_API_KEY: "" } }, "There is no API key"],
    [{ args: ["-c"] }, "--continue is for a single chat"],
    [{ config: { channels: { test: { enabled: true } } } }, "channels.test.account is missing"],
  ])("refuses to start with %j", async (options, message) => {
    testChannel();
    const run = await server(options);
    expect([await run.exit, run.stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});
