// The usual storage: queues in SQLite, and sessions in files.

import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { fileStore } from "../src/base/sessions/file-store.ts";
import { sqliteStore } from "../src/base/store/index.ts";
import { chat } from "./support/brine.ts";
import { folder } from "./support/files.ts";
import { sessionFiles } from "./support/sessions.ts";
import { storageContract } from "./support/storage-contract.ts";

storageContract(() => {
  const place = folder();
  return async (clock) => {
    const store = await sqliteStore(join(place, "server.db"), clock);
    onTestFinished(store.close);
    return { store, sessions: fileStore(place, expect.fail), close: store.close };
  };
});

test("a config that asks for storage which no feature offers does not run on files", async () => {
  const workspace = folder({ "config.user.yaml": "storage: { url: other://me:hush@127.0.0.1/a }" });
  for (const args of [[], ["server"]]) {
    const { code, stderr } = await chat(["Hello"], { workspace, args });
    expect([code, stderr]).toEqual([1, expect.stringContaining("storage needs a feature")]);
    expect(stderr).not.toContain("hush");
  }
  expect(sessionFiles(workspace)).toEqual([]);
});
