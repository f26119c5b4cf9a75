import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../src/base/store/database.ts";
import { sqliteStore } from "../src/base/store/index.ts";
import { NAME } from "../src/lib/name.ts";
import { Slots } from "../src/lib/slots.ts";
import { folder } from "./support/files.ts";
import { manualClock } from "./support/server.ts";

const NOW = AbortSignal.abort();
const EVER = new AbortController().signal;
const job = (id, lane = "a") => ({ id, lane, data: { id } });

async function open(file = undefined, clock = manualClock()) {
  const store = await sqliteStore(file, clock);
  onTestFinished(store.close);
  return { store, clock, queue: store.queue("test") };
}

test("whatever is done to it, each lane gives its jobs in order, one at a time", async () => {
  const step = fc.record({
    act: fc.constantFrom("add", "add", "take", "finish", "drop", "putBack"),
    lane: fc.constantFrom("a", "b", "c:d"),
    pick: fc.nat(9),
  });
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 20, maxLength: 60 }),
    async (steps) => {
      const { queue, clock } = await open();
      let left = [];
      const taken = new Set();
      const free = () =>
        left.filter(
          (each) => left.find(({ lane }) => lane === each.lane) === each && !taken.has(each.id),
        );
      for (const [index, { act, lane, pick }] of steps.entries()) {
        const chosen = left[pick % left.length];
        if (act === "add") {
          left.push(job(`${index}`, lane));
          expect(await queue.add(left.at(-1))).toBe("stored");
        } else if (act === "take") {
          const got = await queue.take(NOW);
          expect(got ? free().map(({ id }) => id) : [free()[0]]).toContain(got?.id);
          if (got) taken.add(got.id);
        } else if (chosen && act === "drop") {
          await queue.drop(chosen);
          left = left.filter((each) => each !== chosen || taken.has(each.id));
        } else if (taken.delete(chosen?.id)) {
          await (act === "finish" ? queue.finish(chosen) : queue.save(chosen, +clock.now()));
          left = left.filter((each) => each !== chosen || act !== "finish");
        }
      }
      expect(await queue.waiting()).toMatchObject(left.filter(({ id }) => !taken.has(id)));
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

test("an id is known for a week after its job is done, and a lane has a limit", async () => {
  const { queue, store, clock } = await open();
  await queue.add(job("1"));
  await queue.finish(await queue.take(NOW));
  expect(await store.queue("other").add(job("1"))).toBe("known");
  clock.advance(8 * 24 * 3600_000);
  expect(await queue.add(job("1"), 2)).toBe("stored");
  expect(await queue.add(job("2"), 2)).toBe("stored");
  expect(await queue.add(job("3"), 2)).toBe("full");
  expect(await queue.add(job("2"), 2)).toBe("known");
  expect(await queue.add(job("3", "b"), 2)).toBe("stored");
});

test("a job that is put back holds up its own lane until it is due, and no other", async () => {
  const { queue, clock } = await open();
  for (const each of [job("1"), job("2"), job("3", "b")]) await queue.add(each);
  await queue.save({ ...(await queue.take(NOW)), data: "changed" }, +clock.now() + 5000);
  expect((await queue.take(NOW)).id).toBe("3");
  clock.advance(4999);
  expect(await queue.take(NOW)).toBeUndefined();
  const next = queue.take(EVER);
  clock.advance(1);
  expect(await next).toMatchObject({ id: "1", data: "changed" });
});

test("the file is private to one server, and gives a dead one's jobs to the next", async () => {
  const file = join(folder(), ".state/server.db");
  const first = await open(file);
  await first.queue.add(job("1"));
  await first.queue.take(NOW);
  await expect(open(file)).rejects.toThrow("A server is already running");
  for (const name of [file, `${file}-wal`]) expect(statSync(name).mode & 0o777).toBe(0o600);
  await first.store.close();
  expect(await (await open(file)).queue.take(NOW)).toMatchObject({ id: "1", interrupted: true });
});

test("a newer or a damaged file is refused, and left as it is", async () => {
  const file = join(folder(), "server.db");
  copyFileSync(join(import.meta.dirname, "fixtures/server-v1.db"), file);
  const database = new DatabaseSync(file);
  database.exec("PRAGMA user_version = 99");
  database.close();
  const before = readFileSync(file);
  await expect(open(file)).rejects.toThrow(`written by a newer ${NAME}`);
  expect(readFileSync(file).equals(before)).toBe(true);

  writeFileSync(file, "not a database, but long enough to be taken for one");
  await expect(open(file)).rejects.toThrow(/server.db cannot be read .* Restore it/);

  const sound = readFileSync(join(import.meta.dirname, "fixtures/server-v1.db"));
  writeFileSync(file, sound.fill(7, sound.length - 4096));
  await expect(open(file)).rejects.toThrow(/server.db cannot be read .* Restore it/);
});

test("a write that finds no room names the file, and what to check", async () => {
  const { sql, write, close } = await openDatabase(join(folder(), "server.db"));
  sql.get`PRAGMA max_page_count = 1`;
  const fill = () => sql.run`INSERT INTO state VALUES ('key', ${"x".repeat(100_000)})`;
  await expect(write(fill)).rejects.toThrow(/server.db cannot be written .*full.* has room/);
  close();
});

test("so does a lock that cannot be opened", async () => {
  const file = join(folder({ "server.db.lock/in-the-way": "" }), "server.db");
  await expect(open(file)).rejects.toThrow(/server.db.lock cannot be written .* permissions/);
});

test("slots let in no more than their number, and one who gives up takes none", async () => {
  const slots = new Slots();
  const order = [];
  const impatient = new AbortController();
  const enter = (name, signal = EVER) =>
    slots.take("key", 1, signal).then((slot) => order.push(name) && slot);
  const [first, second, third] = [enter(1), enter(2, impatient.signal), enter(3)];
  impatient.abort();
  await expect(second).rejects.toThrow("aborted");
  expect(order).toEqual([1]);
  (await first)[Symbol.dispose]();
  await third;
  expect(order).toEqual([1, 3]);
});

test("a commit waits for the disk, from the first one on", async () => {
  const { sql, close } = await openDatabase(join(folder(), "server.db"));
  onTestFinished(close);
  const FULL = 2;
  expect(sql.get`PRAGMA synchronous`.synchronous).toBe(FULL);
});
