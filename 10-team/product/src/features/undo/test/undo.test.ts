import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { chats, USER } from "../../../../test/support/chats.ts";
import { call, fakeApi, KEY } from "../../../../test/support/fake-api.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { snapshot } from "../../../../test/support/snapshot.ts";
import { NAME } from "../../../lib/name.ts";
import { bash, committed, edit, gitIn, project, treeOf, write } from "./undo-helpers.ts";

/** All that undo has stored, with git's objects unpacked. */
function stored(workspace) {
  const root = join(workspace, ".state/undo");
  const objects = readdirSync(join(root, "snapshots")).map((name) => {
    const args = ["--git-dir", join(root, "snapshots", name), "cat-file", "--batch-all-objects"];
    return execFileSync("git", [...args, "--batch"], { encoding: "latin1", maxBuffer: 1e8 });
  });
  return [...Object.values(treeOf(root)), ...objects].join("\n");
}

describe.skipIf(!has("git"))("/undo", () => {
  test("goes back a turn at a time, after a restart, and /redo comes forward", async () => {
    const { turn, type, tree, api } = await project({ a: "one\n", "docs/b": "two\n" });
    const states = [tree()];
    await turn(edit("a", "one", "1"), write("new/deep/c", "three\n"));
    states.push(tree());
    await turn(call("read", { path: "a" }));
    await turn(bash("rm -r docs; mv a z; echo more >> new/deep/c"));
    states.push(tree());

    const diff = await type("/diff");
    expect(diff).toContain("  deleted a\n  deleted docs/b\n  changed new/deep/c\n  created z\n");
    expect(diff).toContain("=== new/deep/c\n@@ line 1\n three\n+more\n");
    expect(tree()).toEqual(states[2]);

    expect(await type("/undo")).toMatch(
      /Undid the changes made after "go" .*\n {2}restored a\n {2}restored docs\/b\n {2}restored new\/deep\/c\n {2}removed {2}z\n/,
    );
    expect(tree()).toEqual(states[1]);
    await type("/undo");
    expect(tree()).toEqual(states[0]);
    expect(await type("/undo")).toContain("There is nothing to undo.");

    await type("/redo");
    expect(tree()).toEqual(states[1]);
    expect(await type(["/redo", "/redo"])).toContain("There is nothing to redo.");
    expect(tree()).toEqual(states[2]);

    await turn();
    expect(api.said().join("\n")).toMatch(/<files-put-back>\nThe user ran \/undo.*removed {2}z/s);
  });

  test("leaves what the user has changed since, until it is forced", async () => {
    const { turn, type, read, cwd } = await project({ a: "old", b: "old" });
    await turn(bash("echo new | tee a b c"));
    put(cwd, { a: "mine", c: "mine too" });

    expect(await type("/undo")).toContain("restored b\nLeft alone, as changed since:\n  a\n  c\n");
    expect(["a", "b", "c"].map(read)).toEqual(["mine", "old", "mine too"]);
    put(cwd, { b: "later" });
    await type("/undo force");
    expect([...["a", "b"].map(read), existsSync(join(cwd, "c"))]).toEqual(["old", "later", false]);
    expect(await type("/redo")).toContain("/redo force");
    expect(["a", "b", "c"].map(read)).toEqual(["mine", "later", "mine too"]);
    await type("/redo force");
    expect(read("b")).toBe("new\n");
    await type("/undo");
    expect(read("b")).toBe("later");
  });

  test("keeps what the user changes between two calls of one turn", async () => {
    const { turn, type, read, cwd } = await project({ a: "1", b: "1", c: "1" });
    await turn(bash("echo 2 | tee a b"), () => {
      put(cwd, { a: "mine", b: "mine", c: "mine" });
      return [bash("rm b")];
    });
    const said = await type("/undo");

    expect(["a", "b", "c"].map(read)).toEqual(["mine", "mine", "mine"]);
    expect(said).toContain("restored b (only back to a change that someone else made");
    expect(said).toContain("changed since:\n  a\n/redo");
  });

  test("neither touches nor runs anything of the user's git", async () => {
    const { cwd, git } = committed({ "a.txt": "a\r\nb\n" });
    const outside = folder();
    const spy = `touch ${outside}/ran; cat`;
    put(cwd, { "inner/file": "inner", staged: "staged", ".gitattributes": "* text filter=spy" });
    gitIn(join(cwd, "inner"))("init", "-q");
    git("add", "staged");
    git("worktree", "add", "-q", "tree");
    for (const key of ["filter.spy.clean", "filter.spy.smudge", "core.fsmonitor"]) {
      git("config", key, spy);
    }
    const home = folder({ ".gitconfig": "[broken" });
    const env = {
      ...{ HOME: home, GIT_CONFIG_GLOBAL: join(home, ".gitconfig"), GIT_DIR: join(cwd, ".git") },
      ...{ GIT_OBJECT_DIRECTORY: outside, GIT_INDEX_FILE: join(outside, "index") },
    };
    const { turn, type, tree } = await project({}, { cwd, env });
    const gits = () => [".git", "inner/.git"].map((name) => snapshot(join(cwd, name)));
    const before = [tree(), gits()];

    await turn(bash("rm a.txt inner/file tree/a.txt staged"));
    await type(["/diff", "/undo"]);

    expect([tree(), gits()]).toEqual(before);
    expect(readdirSync(outside)).toEqual([]);
  });

  test("covers small ignored files and folders, and says what it does not", async () => {
    const many = Array.from({ length: 201 }, (_, index) => [`cache/deep/${index}`, ""]);
    const { turn, type, read } = await project({
      ...Object.fromEntries(many),
      ...{ ".gitignore": "*.local\ncache/\ndist/", "a.local": "a", "dist/b": "b" },
      "big.local": "x".repeat(2e6),
    });
    await turn(bash("rm cache/deep/0"));
    expect(await type("/undo")).toContain(
      "nothing to undo.\nChanges by commands inside cache/ are",
    );

    await turn(
      edit("cache/deep/1", "x", "y"),
      write("cache/deep/2", "new"),
      bash("rm -r *.local dist .gitignore"),
    );
    const said = await type("/undo");
    expect(["a.local", "dist/b", "cache/deep/2", "cache/deep/200"].map(read)).toEqual([
      "a",
      "b",
      "",
      "",
    ]);
    expect(said).toContain("Not covered, as undo keeps no copy of these:\n  big.local\n");
  });

  test("stores none of the workspace's secrets, and still restores a file that holds one", async () => {
    const home = folder({
      "brine/.env": "PIN=hidden-word",
      "brine/memories/note.md": "hidden-note",
      ".ssh/id_ed25519": "hidden-login",
      "brine-backup-1.tar.gz": "hidden-backup",
      "app.conf": `key=${KEY}\n`,
      "other.conf": `key=${KEY}\nport=1\n`,
    });
    const workspace = join(home, "brine");
    const { turn, type, read } = await project({}, { cwd: home, workspace, env: { HOME: home } });
    await turn(edit("other.conf", "port=1", "port=2"), bash("rm app.conf; echo A=b >> brine/.env"));

    const diff = await type("/diff");
    expect(diff).toContain("-key=[secret]\n");
    expect(diff).toContain(" key=[secret]\n-port=1");
    await type("/undo");
    expect(["app.conf", "other.conf"].map(read)).toEqual([`key=${KEY}\n`, `key=${KEY}\nport=1\n`]);
    expect(stored(workspace)).toContain("port=1");
    expect(stored(workspace)).not.toMatch(new RegExp(`${KEY}|hidden-`));
  });

  test("reaches the chat's earlier session, but not one in another folder", async () => {
    const { turn, type, read, workspace } = await project({ a: "old" });
    await turn(edit("a", "old", "new"));
    const elsewhere = await project({}, { workspace });
    expect(await elsewhere.type("/undo", [])).toContain("There is nothing to undo.");
    await type("/undo", []);
    expect(read("a")).toBe("old");
  });

  test("forgets the oldest turns, by age and by size", async () => {
    const big = (letter) => letter.repeat(200_000);
    const config = { undo: { max_bytes: 550_000 } };
    const run = await project({ a: big("a"), b: big("b"), c: big("c") }, { config });
    for (const name of "abc") await run.turn(bash(`rm ${name}`));
    expect(statSync(join(run.workspace, ".state/undo/journal.db")).size).toBeLessThan(550_000);
    expect(stored(run.workspace)).not.toContain("aaaaaaaaaaaaaaaa");
    await run.type(["/undo", "/undo", "/undo"]);
    expect(Object.keys(run.tree())).toEqual(["b", "c"]);

    run.days = 15;
    expect(await run.type("/redo")).toContain("There is nothing to redo.");
    expect(stored(run.workspace)).not.toMatch(/b{16}|c{16}/);
  });

  test("works under --no-session, and keeps nothing", async () => {
    const { type, api, read, workspace } = await project({ a: "old" });
    api.script([bash("rm a")], "Done.");
    await type(["go", "/undo"], ["--no-session"]);
    expect([read("a"), existsSync(join(workspace, ".state/undo"))]).toEqual(["old", false]);
  });
});

