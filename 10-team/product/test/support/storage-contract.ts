// What every kind of storage must do with its queues, its state and its sessions.
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { manualClock } from "./server.ts";

export const NOW = AbortSignal.abort();
const EVER = new AbortController().signal;
const DAY = 24 * 3600_000;
const AWKWARD = "a\0b \ud800 '; -- \\u0000 🥒";

export const job = (id, lane = "a") => ({ id, lane, data: { id } });
export const header = (id, timestamp = "2031-01-01T00:00:00.000Z") => {
  return { type: "session", format: "brine", version: 1, id, timestamp, agent: "pickle", cwd: "/" };
};
export const entry = (id, text = id, more = {}) => {
  const message = { role: "user", content: [{ type: "text", text }] };
  const timestamp = "2031-01-02T00:00:00.000Z";
  return { type: "message", id, parentId: null, timestamp, message, ...more };
};

/** `place()` makes an empty place, and returns what opens it: `(clock) => {store, sessions, close}`. */
export function storageContract(place) {
  async function fresh() {
    const clock = manualClock();
    const open = await place();
    const opened = await open(clock);
    return { ...opened, clock, queue: opened.store.queue("test"), reopen: () => open(clock) };
  }

  test("whatever is done to it, each lane gives its jobs in order, one at a time", async () => {
    const { store, clock } = await fresh();
    const step = fc.record({
      act: fc.constantFrom("add", "add", "add", "take", "take", "finish", "drop", "back", "later"),
      lane: fc.constantFrom("a", "b", "c:d"),
      pick: fc.nat(9),
    });
    const runs = await fc.sample(fc.array(step, { minLength: 50, maxLength: 50 }), {
      seed: 9,
      numRuns: 4,
    });
    for (const [run, steps] of runs.entries()) {
      const queue = store.queue(`run-${run}`);
      let left = [];
      const [taken, delayed] = [new Set(), new Set()];
      const isHead = (each) => left.find(({ lane }) => lane === each.lane) === each;
      for (const [index, { act, lane, pick }] of steps.entries()) {
        const chosen = left[pick % left.length];
        if (act === "add") {
          left.push(job(`${run}.${index}`, lane));
          expect(await queue.add(left.at(-1))).toBe("stored");
        } else if (act === "take") {
          const free = left.filter(
            (each) => isHead(each) && !taken.has(each.id) && !delayed.has(each.id),
          );
          const got = await queue.take(NOW);
          expect(free.length > 0 ? free.map(({ id }) => id) : [undefined]).toContain(got?.id);
          if (got) taken.add(got.id);
        } else if (chosen && (act === "drop" || act === "finish")) {
          await queue[act](chosen);
          left = left.filter((each) => each !== chosen || (act === "drop" && taken.has(each.id)));
        } else if (chosen) {
          await queue.save(chosen, +clock.now() + (act === "later" ? DAY : 0));
          taken.delete(chosen.id);
          if (isHead(chosen)) delayed[act === "later" ? "add" : "delete"](chosen.id);
        }
      }
      expect(await queue.waiting()).toMatchObject(left.filter(({ id }) => !taken.has(id)));
    }
  });

  test("an id is known in every queue, for a week, and a lane has a limit", async () => {
    const { queue, store, clock } = await fresh();
    await queue.add(job("1"));
    expect(await store.queue("other").add(job("1"))).toBe("known");
    await queue.finish(await queue.take(NOW));
    clock.advance(6 * DAY);
    expect(await store.queue("other").add(job("1"))).toBe("known");
    clock.advance(2 * DAY);
    const added = await Promise.all(["1", "2", "3", "2"].map((id) => queue.add(job(id), 2)));
    expect(added).toEqual(["stored", "stored", "full", "known"]);
    expect(await queue.add(job("3", "b"), 2)).toBe("stored");
    await queue.take(NOW);
    expect(await queue.add(job("4"), 2)).toBe("stored");
    expect(await queue.waiting("a")).toMatchObject([job("2"), job("4")]);
    expect(await queue.unfinished("a")).toMatchObject([job("1"), job("2"), job("4")]);
  });

  test("a taker waits for a job, a job that is put back keeps its place, and an abort ends the wait", async () => {
    const { queue, clock } = await fresh();
    const first = queue.take(EVER);
    for (const each of [job("1"), job("2"), job("3", "b")]) await queue.add(each);
    await queue.save({ ...(await first), data: "changed" }, +clock.now() + DAY);
    expect([(await queue.take(NOW)).id, await queue.take(NOW)]).toEqual(["3", undefined]);

    const next = queue.take(EVER);
    await queue.save((await queue.waiting("a"))[0], +clock.now());
    expect(await next).toMatchObject({ id: "1", data: "changed", interrupted: false });
    const impatient = new AbortController();
    const last = queue.take(impatient.signal);
    impatient.abort();
    expect(await last).toBeUndefined();
  });

  test("the next process gets the state, and a taken job as it was last saved", async () => {
    const { queue, store, clock, close, reopen } = await fresh();
    for (const each of [job("1"), job("2")]) await queue.add(each);
    await queue.save({ ...(await queue.take(NOW)), data: { text: AWKWARD } });
    expect(await queue.take(NOW)).toBeUndefined();
    await store.set("kept", 1);
    await store.set("kept", [AWKWARD]);
    await store.set("gone", 1);
    await store.set("gone", undefined);
    await close();

    const next = (await reopen()).store;
    expect([await next.get("kept"), await next.get("gone")]).toEqual([[AWKWARD], undefined]);
    const again = await next.queue("test").take(NOW);
    expect(again).toEqual({ ...job("1"), data: { text: AWKWARD }, interrupted: true });
    await next.queue("test").save(again, +clock.now());
    expect(await next.queue("test").take(NOW)).toMatchObject({ id: "1", interrupted: false });
  });

  test("a record changes whole or not at all, is read in each way, and is pruned", async () => {
    const { store, close, reopen } = await fresh();
    const plain = { session: undefined, isShown: true, isOpen: false, isKept: false, files: "" };
    const row = (at, more) => ({
      ...plain,
      id: `r${at}`,
      position: at,
      revision: at,
      data: AWKWARD,
      ...more,
    });
    const rows = [
      row(1),
      row(2, { isKept: true, files: "f g" }),
      row(3, { session: "s", isOpen: true }),
      row(4, { isShown: false }),
    ];
    const commit = (record, from, revision, rows, pruneBelow = 0) =>
      store.records().commit(record, { from, head: { revision }, rows, pruneBelow });
    const both = [commit("a", 0, 4, rows), commit("a", 0, 9, [row(9)])];
    expect(await Promise.all(both)).toEqual([true, false]);
    await commit("b", 0, 1, [row(1, { files: "h" })]);
    const moved = { ...rows[2], position: 5, revision: 5 };
    await commit("a", 4, 5, [moved], 3);
    await close();

    const table = (await reopen()).store.records();
    const ids = async (selection) => (await table.rows("a", selection)).map(({ id }) => id).sort();
    expect([await table.head("a"), await table.head("c")]).toEqual([{ revision: 5 }, undefined]);
    expect(await table.rows("a", { isOpen: true })).toEqual([moved]);
    expect(await ids({ ids: ["r1", "r2", "r9"] })).toEqual(["r2"]);
    expect(await ids({ session: "s" })).toEqual(["r3"]);
    expect(await ids({ after: 2, most: 9 })).toEqual(["r3", "r4"]);
    expect(await ids({ before: 9, most: 1 })).toEqual(["r3"]);
    expect(await ids({ before: 5, most: 9 })).toEqual(["r2"]);
    expect([await table.recordsWith("s"), await table.files()]).toEqual([["a"], new Set("fgh")]);
  });

  test("a session is stored from its first message, as it was, for one writer at a time", async () => {
    const { sessions } = await fresh();
    const choice = { ...entry("0"), type: "model_change", message: undefined, modelId: "m" };
    const entries = [choice, entry("1", AWKWARD, { later: { field: 1 } }), entry("2")];
    const log = await sessions.create({ header: header("abc"), entries: [] });
    await log.append(entries[0]);
    expect(await sessions.has("abc")).toBe(false);
    await log.append(entries[1]);
    expect(await sessions.has("abc")).toBe(true);
    expect(await sessions.remove("abc")).toBe(false);
    expect((await sessions.read("abc")).entries).toHaveLength(2);
    await log.close();
    await expect(log.append(entries[2])).rejects.toThrow("has been closed");

    const again = await sessions.open("abc");
    await again.append(entries[2]);
    await again.close();
    expect(await sessions.read("abc")).toEqual({ header: header("abc"), entries });
    expect([await sessions.remove("abc"), await sessions.has("abc")]).toEqual([true, false]);
    await expect(sessions.read("abc")).rejects.toThrow('There is no session "abc"');
  });

  test("a session is found by its name or the start of its id, and listed by what it says", async () => {
    const { sessions } = await fresh();
    const sender = { platform: "test", user: "1", chat: "2" };
    const first = entry("1", "Dill at 100%");
    const entries = [{ ...first, message: { ...first.message, sender } }, entry("2", "ÄPFEL")];
    const named = await sessions.create({ header: header("ab1"), entries });
    await named.append({ ...entry("3"), type: "session_info", name: "Jars" });
    await named.close();
    await (await sessions.create({ header: header("ab2"), entries: [entry("1")] })).close();

    for (const wanted of ["jars", "AB1"])
      expect((await sessions.read(wanted)).header.id).toBe("ab1");
    await expect(sessions.open("ab")).rejects.toThrow("2 sessions match");
    const list = (query) => Array.fromAsync(sessions.list(query));
    const summary = { id: "ab1", agent: "pickle", cwd: "/", name: "Jars", title: "Dill at 100%" };
    for (const query of ["äpfel", "%", "JAR", "ab1", " äpfel  jars dill"]) {
      expect(await list(query)).toMatchObject([{ ...summary, source: "platform-test:1:2" }]);
    }
    expect([(await list()).length, await list("_")]).toEqual([2, []]);
    expect(await list("dill pears")).toEqual([]);
  });

  test("a follower is told what is added and removed, and reads on from where it was", async () => {
    const { sessions } = await fresh();
    const make = (id) => sessions.create({ header: header(id), entries: [entry("1", AWKWARD)] });
    const [growing, still] = [await make("growing"), await make("still")];
    await still.close();
    const follower = await sessions.follow();
    onTestFinished(follower.close);
    const read = (...args) => Array.fromAsync(follower.read(...args));
    const first = await follower.changes(false);
    expect([first.isAll, [...first.versions.keys()].sort()]).toEqual([true, ["growing", "still"]]);
    const [piece] = await read("growing");
    expect(piece).toMatchObject({ header: header("growing"), entries: [entry("1", AWKWARD)] });

    await growing.append(entry("2"));
    await growing.close();
    const { versions, isAll } = await follower.changes(false);
    expect([isAll, typeof versions.get("growing")]).toEqual([false, "string"]);
    expect(versions.get("growing")).not.toBe(first.versions.get("growing"));
    expect(await read("growing", piece.position)).toMatchObject([{ entries: [entry("2")] }]);

    const removed = [];
    sessions.afterRemove.add(async (id) => removed.push(id));
    await sessions.remove("sti");
    await (await make("new")).close();
    const last = await follower.changes(false);
    expect([removed, await read("still")]).toEqual([["still"], []]);
    expect(last.isAll || last.versions.has("still")).toBe(true);
    expect([last.versions.get("still"), last.versions.has("new")]).toEqual([undefined, true]);
  });
}
