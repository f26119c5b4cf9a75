// Needs: team

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { teamApi } from "../src/features/team/test/team.ts";
import { eventually, KEYS, terminal } from "./support/brine.ts";
import { chats, heldReply, USER } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { manualClock } from "./support/server.ts";

/** Until `free` is called, no database on disk can be written, and no file appended to. */
function fillDisk() {
  const { exec } = DatabaseSync.prototype;
  const disk = { refused: 0, free };
  const spies = [
    vi.spyOn(DatabaseSync.prototype, "exec").mockImplementation(function (sql) {
      const writes = /^BEGIN|synchronous = NORMAL/.test(sql) && this.location();
      return writes ? refuse("database or disk is full", "ERR_SQLITE_ERROR") : exec.call(this, sql);
    }),
    vi.spyOn(fs, "appendFileSync").mockImplementation(() => refuse("no space left", "ENOSPC")),
  ];

  function refuse(message, code) {
    disk.refused++;
    throw Object.assign(new Error(message), { code });
  }

  function free() {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  }

  syncBuiltinESMExports();
  onTestFinished(free);
  return disk;
}

const isStuck = (read) => eventually(read).toContain("Work goes on when it can be written");

test("a turn during which the disk fills is answered once it is freed, and so is the next", async () => {
  const run = await chats();
  const reply = heldReply("Lost.");
  run.api.script(reply, "One.", "Two.");
  await run.tell("First");
  await eventually(() => run.api.requests.length).toBe(1);
  await run.tell("/session");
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
  run.fake.intercept = (method) => {
    if (method === "sendMessage") disk ??= fillDisk();
  };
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

test("a teammate of a plain chat goes on too", async () => {
  const [reply, clock] = [heldReply("Lost."), manualClock()];
  const spawn = call("team_spawn", { name: "ann", prompt: "Begin." });
  const api = await teamApi({ lead: [[spawn], "Started."], ann: [reply, "Finished."] });
  const tty = await terminal({ ...api, ...clock });
  tty.press(`Go${KEYS.enter}`);
  await eventually(tty.screen).toContain("Started.");
  await eventually(() => api.requestsOf("ann")).toHaveLength(1);
  const disk = fillDisk();
  reply.release();
  await isStuck(tty.screen);
  disk.free();
  await clock.eventually(() => api.heard("lead")).toContain("Finished.");
});
