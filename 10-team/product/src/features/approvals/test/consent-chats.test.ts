// Consent from a chat app: what it costs, how far each answer reaches, and how a request ends.

import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { DAY } from "../../../../test/support/timed-chats.ts";
import { FinalError } from "../../../core/channel.ts";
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
      .toEqual([expect.stringMatching(new RegExp(`echo output\\s+\`+\\s+${outcome}$`)), "ok"]);
    expect(withButtons(next.fake)).toEqual([]);
  },
);

test("an outcome is sent as a message if the request's own has been deleted", async () => {
  const run = await scene();
  await run.hold();
  // The test channel edits a message by assigning to it.
  const { text } = run.fake.sent.at(-1);
  Object.defineProperty(run.fake.sent.at(-1), "text", {
    get: () => text,
    set() {
      throw new FinalError("The message is gone.");
    },
  });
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
  await run.ask(`/admin grant test:${USER}`);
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

  expect(await next.ask("/permissions")).toMatch(/bash: allow, for the owner in .*test:11/);
  await next.ask("/permissions revoke bash");
  next.api.script(bash("echo again"));
  expect(await next.ask("Go")).toContain("Allow bash?");
});
