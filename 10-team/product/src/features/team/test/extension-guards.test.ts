// An extension's guard applies to a teammate.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { spy } from "../../../../test/support/extensions.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";

test("a teammate is guarded too, in a session of its own", async () => {
  const { seen, source } = spy();
  const body = `pi.on("tool_call", ({ toolName }, ctx) => {
    if (toolName === "write") return { block: seen.push(ctx.sessionManager.getSessionId()) > 0 };
  })`;
  const workspace = folder({ "extensions/a.ts": source(body) });
  const api = await fakeApi([call("team_spawn", { name: "ann", prompt: "Scribble" })]);
  api.otherwise = ({ messages }) =>
    messages.length === 1 ? [call("write", { path: "a", content: "" })] : "ok";
  await chat([], { ...api, workspace, args: ["-p", "go", "--yes"] });
  expect(seen).toHaveLength(1);
  expect(readFileSync(join(workspace, ".history", `${seen[0]}.jsonl`), "utf8")).not.toContain(
    '"text":"go"',
  );
  expect(existsSync(join(workspace, "files/a"))).toBe(false);
});
