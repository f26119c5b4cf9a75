import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat, eventually } from "../../../../test/support/brine.ts";
import { USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { DAY } from "../../../../test/support/timed-chats.ts";
import { COMMAND, scene } from "./approvals-helpers.ts";

test("a call waits as a request and holds no slot, and approval runs it and wakes the chat", async () => {
  const agent = "---\nmax_concurrency: 1\n---\nYou help.";
  const run = await scene({ files: { "agents/pickle/AGENT.md": agent } });
  const later = call("write", { path: "later.txt", content: "x" });
  const request = await run.hold([call("bash", COMMAND), later]);
  expect(run.api.requests).toHaveLength(1);
  expect(run.fake.texts().at(-1)).toContain(`command: ${COMMAND.command}`);
  expect(await run.ask("Hello", { user: USER })).toBe("ok");
  expect(await run.ask("/approvals")).toContain(`${request.id.slice(-6)}  Allow bash?`);
  expect(run.runs()).toBe("");

  run.api.script("It printed output.");
  run.fake.press("Approve");
  expect(await run.woken()).toMatch(/Approved\.\nThe call has run:\noutput/);
  await eventually(() => run.fake.texts()).toContain("It printed output.");
  expect(run.api.results().map(({ text }) => text.slice(0, 12))).toEqual([
    "Not run yet.",
    "Not run: an ",
  ]);
  expect([run.runs(), existsSync(join(run.workspace, "files/later.txt"))]).toEqual([
    "run\n",
    false,
  ]);
});

test("only the owner can answer, and is asked in their own chat", async () => {
  const run = await scene();
  await run.ask(`/admin grant test:${USER}`);
  const { id } = await run.hold(undefined, { user: USER, group: "-5" });
  await run.last().toContain("(test:22, admin)");
  expect(run.fake.texts("-5").join()).not.toContain("echo run");
  expect(await run.ask(`/approve ${id}`, { user: USER })).toContain("only for the owner");

  await run.ask(`/admin revoke test:${USER}`);
  await run.tell(`/approve ${id}`);
  expect(await run.woken()).toContain("whose role is user");
  expect(run.runs()).toBe("");
});

test("a plain chat can answer while the server is down, but not too late", async () => {
  const run = await scene();
  const [first, second] = [
    await run.hold(),
    await run.hold([call("bash", { command: "echo 2 >> runs" })]),
  ];
  await run.stop();
  const options = { workspace: run.workspace, now: run.clock.now };
  expect((await chat([`/approve ${first.id}`], options)).stdout).toContain("Approved");
  run.clock.advance(2 * DAY);
  expect((await chat([`/approve ${second.id}`], options)).stderr).toContain("expired");
  await run.inbox.respond(second.id, { decision: "approve" }, "late");
  await run.restart();
  await eventually(() => run.api.said().join()).toMatch(/(?=.*expired)(?=.*has run)/s);
  expect(run.runs()).toBe("run\n");
});

test("ask_owner brings back a choice or free words, and one chat cannot ask without end", async () => {
  const run = await scene({ config: { limits: { waiting_approvals: 1 } } });
  const question = { question: "Which day?", choices: ["Monday", "Friday"] };
  const { id } = await run.hold([call("ask_owner", question)], { user: USER });
  expect(await run.use("ask_owner", { question: "And?" }, { user: USER })).toContain(
    "1 request from here",
  );
  expect(await run.ask(`/approve ${id}`)).toContain("another kind of answer");
  run.fake.press("Friday");
  expect(await run.woken()).toContain("\nFriday\n");
  await eventually(() => run.fake.texts(USER).length).toBe(3);

  const open = await run.hold([call("ask_owner", { question: "Why?" })], { user: USER });
  await run.tell(`/answer ${open.id} 2`);
  await eventually(() => run.api.said().join()).toContain("\n2\n</answer");
});
