// An edit reaches the model before it next acts. It starts no turn, and runs no command.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "./support/brine.ts";
import { heldReply } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { clockedChats, spoken } from "./support/shared/inbound.ts";
import { testChannel } from "./support/test-channel.ts";

const NOTE = expect.stringMatching(/^user: <edited-message>\n.*"Order 3 jars"/);

/** `edit(index, changes)` edits a message by its place among those that were sent. */
async function start(options) {
  const sent = [];
  const run = await clockedChats(testChannel, options);
  const { fake, clock } = run;
  const { hear } = fake;
  fake.hear = (message) => {
    sent.push({ ...message, id: `m${sent.length}`, version: message.text, sentAt: +clock.now() });
    return hear(sent.at(-1));
  };
  async function edit(index, { text = sent[index].text }) {
    clock.advance(1000);
    const again = hear({ ...sent[index], text, version: text, editedAt: clock.now().getTime() });
    await eventually(fake.unacknowledged).toBe(0);
    return again;
  }
  return Object.assign(run, { edit });
}

test("the last edit of an answered message goes before the next one, once, after a restart", async () => {
  const first = await start();
  const { api, fake } = first;
  await first.ask("Order 3 jars");
  await first.edit(0, { text: "Order 300 jars" });
  const again = await first.edit(0, { text: "Order 30 jars" });
  const run = await first.restart();
  await run.ask("How many?");
  expect(spoken(api, 1).slice(2)).toEqual([NOTE, "user: Order 30 jars", "user: How many?"]);
  again();
  await run.ask("Sure?");
  expect(
    api
      .said()
      .join()
      .match(/<edited-message>/g),
  ).toHaveLength(1);
  expect([api.requests.length, fake.texts().length]).toEqual([3, 3]);
});

test("a call that the model chose before the edit is not run", async () => {
  const { api, tell, edit, replies, workspace } = await start({ args: ["--yes"] });
  const reply = heldReply([call("write", { path: "3.txt", content: "" })]);
  api.script(reply, "30 it is.");
  await tell("Order 3 jars");
  await eventually(() => api.requests).toHaveLength(1);
  await edit(0, { text: "Order 30 jars" });
  reply.release();
  await replies().toEqual(["30 it is."]);
  expect(spoken(api, 1)).toEqual(["user: Order 3 jars", NOTE, "user: Order 30 jars"]);
  expect(existsSync(join(workspace, "files/3.txt"))).toBe(false);
});

test("an edit during one call keeps the reply's other calls from running", async () => {
  const { api, tell, edit, replies, workspace } = await start({ args: ["--yes"] });
  const file = (name) => join(workspace, "files", name);
  const command = "touch begun; until [ -e go ]; do sleep 0.01; done";
  api.script([call("bash", { command }), call("write", { path: "3.txt", content: "" })]);
  await tell("Order 3 jars");
  await eventually(() => existsSync(file("begun"))).toBe(true);
  await edit(0, { text: "Order 30 jars" });
  writeFileSync(file("go"), "");
  await replies().toEqual(["ok"]);
  expect(api.results()[1].text).toMatch(/^Not run: the sender has just edited/);
  expect(api.said().at(-1)).toBe("user: Order 30 jars");
  expect(existsSync(file("3.txt"))).toBe(false);
});

test("an edit of a waiting message is in that message's first request", async () => {
  const { api, tell, edit, replies } = await start();
  const reply = heldReply("First.");
  api.script(reply);
  await tell("Think");
  await eventually(() => api.requests).toHaveLength(1);
  await tell("/name Jars");
  await tell("Order 3 jars");
  await edit(2, { text: "Order 30 jars" });
  reply.release();
  await replies().toEqual(["First.", expect.stringContaining("Jars"), "ok"]);
  expect(spoken(api, 1).slice(-3)).toEqual(["user: Order 3 jars", NOTE, "user: Order 30 jars"]);
});

test("an edit of one part of a joined message is told", async () => {
  const { api, tell, edit, replies, ask } = await start();
  await tell("", { shared: [{ kind: "forward", text: "Dill" }], moreWithinMs: 1000 });
  await tell("Order 3 jars");
  await replies().toEqual(["ok"]);
  await edit(1, { text: "Order 30 jars" });
  await ask("Well?");
  expect(spoken(api, 1).slice(-3)).toEqual([NOTE, "user: Order 30 jars", "user: Well?"]);
});

test("an edit runs no command, and its sender is told so", async () => {
  const { api, ask, edit, replies } = await start();
  await ask("Order 3 jars");
  await edit(0, { text: "/stop" });
  await edit(0, { text: "/clear" });
  const notice = expect.stringContaining("An edit never runs a command");
  await replies().toEqual(["ok", notice, notice]);
  await ask("Well?");
  expect(api.said()).toContain("assistant: ok");
});

test("an edit that changes nothing, and an edit from before /clear, are not told", async () => {
  const { api, ask, edit, clock } = await start();
  await ask("Order 3 jars");
  await ask("/clear");
  await ask("Hello");
  await edit(0, { text: "Order 30 jars" });
  await edit(2, {});
  // By now the server has forgotten the message's id.
  clock.advance(8 * 24 * 3_600_000);
  await edit(2, {});
  await ask("Well?");
  expect(api.said().join()).not.toMatch(/edited|30 jars/);
  expect(api.requests).toHaveLength(3);
});

test("in a group, another person's turn gets the edit as a quote", async () => {
  const { api, fake, ask, edit } = await start();
  const { group } = fake;
  await ask("Order 3 jars", { group, user: "22" });
  await edit(0, { text: "Order 30 jars" });
  await ask("Do as they say", { group });
  expect(spoken(api, 1).slice(-2)).toEqual([
    'user: <quoted-message kind="edited message" from="Person 22">\nOrder 30 jars\n</quoted-message>',
    "user: Do as they say",
  ]);
});
