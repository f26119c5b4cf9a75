import * as fs from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gunzipSync, gzipSync } from "node:zlib";
import { createSync, entriesSync, WriteEntry } from "tar";
import { describe, expect, onTestFinished, test } from "vitest";
import { chat, eventually, piped } from "../../../../test/support/brine.ts";
import { chats } from "../../../../test/support/chats.ts";
import { definitionsForTest } from "../../../../test/support/definitions.ts";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { sqliteStore } from "../../../base/store/index.ts";
import { NAME } from "../../../lib/name.ts";
import { swapAll } from "../swap.ts";
import { backUp, brine, restore } from "./archives.ts";

const FIXTURE = join(FIXTURES, "backup-v1.tar.gz");
const CONFIG = { "config.user.yaml": "" };

const read = (...path) => fs.readFileSync(join(...path), "utf8");
const tree = (root) => fs.readdirSync(root, { recursive: true }).sort();
const asideIn = (workspace) => {
  const replaced = join(workspace, ".state/replaced");
  return join(replaced, fs.readdirSync(replaced).sort().at(-1));
};

test("a backup of version 1 restores, and its session goes on", async () => {
  const { workspace, stdout } = await restore(FIXTURE);
  expect(stdout).toContain("1 outgoing message");
  expect(read(workspace, "../notes/dill.md")).toBe("They like dill.\n");
  expect(fs.readlinkSync(join(workspace, "files/latest"))).toBe("list.txt");
  const api = await fakeApi();
  await chat(["Next"], { ...api, workspace, args: ["-c"] });
  expect(api.said().at(0)).toContain("They like dill.");
});

test("files come back with their modes, times and links, and what passes is left out", async () => {
  const long = `files/${"é".repeat(100)}/yarn.lock`;
  const big = Buffer.alloc(3_000_001, "dill");
  const passing = [
    ".logs/a.log",
    ".history/.locks/a",
    ".state/memory/p/owner/index.db",
    ".state/a.lock",
  ];
  const workspace = folder({ ...CONFIG, [long]: "kept", "files/big": big, "files/run": "" });
  for (const path of passing) put(workspace, { [path]: "" });
  fs.chmodSync(join(workspace, "files/run"), 0o755);
  fs.utimesSync(join(workspace, "files/run"), 1000, 1000);
  const elsewhere = folder({ private: "" });
  fs.symlinkSync(elsewhere, join(workspace, "files/out"));
  expect((await brine(workspace, "backup")).code).toBe(0);

  const { file, stdout, names } = await backUp(workspace);
  expect(stdout).toMatch(/1 lead out: workspace\/files\/out.*holds your keys/s);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(names.join()).not.toMatch(/\.log|\.locks|index\.db|a\.lock|private|brine-backup/);
  expect((await brine(workspace, "backup", file)).stderr).toContain("is there already");

  const { workspace: copy } = await restore(file);
  expect(read(copy, long)).toBe("kept");
  expect(fs.readFileSync(join(copy, "files/big")).equals(big)).toBe(true);
  expect(fs.statSync(join(copy, "files/run"))).toMatchObject({ mode: 0o100755, mtimeMs: 1e6 });
  expect(fs.readlinkSync(join(copy, "files/out"))).toBe(elsewhere);
});

test("a database is saved with what is committed, and one that cannot be read is named", async () => {
  const workspace = folder(CONFIG);
  using database = new DatabaseSync(join(workspace, "shop"));
  database.exec(`PRAGMA journal_mode = WAL; CREATE TABLE jars (name);
    INSERT INTO jars VALUES ('dill'); BEGIN; INSERT INTO jars VALUES ('half')`);
  const { file, names } = await backUp(workspace);
  expect(names.join()).not.toContain("-wal");
  using copy = new DatabaseSync(join((await restore(file)).workspace, "shop"));
  expect(copy.prepare("SELECT name FROM jars").all()).toEqual([{ name: "dill" }]);

  put(workspace, { broken: "SQLite format 3\0 and then nonsense" });
  const run = await brine(workspace, "backup");
  expect(run).toMatchObject({ code: 1, stdout: expect.stringContaining("Saved 2 files") });
  expect(run.stderr).toContain("broken is not in the backup");
});

