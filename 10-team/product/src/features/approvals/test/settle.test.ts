// What follows an answer. The feature runs alone, and the test plays the server's part.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { standInApp } from "../../../../test/support/app.ts";
import { eventually } from "../../../../test/support/brine.ts";
import { folder } from "../../../../test/support/files.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { HOUR } from "../../../../test/support/timed-chats.ts";
import { sqliteStore } from "../../../base/store/index.ts";
import { openCollection } from "../collection/index.ts";
import approvals from "../index.ts";

const sender = {
  platform: "test",
  chat: "1",
  user: "1",
  name: "Ann",
  role: "owner",
  conversation: "c",
};

/** With one request open. The call lasts until it is stopped. */
async function feature(peers) {
  const clock = manualClock();
  const store = await sqliteStore(undefined, clock);
  const limits = { file_bytes: 1e6, waiting_approvals: 9, output_bytes: 1e4, output_lines: 99 };
  const shared = { ...clock, limits, warn: expect.fail };
  const workspace = folder();
  const collection = openCollection(join(workspace, "approvals"), shared);
  const [inbox, outbox] = [store.queue("inbox"), store.queue("outbox")];
  const state = { cancelled: undefined, runs: 0, grants: 0 };
  const parts = { ...shared, collection, inbox, outbox };
  const bash = {
    name: "bash",
    run: (_, { signal }) =>
      new Promise((_, reject) => {
        state.runs++;
        signal.addEventListener("abort", () => reject(new Error("Killed")));
      }),
  };
  const app = standInApp(
    {
      ...parts,
      workspace,
      store,
      cwd: "/",
      config: { approvals: { expire_hours: 1 } },
      engine: { toolsFor: () => [bash] },
      storage: { peers, sessions: { has: async () => false } },
      agents: { load: () => ({}) },
      people: { roleOf: () => "owner" },
      home: { place() {} },
      consent: { accept: async () => void state.grants++ },
    },
    [{ whyCancelled: () => state.cancelled }],
  );
  const features = approvals.start(app);
  const defer = features.find((each) => each.deferCall).deferCall;
  const { running, stop } = features.find((each) => each.stop);
  const { tick } = features.find((each) => each.tick);
  onTestFinished(() => stop().then(store.close));
  const session = { id: "s", cwd: "/", agent: { name: "Pickle" }, log: { header: { id: "s" } } };
  const offer = { reason: "This chat has read a page.", grant: { tool: "bash" }, rules: [] };
  const asked = { tool: { name: "bash" }, input: { command: "sleep 9" } };
  await expect(defer(asked, { sender, session, signal: {} }, offer)).rejects.toThrow("Not run yet");

  const commandOf =
    ([answering]) =>
    (name, args = "") =>
      answering
        .commands()
        .find((each) => each.name === name)
        .execute(args, session, { sender });
  const inPlainChat = async () => {
    const own = await sqliteStore(undefined, clock);
    onTestFinished(own.close);
    return commandOf([approvals.start({ ...app, options: { command: "chat" }, store: own })]);
  };
  const dataIn = async (queue) => (await queue.waiting()).map(({ data }) => data);
  const after = (queue) => eventually(() => tick().then(() => dataIn(queue)));
  const [request] = await collection.list();
  /** Another server on the same store, as after a crash. Returns its tick. */
  const restart = () => approvals.start(app).find((each) => each.tick).tick;
  const command = commandOf(features);
  return {
    ...parts,
    store,
    clock,
    state,
    request,
    running,
    tick,
    after,
    dataIn,
    command,
    inPlainChat,
    restart,
  };
}

test.each([
  ["The owner rejected the request.", ({ command }) => command("reject")],
  ["The owner asked for a change.", ({ command }) => command("revise", "Use ls")],
  ["The request expired with no answer.", ({ clock }) => clock.advance(HOUR)],
])("marks a wake-up with: %s", async (refusal, end) => {
  const made = await feature();
  expect(made.request.body).toContain("This chat has read a page.");
  await end(made);
  await made.after(made.inbox).toMatchObject([{ refusal, session: "s" }]);
});

test("lists an approved call while it runs, and tells the session when it is stopped", async () => {
  const { command, running, after, inbox, request, state } = await feature();
  await command("approve");
  const id = request.id.slice(-6);
  await eventually(() => state.runs).toBe(1);
  expect(await running()).toMatchObject([{ id, what: expect.stringContaining("sleep 9") }]);
  await (await running())[0].stop();
  const notes = [expect.stringMatching(/stopped by the user.*Killed/s)];
  await after(inbox).toMatchObject([{ message: { notes } }]);
  expect(await running()).toEqual([]);
});

test("withdraws a request whose work is cancelled, refuses a yes, and wakes nobody", async () => {
  const made = await feature();
  const { state, request, collection } = made;
  state.cancelled = "The job was deleted.";
  for (const command of [made.command, await made.inPlainChat()]) {
    for (const args of ["", request.id]) {
      await expect(command("approve", args)).rejects.toThrow(/withdrawn.*The job was deleted/);
    }
  }
  const text = "Withdrawn, and not run. The job was deleted.";
  await made.after(made.outbox).toMatchObject([{ editable: true }, { text }]);
  await made.after(made.store.queue("held")).toEqual([]);
  expect((await collection.find(request.id)).state).toBe("cancelled");
  expect([state.runs, await made.dataIn(made.inbox)]).toEqual([0, []]);
});

test.each([0, 1])("ends cancelled work that was approved, with %i calls started", async (runs) => {
  const { state, collection, request, after, store, dataIn, inbox } = await feature();
  await collection.respond(request.id, { decision: "approve" }, "another program");
  if (runs > 0) await after(store.queue("held")).toMatchObject([{ started: true }]);
  state.cancelled = "The teammate was stopped.";
  await after(store.queue("held")).toEqual([]);
  expect([state.runs, await dataIn(inbox)]).toEqual([runs, []]);
});

test("an approved call that a dead server had started is not run again", async () => {
  const { command, state, restart, dataIn, inbox } = await feature();
  await command("approve");
  await eventually(() => state.runs).toBe(1);
  const tick = restart();
  const notes = [expect.stringContaining("may have run")];
  await eventually(() => tick().then(() => dataIn(inbox))).toMatchObject([{ message: { notes } }]);
  expect(state.runs).toBe(1);
});

test("a worker records an approval, and leaves the call to the gateway", async () => {
  const { command, collection, request, state, store, dataIn, running } = await feature({
    isGateway: false,
  });
  await command("approve");
  await eventually(() => collection.find(request.id)).toMatchObject({ state: "answered" });
  const [held] = await dataIn(store.queue("held"));
  expect([held.started, state.runs, running]).toEqual([undefined, 0, undefined]);
});

test("a call that is stopped while its start is being stored does not reach its tool", async () => {
  const { command, running, after, inbox, store, state } = await feature();
  const { set } = store;
  store.set = async (key, value) => {
    if (value.state === "running") await (await running())[0].stop();
    await set(key, value);
  };
  await command("approve");
  const notes = [expect.stringMatching(/stopped by the user:\nNot run/)];
  await after(inbox).toMatchObject([{ message: { notes } }]);
  expect(state.runs).toBe(0);
});

test("a stop that comes as a tick begins keeps a lasting approval from being saved", async () => {
  const { collection, request, running, tick, state } = await feature();
  await collection.respond(request.id, { decision: "approve", scope: "chat" }, "owner");
  const [listed] = await running();
  await tick();
  await listed.stop();
  expect(state).toMatchObject({ grants: 0, runs: 0 });
});
