// A crash leaves the files as they were after some write. So this copies the workspace after every
// write of one turn, and starts a server on each copy.
import fs, { cpSync, existsSync, globSync, readFileSync, rmSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { eventually } from "./support/brine.ts";
import { chats } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";

const PARTS = ["A", "B"].map((letter) => letter.repeat(4000));

/** Calls `listener` after each commit, appended line and new session. Returns how to stop. */
function afterEachWrite(listener) {
  const spies = [
    [DatabaseSync.prototype, "exec", (sql) => /^COMMIT|synchronous = FULL/.test(sql)],
    [fs, "appendFileSync", () => true],
    [fs, "linkSync", (_, file) => file.endsWith(".jsonl")],
  ].map(([owner, name, isWrite]) => {
    const original = owner[name];
    return vi.spyOn(owner, name).mockImplementation(function (...args) {
      const result = original.apply(this, args);
      if (isWrite(...args)) listener();
      return result;
    });
  });
  function stop() {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  }
  syncBuiltinESMExports();
  onTestFinished(stop);
  return stop;
}

test("after a crash at each write there is, the message is answered once and no call repeats", async () => {
  const first = await chats({ args: ["--yes"] });
  const { api, fake, workspace } = first;
  const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
  api.otherwise = ({ messages }) =>
    messages.length === 1 ? [call("bash", { command: "echo run >> runs" })] : PARTS.join("");

  const crashes = [];
  const stopCopying = afterEachWrite(() => {
    const copy = folder();
    // Without its shared-memory file, SQLite recovers from the write-ahead log.
    cpSync(workspace, copy, { recursive: true, filter: (path) => !path.endsWith("-shm") });
    crashes.push({ copy, sent: [...fake.sent], isAcknowledged: fake.unacknowledged() === 0 });
  });
  const deliverAgain = fake.hear({
    text: "Go",
    file: { name: "a.txt", bytes: Buffer.from("Dill") },
  });
  await eventually(() => fake.texts()).toEqual(PARTS);
  await first.stop();
  stopCopying();
  expect(crashes.length).toBeGreaterThan(12);

  for (const [write, { copy, sent, isAcknowledged }] of crashes.entries()) {
    rmSync(workspace, { recursive: true });
    cpSync(copy, workspace, { recursive: true });
    fake.sent = [...sent];
    api.requests.length = 0;
    if (!isAcknowledged) deliverAgain();
    const next = await chats({ fake, api, workspace, args: ["--yes"] });
    await eventually(() => fake.texts().at(-1)).toBe(PARTS[1]);
    // A command waits behind any other work in the chat, so nothing comes after its answer.
    await next.tell("/name Last");
    await eventually(() => fake.texts().at(-1)).toContain("Last");
    await next.stop();

    const when = `after write ${write + 1}`;
    // A part is sent again only if the crash came between sending it and recording that.
    const repeated = [...PARTS.slice(0, sent.length), ...PARTS.slice(Math.max(sent.length - 1, 0))];
    expect([PARTS, repeated], when).toContainEqual(fake.texts().slice(0, -1));
    const logs = globSync(join(workspace, ".history/*.jsonl")).map(read);
    expect(logs.join("").match(/"text":"Go"/g), when).toHaveLength(1);
    const isUnsure = api.requests.length > 0 && api.results()[0].text.includes("may have run");
    expect(isUnsure ? ["", "run\n"] : ["run\n"], when).toContain(
      read(join(workspace, "files/runs")),
    );
  }
}, 60_000);
