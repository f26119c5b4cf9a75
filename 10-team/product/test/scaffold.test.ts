import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NAME } from "../src/lib/name.ts";
import { fillFolder } from "../src/lib/scaffold.ts";
import { chat } from "./support/brine.ts";
import { folder, put } from "./support/files.ts";
import { snapshot } from "./support/snapshot.ts";

const MANIFEST = ".state/scaffold.json";
const read = (...path) => readFileSync(join(...path), "utf8");

function scaffolded(files, own = {}) {
  const [template, root, warnings] = [folder(files), folder(own), []];
  function start() {
    fillFolder(
      { folder: root, templates: [template], moved: {} },
      (text) => warnings.push(text),
      () => false,
    );
  }
  start();
  return { template, root, start, warnings };
}

test("an unedited default is upgraded, and an edited one only once the edit is undone", () => {
  const { template, root, start } = scaffolded({ "a.md": "one", "b.md": "one" });
  put(root, { "b.md": "mine" });
  put(template, { "a.md": "two", "b.md": "two", "c.md": "new" });
  start();
  expect(["a.md", "b.md", "c.md"].map((name) => read(root, name))).toEqual(["two", "mine", "new"]);

  put(root, { "b.md": "one" });
  start();
  expect(read(root, "b.md")).toBe("two");
});

test("a deleted skill stays deleted, even when it changes or gains a file", () => {
  const { template, root, start } = scaffolded({ "skills/a/SKILL.md": "one" });
  rmSync(join(root, "skills/a"), { recursive: true });
  put(template, { "skills/a/SKILL.md": "two", "skills/a/run.sh": "", "skills/b/SKILL.md": "b" });
  start();
  expect(existsSync(join(root, "skills/a"))).toBe(false);
  expect(read(root, "skills/b/SKILL.md")).toBe("b");
});

test("in a workspace from before the manifest, only files equal to the template's are upgraded", () => {
  const own = { "a.md": "one", "B.MD": "mine" };
  const { template, root, start } = scaffolded({ "a.md": "one", "b.md": "one" }, own);
  put(template, { "a.md": "two", "b.md": "two" });
  start();
  expect([read(root, "a.md"), read(root, "B.MD")]).toEqual(["two", "mine"]);
});

test("a default that has been replaced by a link is left alone, and so is its target", () => {
  const { template, root, start } = scaffolded({ "a.md": "one" });
  const elsewhere = folder({ "a.md": "one" });
  rmSync(join(root, "a.md"));
  symlinkSync(join(elsewhere, "a.md"), join(root, "a.md"));
  put(template, { "a.md": "two" });
  start();
  expect(read(root, "a.md")).toBe("one");
});

test("a start with nothing to do writes nothing", () => {
  const { root, start } = scaffolded({ "a.md": "one", "b.md": "one", "c/d.md": "one" });
  put(root, { "a.md": "mine" });
  rmSync(join(root, "b.md"));
  const before = snapshot(root);
  start();
  expect(snapshot(root)).toEqual(before);
});

test.each([
  ['{"version":2}', `newer ${NAME}`],
  ['{"vers', "damaged"],
])("the manifest %s is left as it is, and so are the files", (manifest, cause) => {
  const { root, warnings } = scaffolded({ "a.md": "one" }, { [MANIFEST]: manifest });
  expect(warnings).toEqual([expect.stringContaining(cause)]);
  expect(read(root, MANIFEST)).toBe(manifest);
  expect(existsSync(join(root, "a.md"))).toBe(false);
});

test("a manifest of version 1 is understood", async () => {
  const workspace = folder({
    [MANIFEST]: read(import.meta.dirname, "fixtures/scaffold-v1.json"),
    "AGENTS.md": "An older default.\n",
    "BOOTSTRAP.md": "Mine.\n",
  });
  await chat([], { workspace });
  const shipped = read(import.meta.dirname, "../default_workspace/AGENTS.md");
  expect(read(workspace, "AGENTS.md")).toBe(shipped);
  expect(read(workspace, "BOOTSTRAP.md")).toBe("Mine.\n");
  expect(existsSync(join(workspace, "skills/git"))).toBe(false);
});

test("the default agent comes back only when there is no other, and the working folder always", async () => {
  const workspace = folder({ "agents/otter/AGENT.md": "You are an otter." });
  const remove = (path) => rmSync(join(workspace, path), { recursive: true });
  await chat([], { workspace });
  remove("agents/pickle");
  remove("files");
  await chat([], { workspace, args: ["-a", "otter"] });
  expect(existsSync(join(workspace, "agents/pickle"))).toBe(false);
  expect(existsSync(join(workspace, "files"))).toBe(true);

  remove("agents/otter");
  expect((await chat(["hi"], { workspace })).stdout).toContain("You are Pickle");
});