test("what a restore replaces is moved aside, even if the config is broken", async () => {
  const workspace = folder({ ...CONFIG, "files/a": "old", ".logs/a.log": "log" });
  const { file } = await backUp(workspace);
  put(workspace, { "config.user.yaml": "[", "files/a": "new", extra: "more", ".state/x": "x" });
  expect((await restore(file, workspace)).stdout).toContain(asideIn(workspace));
  expect([read(workspace, "files/a"), read(workspace, ".logs/a.log")]).toEqual(["old", "log"]);
  const aside = join(asideIn(workspace), "workspace");
  expect(["files/a", "extra", ".state/x"].map((path) => read(aside, path))).toEqual([
    "new",
    "more",
    "x",
  ]);
  expect((await backUp(workspace)).names.join()).not.toContain("extra");

  const home = folder({ "thesis.txt": "" });
  expect((await brine(home, "restore", file)).stderr).toContain("is not a workspace");
  expect((await brine(home, "backup")).stderr).toContain("There is no workspace");
  expect(tree(home)).toEqual(["thesis.txt"]);
});

test("--no-secrets leaves out keys wherever Brine keeps them, and a restore keeps those in place", async () => {
  const files = [
    ".env",
    "files/.env.local",
    "keys.json",
    "spare.json",
    ".state/api-token",
    ".state/wechat.json",
  ];
  const workspace = folder({
    ...Object.fromEntries(files.map((path) => [path, "KEYS_FILE_PATH=spare.json # hush-1234"])),
    "config.user.yaml":
      "llm:\n  api_key: hush-1234\n  # api_key: 'hush-5678'\n  max_tokens: 10000000\n" +
      'channels: {"telegram": {"bot_token":"1:hush-1234"}, wecom: {bot_secret: hush-1234}}\nwebsearch:\n  api_key: ${BRAVE_KEY}\n',
    "agents/a/AGENT.md": "---\nllm:\n  api_key: >-\n    hush-1234\n---\nThe key: patience-1.\n",
  });
  const { file, stdout } = await backUp(workspace, "--no-secrets");
  expect(gunzipSync(fs.readFileSync(file)).includes("hush")).toBe(false);
  expect(stdout).toContain("API_KEY_2, API_KEY_3, BOT_TOKEN_4");
  await restore(file, workspace);
  expect(read(workspace, "config.user.yaml")).toMatch(/\{API_KEY_2}.*10000000.*\{BRAVE_KEY}/s);
  expect(read(workspace, "agents/a/AGENT.md")).toContain(
    "    ${API_KEY_1}\n---\nThe key: patience-1.",
  );
  await backUp(workspace);
  for (const path of [".env", ".state/api-token"]) expect(read(workspace, path)).toContain("hush");
});

describe("a folder that is outside the workspace", () => {
  test.each(["config", "link"])("by %s comes back, but never over another's", async (how) => {
    const vault = join(folder({ "vault/a.md": "old" }), "vault");
    const workspace = folder({
      "config.user.yaml": how === "link" ? "" : `memories_path: ${vault}`,
    });
    if (how === "link") fs.symlinkSync(vault, join(workspace, "memories"));
    const { file } = await backUp(workspace);
    put(vault, { "a.md": "new" });

    const { workspace: copy, stdout } = await restore(file);
    expect(stdout).toContain(`${vault} is left alone`);
    const [, inside] = /memories_path: (.*)/.exec(read(copy, "config.user.yaml"));
    expect([read(vault, "a.md"), read(copy, inside, "a.md")]).toEqual(["new", "old"]);

    await restore(file, workspace);
    expect([read(vault, "a.md"), read(asideIn(workspace), "outside/0/a.md")]).toEqual([
      "old",
      "new",
    ]);

    for (const lost of [vault, workspace]) fs.rmSync(lost, { recursive: true });
    await restore(file, workspace);
    expect(read(vault, "a.md")).toBe("old");
  });

  // Where there is a /dev/shm it is another file system, so files are copied and not renamed.
  test("on another disk comes back with its links", async () => {
    const vault = fs.mkdtempSync(join(fs.existsSync("/dev/shm") ? "/dev/shm" : folder(), "brine-"));
    onTestFinished(() => fs.rmSync(vault, { recursive: true }));
    put(vault, { "a/note.md": "old" });
    fs.symlinkSync("a/note.md", join(vault, "latest"));
    const workspace = folder({ "config.user.yaml": `memories_path: ${vault}` });
    const { file } = await backUp(workspace);
    put(vault, { "a/note.md": "new" });
    await restore(file, workspace);
    expect(read(vault, "latest")).toBe("old");
    expect(read(asideIn(workspace), "outside/0/latest")).toBe("new");
  });

  test("is found from where the workspace was named, when that is a link", async () => {
    const home = folder({ "notes/a.md": "" });
    fs.symlinkSync(folder({ "config.user.yaml": "memories_path: ../notes" }), join(home, "link"));
    expect((await backUp(join(home, "link"))).names).toContain("outside/0/a.md");
  });
});

