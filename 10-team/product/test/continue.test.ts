// `-c` and the picker go by the working folder.
import { cpSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SessionManager } from "../src/index.ts";
import { chat, eventually, KEYS, piped, terminal } from "./support/brine.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";

async function twoProjects() {
  const [api, workspace, a, b] = [await fakeApi(), folder(), folder(), folder()];
  const options = (cwd, ...args) => ({ ...api, workspace, args: ["--cwd", cwd, ...args] });
  await chat(["In A"], options(a));
  await chat(["In B"], options(b));
  const link = join(folder(), "link");
  symlinkSync(a, link);
  return { api, workspace, a, b, link, options };
}

test("-c takes this folder's latest session, by a link too", async () => {
  const { api, a, b, link, options } = await twoProjects();
  await chat(["Again"], options(a, "-c"));
  await chat(["Later in B"], options(b));
  const { stderr } = await chat(["By a link"], options(link, "-c"));
  expect([api.said()[0], stderr]).toEqual(["user: In A", ""]);
});

test("-c starts a new session in a folder that has none, even if another's folder is gone", async () => {
  const { api, b, options } = await twoProjects();
  rmSync(b, { recursive: true });
  const { stderr } = await chat(["In C"], options(folder(), "-c"));
  expect(api.said()).toEqual(["user: In C"]);
  expect(stderr).toContain("no earlier session to continue in");
});

test("-c in a copy of a workspace goes on in what began in its files/", async () => {
  const [api, copy] = [await fakeApi(), folder()];
  const { workspace } = await chat(["At home"], api);
  await chat(["Elsewhere"], { ...api, workspace, args: ["--cwd", folder()] });
  cpSync(workspace, copy, { recursive: true, preserveTimestamps: true });
  await chat(["Moved"], { ...api, workspace: copy, args: ["-c"] });
  expect(api.said()[0]).toBe("user: At home");
});

test("the picker puts this folder's sessions first, and says where the others began", async () => {
  const { a, b, options } = await twoProjects();
  const tty = await terminal({ ...options(a, "-r"), first: /./ });
  await eventually(tty.screen).toMatch(new RegExp(`In A\\n.*In B +\\(in ${b}\\)`));
  tty.press(KEYS.enter);
  await eventually(tty.lastLine).toBe("you>");
});

test("RPC's -c and the SDK's list go by the folder too", async () => {
  const { workspace, link, options } = await twoProjects();
  const run = piped(options(link, "--mode", "rpc", "-c"));
  run.stdin.end('{"type":"get_messages"}\n');
  await run.exit;
  expect(run.stdout).toContain("In A");
  const listed = await SessionManager.list(link, join(workspace, ".history"));
  expect(listed).toMatchObject([{ firstMessage: "In A" }]);
});