test.each(["cat a > b", "sort -o b a", "ls; cp a b", "echo $(cp a b)"])(
  "%s starts like a reader, and is undone all the same",
  async (command) => {
    const { turn, type } = await project({ a: "a" });
    await turn([call("bash", { command })]);
    expect(await type("/undo")).toMatch(/removed +b/);
  },
);

test.each([
  ["git is not installed", {}, true],
  ["the working folder holds over 1 file", { undo: { folder_files: 1 } }, false],
])(
  "where %s, the file tools are covered and the person is told once",
  async (why, config, bare) => {
    const programs = folder();
    cpSync(
      execFileSync("bash", ["-c", "echo -n $BASH"], { encoding: "utf8" }),
      `${programs}/bash`,
      { dereference: true },
    );
    const env = bare ? { PATH: programs } : {};
    const { turn, type, read } = await project({ a: "old", b: "old" }, { config, env });

    expect(await turn(bash("echo 1 > b"))).toContain(`but not shell commands: ${why}`);
    expect(await turn(bash("echo 2 > b"), edit("a", "old", "new"))).not.toContain(why);
    expect(await type("/undo")).toContain(
      `restored a\nChanges by its commands are not covered: ${why}`,
    );
    expect(["a", "b"].map(read)).toEqual(["old", "2\n"]);
  },
);

