import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { eventually, piped } from "../../../../test/support/brine.ts";
import { chats, OWNER } from "../../../../test/support/chats.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder, put } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { has } from "../../../../test/support/programs.ts";
import { NAME } from "../../../lib/name.ts";
import { bash, committed, edit, project, write } from "./undo-helpers.ts";

const until = (file) => `until [ -e ${file} ]; do sleep 0.02; done`;
const appears = (...path) => eventually(() => fs.existsSync(join(...path))).toBe(true);

function printing(options) {
  const run = spawnBrine(options);
  run.child.stdin.end();
  return run;
}

describe.skipIf(!has("git"))("/undo", () => {
  test("puts back modes, links, binary files, odd names and folders", async () => {
    const names = ["-rf", "a\nb", "a b*", ':(top)"é好', "\\"];
    const { turn, type, tree, cwd } = await project({
      ...Object.fromEntries(names.map((name) => [`odd/${name}`, name])),
      ...{
        binary: Buffer.from([0, 255, 13, 10]),
        script: "",
        plain: "",
        "full/a": "a",
        "loop/a": "a",
        empty: "",
      },
    });
    execFileSync(
      "bash",
      ["-c", "chmod 751 script; chmod 400 binary; mkdir -m 700 bare; ln -s plain link"],
      { cwd },
    );
    const before = tree();
    const outside = folder({ a: "outside" });
    await turn(
      bash(`rm -rf odd binary bare link plain full empty loop; ln -s loop loop; chmod 644 script; echo > link
        mkdir -p plain/inner; echo > plain/inner/file; ln -s ${outside} full`),
    );
    const after = tree();

    expect(await type("/diff")).toMatch(
      /binary or large: 4 → 0 bytes.*odd\/a\\nb.*mode 751 → 644/s,
    );
    await type("/undo");
    expect(tree()).toEqual(before);
    await type("/redo");
    expect(tree()).toEqual(after);
    expect(fs.readFileSync(join(outside, "a"), "utf8")).toBe("outside");
  });

  test("reverses any series of commands", async () => {
    const path = fc.constantFrom("a", "b", "d", "d/a", "d/e", "d/e/a");
    const step = fc
      .tuple(fc.nat(7), path, path)
      .map(
        ([kind, one, two]) =>
          [
            ...[`echo ${two} >> ${one}`, `rm -rf ${one}`, `mkdir -p ${one}`, `mv ${one} ${two}`],
            ...[
              `ln -s ${two} ${one}`,
              `chmod 700 ${one}`,
              `cp -R ${one} ${two}`,
              `rm -rf ${one}; echo > ${one}`,
            ],
          ][kind],
      );
    const command = fc.array(step, { minLength: 1, maxLength: 4 }).map((steps) => steps.join("; "));
    for (const commands of await fc.sample(fc.array(command, { minLength: 1, maxLength: 3 }), {
      seed: 18,
      numRuns: 8,
    })) {
      const { turn, type, tree } = await project({ a: "1", "d/a": "2", "d/e/a": "3" });
      const before = tree();
      await turn(commands.map((each) => bash(each)));
      const after = tree();
      await type("/undo");
      expect(tree(), commands.join("\n")).toEqual(before);
      await type("/redo");
      expect(tree(), commands.join("\n")).toEqual(after);
    }
  });

  test("never writes through a link that has replaced a folder", async () => {
    const { turn, type, cwd } = await project({ "d/a": "old" });
    await turn(bash("rm d/a"));
    const outside = folder();
    fs.rmdirSync(join(cwd, "d"));
    fs.symlinkSync(outside, join(cwd, "d"));
    expect(await type(["/undo", "/undo force"])).toContain("changed since:\n  d/a");
    expect(fs.readdirSync(outside)).toEqual([]);
  });

  test("does not remove the only copy of a file, and names what it cannot keep", async () => {
    const outside = folder({ "report.pdf": "only copy" });
    const config = { undo: { file_bytes: 100, folder_files: 20 } };
    const { turn, type, tree } = await project({ large: "x".repeat(101), grows: "" }, { config });
    await setTimeout(50);
    await turn(
      bash(`mv ${outside}/report.pdf .; mv large moved; seq 99 > grows; mkfifo pipe
        mkdir many; touch many/{1..50} $'\\xff'`),
    );
    const said = await type("/undo");

    expect(said).toContain("a place that undo does not cover:\n  report.pdf\n");
    expect(said).toContain("no copy of these:\n  grows\n  large\n  many/\n  moved\n  \ufffd\n");
    expect(said).toContain("No file was put back");
    await turn(bash("rm pipe $'\\xff'"));
    expect(Object.keys(tree())).toEqual(expect.arrayContaining(["report.pdf", "moved", "many/50"]));
  });

  test("leaves a commit in place, and says so", async () => {
    const { cwd, git } = committed({ a: "old" });
    const { turn, type, read } = await project({}, { cwd });
    await turn(bash("echo new > a; git -c user.name=A -c user.email=a@b commit -qam Second"));
    await turn(bash("git status"));
    expect(await type("/undo")).toContain(".git (commits and branches stay as they are)");
    expect([read("a"), git("log", "--format=%s")]).toEqual(["old", "Second\nSave"]);
  });

  test("puts back a background command's changes only by force", async () => {
    const { type, api, read, cwd } = await project({ a: "old" });
    api.script([bash("echo new > a; touch done", { background: true })], async () => {
      await appears(cwd, "done");
      return "Done.";
    });
    await type("go");
    expect(await type("/undo")).toContain("by a background command or by someone else:\n  a\n");
    expect(read("a")).toBe("new\n");
    await type("/undo force");
    expect(read("a")).toBe("old");
  });

  test("keeps two chats in one folder apart", async () => {
    const { type, api, read, cwd, workspace } = await project({ a: "old", b: "old", c: "old" });
    const [signals, slowApi] = [folder(), await fakeApi()];
    const command = `echo new > a; sleep 0.05; touch ${signals}/began; ${until(`${signals}/go`)}`;
    slowApi.script([bash(command)], "Finished.");
    const slow = piped({ workspace, args: ["--cwd", cwd, "--yes"], env: slowApi.env });
    slow.stdin.write("slow\n");
    await appears(signals, "began");

    expect(await type("/undo", [])).toContain("There is nothing to undo.");
    api.script([edit("b", "old", "new"), bash("echo new > c")], "Done.");
    await type("quick", ["--name", "quick"]);
    put(signals, { go: "" });
    slow.stdin.end("/undo\n");
    await slow.exit;

    expect(slow.stdout).toContain(
      "restored a\nLeft alone, as other work was changing files at the same time:\n  c\n",
    );
    expect(["a", "b", "c"].map(read)).toEqual(["old", "new", "new\n"]);
    await type(["/resume quick", "/undo", "/undo force"], []);
    expect(["a", "b", "c"].map(read)).toEqual(["old", "old", "old"]);
  });

  test("recovers a command that kill -9 cut off, and leaves later changes", async () => {
    const { type, api, read, cwd, workspace } = await project({ "d/a": "old", b: "old" });
    api.script([bash("rm d/a; touch began; sleep 60")]);
    const run = printing({ workspace, args: ["--cwd", cwd, "--yes", "-p", "go"], env: api.env });
    await appears(cwd, "began");
    run.child.kill("SIGKILL");
    await run.exit;
    // Changes count as the command's until a second after its last heartbeat. Make that moment now.
    await setTimeout(50);
    const [heartbeat] = fs.globSync(join(workspace, ".state/undo/commands/*"));
    fs.utimesSync(heartbeat, new Date(), new Date(Date.now() - 1000));
    put(cwd, { b: "mine" });

    expect(await type("/undo")).toContain(`changed after ${NAME} stopped:\n  b\n`);
    expect(["d/a", "b"].map(read)).toEqual(["old", "mine"]);
  });

  test("finishes an undo that was cut off, and can still redo all of it", async () => {
    const { turn, type, tree, cwd, workspace } = await project({ a: "old", b: "old" });
    const before = tree();
    await turn(bash("echo new | tee a b c"));
    const after = tree();
    await type("/undo");
    // As a crash would leave it: the steps are recorded, one has been taken, and the turn is not marked.
    put(cwd, { b: "new\n", c: "new\n" });
    using journal = new DatabaseSync(join(workspace, ".state/undo/journal.db"));
    journal.exec("UPDATE turns SET undone = NULL");

    await type("/undo");
    expect(tree()).toEqual(before);
    await type("/redo");
    expect(tree()).toEqual(after);
  });
});