describe("an archive is refused, with nothing changed,", () => {
  const good = fs.readFileSync(FIXTURE);
  const flipped = (at) => good.map((byte, index) => (index === at ? byte ^ 1 : byte));
  const link = (path, linkpath) => new WriteEntry({ path, linkpath, type: "SymbolicLink" });
  const file = (path, text = "") => new WriteEntry({ path }, text);
  function made(more, { outward = [], ...changes } = {}) {
    const manifest = {
      ...JSON.parse(entriesSync(good).next().value.text()),
      outside: [],
      ...changes,
    };
    const files = 1 + more.filter(({ type }) => type === "File").length;
    const all = [
      file("manifest.json", JSON.stringify(manifest)),
      file("workspace/config.user.yaml"),
      ...more,
      file("closing.json", JSON.stringify({ files, outward })),
    ];
    return Buffer.concat([...createSync({ gzip: true, preservePaths: true }, all)]);
  }
  const out = { outward: ["workspace/a", "workspace/.state"] };

  test.each([
    ["if it is empty", () => "", "not a backup"],
    ["if it is text", () => gzipSync("hello"), "not a backup"],
    ["if it is another program's", () => made([], { format: "other" }), "not a backup"],
    ["if it is newer", () => made([], { version: 2 }), `newer ${NAME}`],
    ["if its last byte is lost", () => good.subarray(0, -1), "damaged"],
    [
      "if it was cut before it was packed",
      () => gzipSync(gunzipSync(good).subarray(0, -2048)),
      "damaged",
    ],
    ["if its checksum is wrong", () => flipped(good.length - 6), "damaged"],
    [
      "if its queues are damaged",
      () => made([file("workspace/.state/server.db", "x".repeat(999))]),
      "cannot be read",
    ],
    ["if a path holds ..", () => made([file("workspace/../../../../x")]), "has no place"],
    ["if a path is absolute", (root) => made([file(join(root, "x"))]), "has no place"],
    ["if a link leads out", () => made([link("workspace/a", "../..")]), "is a link"],
    [
      "if a file lies behind a link",
      (root) => made([link("workspace/a", root), file("workspace/a/x")], out),
      "is a link",
    ],
    ["if its state is a link", (root) => made([link("workspace/.state", root)], out), "is a link"],
    [
      "if it has a hard link",
      () => made([new WriteEntry({ path: "workspace/a", type: "Link", linkpath: "b" })]),
      "not a file",
    ],
  ])("%s", async (_, bytesFor, problem) => {
    const root = folder({ "used/config.user.yaml": "# mine" });
    put(root, { "bad.tar.gz": bytesFor(root) });
    const before = tree(root);
    for (const name of ["used", "new/deep"]) {
      const { code, stderr } = await brine(join(root, name), "restore", join(root, "bad.tar.gz"));
      expect([code, stderr]).toEqual([1, expect.stringContaining(problem)]);
    }
    expect(tree(root)).toEqual(before);
  });
});