describe("the journal", () => {
  const FIXTURE = join(FIXTURES, "undo-v1.db");

  async function opened(change) {
    const run = await project({ "notes.txt": "new\n" });
    const file = join(run.workspace, ".state/undo/journal.db");
    cpSync(FIXTURE, file);
    using database = new DatabaseSync(file);
    database.prepare("UPDATE steps SET path = replace(path, '/project', ?)").run(run.cwd);
    database.prepare("UPDATE turns SET folder = ?, time = 0, used = ?").run(run.cwd, Date.now());
    database.exec(change);
    execFileSync("chmod", ["644", join(run.cwd, "notes.txt")]);
    return { ...run, file };
  }

  test("of version 1 opens", async () => {
    const { type, read } = await opened("");
    expect(await type("/undo")).toContain('after "Change my notes"');
    expect(read("notes.txt")).toBe("old\n");
  });

  test("of a newer version, or damaged, is left as it is and stops no edit", async () => {
    const { turn, type, read, file } = await opened("PRAGMA user_version = 2");
    const before = readFileSync(file);
    expect(await turn(edit("notes.txt", "new", "newer"))).toContain(`written by a newer ${NAME}`);
    expect([read("notes.txt"), readFileSync(file).equals(before)]).toEqual(["newer\n", true]);

    put(file, { "": "not a database, though long enough to be taken for one" });
    expect(await type("/undo")).toContain("is damaged. Delete its folder");
    rmSync(join(file, ".."), { recursive: true });
    expect(await type("/undo")).toContain("There is nothing to undo.");
  });
});

describe.skipIf(!has("git"))("in a chat app", () => {
  test("a group sees names only, and an admin cannot undo the owner's turn", async () => {
    const config = { undo: { folder_files: 1 } };
    const run = await chats({
      config,
      args: ["--yes"],
      files: { "files/a": "private", "files/b": "" },
    });
    const group = { group: "-7" };
    await run.ask(`/admin grant test:${USER}`);
    run.api.script([edit("a", "private", "changed"), bash("true"), bash("true")], "Done.");
    await run.ask("go", group);
    await run.clock.eventually(() => run.fake.texts("-7").at(-1)).toBe("Done.");

    expect(run.fake.texts("-7").filter((text) => text.includes("not shell commands"))).toHaveLength(
      1,
    );
    expect(await run.ask("/diff", group)).not.toContain("private");
    expect(await run.ask("/diff a", group)).toContain("-private");
    expect(await run.ask("/undo", { ...group, user: USER })).toContain("are the owner's");
  });
});

test("a turn that only reads stores nothing for undo", async () => {
  const { turn, workspace } = await project({ a: "a" });
  await turn([call("read", { path: "a" }), call("ls")]);
  await turn([call("bash", { command: "ls -a | wc -l; cat a 2>/dev/null" })]);
  expect(existsSync(join(workspace, ".state/undo"))).toBe(false);
});

test("a command that is not allowed to run takes no snapshot", async () => {
  const api = await fakeApi([bash("rm a")]);
  const { workspace } = await chat(["go"], { ...api, args: ["--cwd", folder({ a: "a" })] });
  expect(api.results()[0].text).toContain("needs permission");
  expect(existsSync(join(workspace, ".state/undo"))).toBe(false);
});
