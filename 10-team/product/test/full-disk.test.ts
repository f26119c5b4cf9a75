import { expect, test } from "vitest";
import { eventually } from "./support/brine.ts";
import { chats, heldReply, USER } from "./support/chats.ts";
import { fillDisk, isStuck } from "./support/full-disk.ts";

test("a turn during which the disk fills is answered once it is freed, and so is the next", async () => {
  const run = await chats();
  const reply = heldReply("Lost.");
  run.api.script(reply, "One.", "Two.");
  await run.tell("First");
  await eventually(() => run.api.requests.length).toBe(1);
  await run.tell("/name waiting");
  const disk = fillDisk();
  reply.release();
  await isStuck(() => run.stderr);

  // However long it stays full, no more is spent.
  const { refused } = disk;
  await run.clock.eventually(() => disk.refused, 30_000).toBeGreaterThan(refused + 5);
  expect(run.api.requests).toHaveLength(1);
  disk.free();
  await run.clock.eventually(() => run.fake.texts()).toEqual(["One.", expect.any(String)]);
  expect(await run.ask("Second")).toBe("Two.");
});

test("a reply that was being sent is not sent twice, and blocks no later one", async () => {
  const run = await chats();
  let disk;
  run.fake.before("send", () => {
    disk ??= fillDisk();
  });
  await run.tell("First");
  await isStuck(() => run.stderr);
  disk.free();
  run.api.script("Second.");
  run.fake.hear({ text: "Again" });
  await run.clock.eventually(() => run.fake.texts()).toEqual(["ok", "Second."]);
});

test("/stop works while the disk is full", async () => {
  const run = await chats();
  run.api.script(heldReply());
  await run.tell("First", { user: USER });
  await eventually(() => run.api.requests.length).toBe(1);
  const disk = fillDisk();
  run.fake.hear({ text: "/stop", user: USER });
  await isStuck(() => run.stderr);
  disk.free();
  run.clock.advance(60_000);
  await run.clock.eventually(() => run.fake.texts(USER)).toHaveLength(1);
  await eventually(() => run.ask("/running")).toBe("Nothing is running.");
  expect(run.api.requests).toHaveLength(1);
});
