import { describe, expect, test } from "vitest";
import { chat, eventually } from "./support/brine.ts";
import { chats, heldReply, OWNER, USER } from "./support/chats.ts";
import { ls, requests, typed } from "./support/shared/server.ts";

describe("turns", () => {
  test("run in order in a conversation, which keeps its session through a restart", async () => {
    const run = await chats();
    const first = heldReply("One.");
    run.api.script(first, "Two.");
    await run.tell("1");
    await run.tell("2");
    expect(await run.ask("Not held up", { user: USER })).toBe("Two.");
    first.release();
    await eventually(() => run.fake.texts(OWNER)).toEqual(["One.", "ok"]);

    await (await run.restart()).ask("3");
    expect(typed(run.api)).toEqual([
      "user: 1",
      "assistant: One.",
      "user: 2",
      "assistant: ok",
      "user: 3",
    ]);
  });

  test("are steered by their own sender, and another person waits", async () => {
    const { api, tell, fake } = await chats();
    const [first, group] = [heldReply(ls()), "-500"];
    api.script(first, "Both.", "Yours.");
    await tell("List them", { group });
    await tell("And count them", { group });
    await tell("Me too", { group, user: USER });
    await tell("Later", { group });
    first.release();
    await eventually(() => fake.texts(group)).toEqual(["Both.", "Yours.", "ok"]);
    expect([1, 2, 3].map((index) => typed(api, index).at(-1))).toEqual([
      "user: And count them",
      "user: Me too",
      "user: Later",
    ]);
  });

  test("are stopped at once by /stop, but not by a plain user, or by an old /stop", async () => {
    const { api, ask, tell, fake } = await chats();
    const [later, group] = [heldReply("Finished."), "-500"];
    api.script(heldReply(), later);
    await tell("Slow", { group });
    await tell("Waiting", { group });
    await requests(api).toBe(1);
    expect(await ask("/stop", { group, user: USER })).toBe("There is nothing to stop.");
    const again = fake.hear({ text: "/stop", group });
    await eventually(() => fake.texts().at(-1)).toBe("Stopped. Dropped 1 waiting message.");

    await tell("Next", { group });
    await requests(api).toBe(2);
    again();
    await eventually(fake.unacknowledged).toBe(0);
    later.release();
    await eventually(() => fake.texts().slice(2)).toEqual(["Finished."]);
    expect(typed(api).join()).not.toContain("Waiting");
  });
});

describe("commands", () => {
  test("work in a chat, and a choice outlives a restart before any message", async () => {
    const run = await chats({ files: { "agents/cook/AGENT.md": "You cook." } });
    expect(await run.ask("/agent use cook")).toContain("new session with cook");
    await run.ask("/model claude-haiku-5-5");
    expect(await run.ask("/exit")).toContain("nothing to leave");
    expect(await run.ask("/session")).toContain("platform-test:11:11");
    await (await run.restart()).ask("/explain brine");
    expect(run.api.requests).toMatchObject([{ model: "claude-haiku-5-5" }]);
    expect(run.api.system()).toMatch(/^You cook/);
  });
});

describe("the server", () => {
  test("finishes a turn after SIGTERM, and keeps what comes meanwhile for the next start", async () => {
    const run = await chats();
    const slow = heldReply("Finished.");
    run.api.script(slow);
    await run.tell("Slow");
    await requests(run.api).toBe(1);
    run.host.emit("SIGTERM");
    await run.tell("Late", { user: USER });
    slow.release();
    expect(await run.exit).toBe(0);
    expect(run.fake.texts()).toEqual(["Finished."]);

    // A plain chat has no part in that work, and does not take the server's session for its own.
    const plain = await chat(["Mine"], { ...run.api, workspace: run.workspace, args: ["-c"] });
    expect(plain.stderr).toContain("no earlier session");
    await run.restart();
    await eventually(() => run.fake.texts(USER)).toEqual(["ok"]);
  });
});
