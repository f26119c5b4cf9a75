// A scratch git repository that lasts for one test.

import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "brine-scratch-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function openRepository(root) {
  const path = (file) => join(root, file);
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  const git = (...args) =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: root,
      encoding: "utf8",
      stdio: "pipe",
    });
  const read = (file) => readFileSync(path(file), "utf8");

  function write(files) {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(path(file)), { recursive: true });
      writeFileSync(path(file), content);
    }
  }

  return {
    root,
    path,
    git,
    read,
    write,
    has: (file) => existsSync(path(file)),
    remove: (file) => rmSync(path(file), { recursive: true }),
    edit(file, before, after) {
      const edited = read(file).replace(before, after);
      if (edited === read(file)) throw new Error(`${file} does not contain ${before}`);
      write({ [file]: edited });
    },
    commit(...paths) {
      git("add", "--all", ...paths);
      git("commit", "--message", "Save");
    },
  };
}

export function createRepository(files) {
  const repository = openRepository(scratchFolder());
  // This is all that git needs of a repository, and quicker than starting `git init` for each test.
  repository.write({ ".git/HEAD": "ref: refs/heads/main\n" });
  for (const name of ["objects", "refs"]) mkdirSync(repository.path(`.git/${name}`));
  repository.write({ ".gitignore": "node_modules\n.env\n", ...files });
  return repository;
}

export function json(value) {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Runs a command with a `print` function and returns what it printed. */
export function printed(command) {
  const lines = [];
  command((line) => lines.push(line));
  return lines.join("\n");
}
