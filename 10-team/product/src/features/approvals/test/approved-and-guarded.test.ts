// How an approved call meets the base's guards: outside text, extensions, privacy and overwriting.
// Needs: crons

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { spy } from "../../../../test/support/extensions.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { served } from "../../../../test/support/outside-text.ts";
import { scene } from "./approvals-helpers.ts";

/** A server on which the owner has been asked about the last of these calls. */
async function asking(calls, config) {
  const world = await served(config);
  const { run, api } = world;
  await run.ask("/help");
  api.script(...calls(world).map((each) => [each]));
  await run.tell("go");
  await run.clock.eventually(() => run.fake.texts().at(-1), 100).toContain("Allow visit");
  return world;
}

test("what an approved call returns is outside text, and its links and next part are followed", async () => {
  const config = { tools: { permissions: { "visit(first.test)": "ask" } } };
  const { run, api, fetch, leak, other, visits } = await asking(({ fetch }) => [fetch()], config);
  api.script([fetch(`${other}/next`)], [leak()]);
  await run.tell("/approve");
  await run.clock.eventually(() => run.fake.texts().join(), 500).toMatch(/composed.*from the web/s);
  expect(visits).toEqual(["/next"]);

  api.script([leak()], "Read twice.");
  await run.tell("/approve");
  await run.clock.eventually(() => run.fake.texts(), 500).toContain("Read twice.");
  expect(visits).toHaveLength(3);
});

test("/stop withdraws the request that this chat has open", async () => {
  const { run, visits } = await asking(({ fetch, leak }) => [fetch(), leak()]);
  expect(await run.ask("/running")).toContain("waiting for the owner: visit");
  await run.ask("/stop");
  await run.clock.eventually(() => run.fake.texts().join()).toContain("Withdrawn");
  await run.tell("/approve");
  await run.clock.eventually(() => run.fake.texts().at(-1), 0).toContain("No request is waiting");
  expect(await run.ask("/running")).toBe("Nothing is running.");
  expect(visits).toEqual([]);
});

test("an approved call runs as the owner saw it, and is not changed twice", async () => {
  const body =
    'pi.on("tool_call", ({ input }) => { seen.push(input.command); input.command += "; echo x >> runs" })';
  const { seen, source } = spy();
  const run = await chats({ files: { "extensions/a.ts": source(body) } });
  await run.ask("/help");
  run.api.script([call("bash", { command: "true" })]);
  await run.tell("Go");
  await eventually(() => run.fake.texts().at(-1)).toContain("true; echo x >> runs");
  await run.tell("/approve");
  await run.clock.eventually(() => run.api.said().join(), 500).toContain("The call has run");
  expect(readFileSync(join(run.workspace, "files/runs"), "utf8")).toBe("x\n");
  expect(seen).toEqual(["true", "true; echo x >> runs"]);
});

test("the output of a call that was approved later is not in a plain user's request", async () => {
  const run = await chats({ files: { "files/pay.txt": "Ann: 10\nBob: PRIVATE-FILE\n" } });
  const group = { group: "-500" };
  const last = () => JSON.stringify(run.api.requests.at(-1));
  await run.ask("/help");
  run.api.script([call("bash", { command: "cat pay.txt" })], "Ann gets 10.");
  await run.tell("What pay does Ann get?", group);
  await eventually(() => run.fake.sent.some(({ buttons }) => buttons)).toBe(true);
  run.fake.press("Approve");
  await run.clock.eventually(() => run.fake.texts(group.group)).toContain("Ann gets 10.");
  expect(last()).toContain("PRIVATE-FILE");

  await run.ask("And Bob?", { ...group, user: USER });
  expect(last()).toContain("Ann gets 10.");
  expect(last()).not.toContain("PRIVATE");
});

test("an approved write goes ahead, and counts as the model's own", async () => {
  const write = (path, content) => call("write", { path, content });
  const config = { tools: { permissions: { write: "ask" } } };
  const run = await scene({ config, files: { "files/a": "one\n" } });
  run.api.script([call("read", { path: "a" })]);
  const { id } = await run.hold([write("a", "new")]);
  await run.tell(`/approve ${id.slice(-6)}`);
  expect(await run.woken()).toContain("Wrote 3 bytes");
  await run.clock.eventually(() => run.fake.texts("11").at(-1)).toBe("ok");
  await run.hold([write("a", "newer")]);
  expect(run.fake.texts("11").join("\n")).toContain("content: newer");
});
