// Makes writes fail in the test's process, as they do on a full disk.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { DatabaseSync } from "node:sqlite";
import { onTestFinished, vi } from "vitest";
import { eventually } from "./brine.ts";

/** Until `free` is called, no database on disk can be written, and no file appended to. */
export function fillDisk() {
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

export const isStuck = (read) => eventually(read).toContain("Work goes on when it can be written");
