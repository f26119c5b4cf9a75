// /undo of commands that ran after an approval.
// Needs: approvals, crons

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { scene } from "../../approvals/test/approvals-helpers.ts";

const bash = (command) => [call("bash", { command })];
const until = (run, read) => run.clock.eventually(read, 500);
const said = (run) => until(run, () => run.fake.texts().join("\n"));
const textIn = (run, path) => readFileSync(join(run.workspace, path), "utf8");

test("one /undo puts back what a turn changed, before and by its approved commands", async () => {
  const run = await scene({ files: { "files/list.txt": "dill\n" } });
  run.api.script([call("write", { path: "plan.txt", content: "Salt." })]);
  await run.hold(bash("echo salt > list.txt"));
  run.api.script(bash("touch new.txt"), "Changed.");
  await run.tell("/approve");
  await said(run).toContain("command: touch new.txt");
  await run.tell("/approve");
  await said(run).toContain("Changed.");
  expect(await run.ask("/diff")).toMatch(/-dill\n\+salt/);
  expect(await run.ask("/undo")).toMatch(/list\.txt.*new\.txt.*plan\.txt/s);
  expect(textIn(run, "files/list.txt")).toBe("dill\n");
  expect(existsSync(join(run.workspace, "files/new.txt"))).toBe(false);
});