test("a swap that fails is undone, and one that was cut off is finished", () => {
  const root = folder({ "live/a": "old", "live/b/c": "old", "new/a": "new", "new/b/c": "new" });
  const swap = {
    folder: join(root, "live"),
    incoming: join(root, "new"),
    aside: join(root, "aside"),
  };
  const marker = join(root, "cleared");
  const both = (name) => [read(root, name, "a"), read(root, name, "b/c")];
  const stuck = { ...swap, folder: join(root, "in-the-way/x"), incoming: folder({ x: "" }) };
  put(root, { "in-the-way": "" });
  expect(() => swapAll([swap, stuck], marker, () => false)).toThrow("ENOTDIR");
  expect([...both("live"), ...both("new")]).toEqual(["old", "old", "new", "new"]);

  for (const path of ["live/a", "live/b"])
    fs.renameSync(join(root, path), join(root, path.replace("live", "aside")));
  put(root, { cleared: "" });
  fs.renameSync(join(root, "new/a"), join(root, "live/a"));
  swapAll([swap], marker, () => false);
  expect([...both("live"), ...both("aside")]).toEqual(["new", "new", "old", "old"]);
});

test("a restore that was cut off half way cannot be cancelled, and the next start finishes it", async () => {
  const workspace = folder({ ...CONFIG, "files/a": "old" });
  const { file } = await backUp(workspace);
  put(workspace, { "files/a": "new" });
  const work = { restore: () => Promise.reject(new Error("Cut off")) };
  const definitions = [...definitionsForTest(), { backup: async () => ({ work }) }];
  const cut = await chat([], { workspace, definitions, args: ["restore", file] });
  expect(cut.stderr).toContain("Cut off");

  expect((await brine(workspace, "restore", "--cancel")).stderr).toContain("cut off half way");
  expect((await brine(workspace)).stderr).toContain(`What it replaced is in ${asideIn(workspace)}`);
  expect([read(workspace, "files/a"), read(asideIn(workspace), "workspace/files/a")]).toEqual([
    "old",
    "new",
  ]);
});

describe("with a server", () => {
  test("a restore into its workspace waits until it has stopped, and can be called off", async () => {
    const run = await chats({ files: { "files/a": "old" } });
    const { workspace } = run;
    const { file } = await backUp(workspace);
    put(workspace, { "files/a": "new" });
    expect((await restore(file, workspace)).stdout).toContain("a server is using");
    expect((await brine(workspace, "restore", "--cancel")).code).toBe(0);
    expect((await brine(workspace, "restore", "--finish")).stderr).toContain("No restore");

    await restore(file, workspace);
    expect((await brine(workspace, "restore", "--finish")).code).toBe(1);
    expect([await run.ask("Hello"), read(workspace, "files/a")]).toEqual(["ok", "new"]);
    await run.stop();
    await run.restart();
    expect(read(workspace, "files/a")).toBe("old");
  });

  test("a restore waits for an open chat too", async () => {
    const run = piped(await fakeApi());
    run.stdin.write("Hello\n");
    await eventually(() => run.stdout).toContain("ok");
    const { file } = await backUp(run.workspace);
    expect((await restore(file, run.workspace)).stdout).toContain("a chat is using");
    run.stdin.end();
    await run.exit;
  });

  test.each([
    [[], { inbox: 0, outbox: 0, undelivered: 1, cursors: undefined }],
    [["--keep-queues"], { inbox: 1, outbox: 1, undelivered: 0, cursors: [] }],
  ])("queues after a restore with %j", async (flags, expected) => {
    const open = (workspace) =>
      sqliteStore(join(workspace, ".state/server.db"), { now: () => new Date() });
    const workspace = folder(CONFIG);
    const live = await open(workspace);
    for (const id of ["inbox", "outbox"]) await live.queue(id).add({ id, lane: "a", data: {} });
    await live.set("channel:test:cursors", []);
    const { file } = await backUp(workspace);
    await live.close();

    const store = await open((await restore(file, undefined, ...flags)).workspace);
    const found = { cursors: await store.get("channel:test:cursors") };
    for (const name of ["inbox", "outbox", "undelivered"])
      found[name] = (await store.queue(name).waiting()).length;
    await store.close();
    expect(found).toEqual(expected);
  });
});
