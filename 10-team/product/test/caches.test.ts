// A turn reuses what earlier turns worked out. Every edit must still apply from the next message.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { diskCache } from "../src/lib/disk-cache.ts";
import { chats, USER } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";

/** Nothing is cached from a new file. This stops the clock an hour on, so that all files are old. */
function ageAllFiles() {
  const spy = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3_600_000);
  onTestFinished(() => spy.mockRestore());
}

/** Waits out a tick of the file system's clock first, so that the edit gets a time of its own. */
async function edit(root, files) {
  await setTimeout(15);
  put(root, files);
}

test("a value is computed again after a change, and each time while its file is new", async () => {
  const root = folder({ a: "1" });
  let [version, computed] = [1, 0];
  const cached = diskCache(() => version);
  const get = () =>
    cached("", (watch) => {
      watch(join(root, "a"));
      watch(join(root, "absent"));
      return ++computed;
    });
  const hold = vi.spyOn(Date, "now").mockReturnValue(Date.now());
  expect([get(), get()]).toEqual([1, 2]);
  hold.mockRestore();
  ageAllFiles();
  expect([get(), get()]).toEqual([3, 3]);
  await edit(root, { a: "2" });
  expect([get(), get()]).toEqual([4, 4]);
  await edit(root, { absent: "" });
  expect([get(), get()]).toEqual([5, 5]);
  version++;
  expect([get(), get()]).toEqual([6, 6]);
});

test("the prompt holds still, and follows each new, edited or deleted file", async () => {
  ageAllFiles();
  const { api, ask, workspace } = await chats({ files: { "skills/group/empty/README.md": "" } });
  const skill = (description) => `---\ndescription: ${description}\n---\nDo it.`;
  await ask("Hi");
  await ask("Hi");
  expect(api.requests[1]).toMatchObject({
    system: api.requests[0].system,
    tools: api.requests[0].tools,
  });

  for (const [path, content = (text) => text] of [
    ["AGENTS.md"],
    ["bootstrap.md"],
    ["files/CLAUDE.md"],
    ["agents/pickle/soul.md"],
    ["skills/tea/SKILL.md", skill],
    ["skills/group/empty/SKILL.md", skill],
  ]) {
    const upper = path.replace(/\w+(?=\.md)/, (name) => name.toUpperCase());
    rmSync(join(workspace, upper), { force: true });
    await ask("Hi");
    for (const text of ["Marker one", "Marker two"]) {
      await edit(workspace, { [path]: content(text) });
      await ask("Hi");
      expect(api.system(), path).toContain(text);
    }
    await setTimeout(15);
    rmSync(join(workspace, path));
    await ask("Hi");
    expect(api.system(), path).not.toContain("Marker");
  }
});

test("a new secret is masked in the very next message, wherever it was put", async () => {
  ageAllFiles();
  const run = await chats();
  await run.ask("Hi");
  const agent = (key) => `---\nllm: {api_key: ${key}}\n---\nYou cook.`;
  const places = [
    [".env", (key) => `SOME_TOKEN=${key}`],
    ["agents/cook/AGENT.md", agent],
    ["agents/cook/AGENT.md", agent],
    ["keys.json", (key) => JSON.stringify([{ provider: "openai", api_key: key }])],
  ];
  for (const [index, [path, content]] of places.entries()) {
    const key = `new-secret-012345678${index}`;
    await edit(run.workspace, { [path]: content(key) });
    await run.ask(`It is ${key}`);
    expect(run.api.said().at(-1), path).toBe("user: It is [secret]");
  }
});

test("an edit to an agent's tools or model applies from the next message", async () => {
  ageAllFiles();
  const { api, ask, workspace } = await chats();
  await ask("Hi");
  const front = "tools: [ls]\nmodel: claude-haiku-5-5";
  await edit(workspace, { "agents/pickle/AGENT.md": `---\n${front}\n---\nBe brief.` });
  await ask("Hi");
  expect(api.requests[1]).toMatchObject({ model: "claude-haiku-5-5", tools: [{ name: "ls" }] });
});

test("a plain user is offered only their own tools, and a call of another is still refused", async () => {
  const { api, ask } = await chats({ args: ["--yes"] });
  const offered = () => api.requests.at(-1).tools.map(({ name }) => name);
  await ask("Hi");
  expect(offered()).toContain("bash");
  api.script([call("bash", { command: "echo ran" }), call("bsah")]);
  await ask("Hi", { user: USER });
  expect(offered()).toEqual(["load_skill", "set_timezone"]);
  expect(api.results().map(({ text }) => text)).toEqual([
    expect.stringContaining("closed to this sender"),
    expect.not.stringContaining("bash"),
  ]);
});