test("a server that runs /undo again after a crash goes back only once", async () => {
  const run = await chats();
  for (const name of ["a", "b"]) {
    run.api.script([write(name, "new")], "Done.");
    await run.ask("go");
  }
  await run.stop();
  const file = join(run.workspace, ".state/server.db");
  {
    using server = new DatabaseSync(file);
    server.exec(`CREATE TABLE copies AS SELECT * FROM jobs WHERE 0;
      CREATE TRIGGER copy AFTER INSERT ON jobs WHEN new.queue = 'inbox'
      BEGIN INSERT INTO copies SELECT * FROM jobs WHERE id = new.id; END`);
  }
  const second = await run.restart();
  const said = await second.ask("/undo");
  await second.stop();
  {
    // As if the server had died before it answered.
    using server = new DatabaseSync(file);
    server.exec(`DROP TRIGGER copy; DELETE FROM seen; DELETE FROM jobs;
      UPDATE copies SET state = 'ready'; INSERT INTO jobs SELECT * FROM copies`);
  }
  const third = await second.restart();
  await third.clock.eventually(() => third.fake.texts(OWNER).slice(-2)).toEqual([said, said]);
  expect(["a", "b"].map((name) => fs.existsSync(join(run.workspace, "files", name)))).toEqual([
    true,
    false,
  ]);
});

test("a file is not restored with a hole where a secret was", async () => {
  const env = { APP_TOKEN: "first-0123456789" };
  const { turn, type, read } = await project({ a: `${env.APP_TOKEN} old` }, { env });
  await turn(edit("a", "old", "new"));
  env.APP_TOKEN = "second-0123456789";
  expect(await type("/undo")).toContain(`a secret that ${NAME} no longer knows:\n  a\n`);
  expect(read("a")).toBe("first-0123456789 new");
});

test("a turn that only reads loads none of the code that records and restores", async () => {
  const api = await fakeApi([call("read", { path: "a" })], "Done.");
  const hook = `import { registerHooks } from "node:module";
    registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`;
  const scratch = folder({ "hook.mjs": hook, a: "a" });
  const env = {
    ...api.env,
    BRINE_DEBUG: "1",
    NODE_OPTIONS: `--import=${pathToFileURL(join(scratch, "hook.mjs"))}`,
  };
  const run = printing({ args: ["--cwd", scratch, "-p", "go"], env });
  await run.exit;
  const loaded = run.stderr.match(/(?<=features\/undo\/)\w+/g).sort();
  expect([run.stdout, loaded]).toEqual([
    "Done.\n",
    ["authors", "commands", "index", "record", "settings"],
  ]);
});
