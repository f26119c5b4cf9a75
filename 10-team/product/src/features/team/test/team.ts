// A model that plays a whole team, and a real repository for it to work in.
import { execFileSync } from "node:child_process";
import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { folder } from "../../../../test/support/files.ts";

export function gitIn(cwd) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const identity = ["-c", "user.name=User", "-c", "user.email=user@example.com"];
  return (...args) =>
    execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8" }).trimEnd();
}

const records = new Map();

/** A repository in which `files` are committed. Git makes each once, and the rest are copies. */
export function repository(files = { "shared.txt": "one\n", "mine.txt": "mine\n" }) {
  const key = JSON.stringify(files);
  const cwd = folder({ ...files, ...records.get(key) });
  const git = gitIn(cwd);
  if (!records.has(key)) {
    git("init", "-q", "-b", "main", "--template=");
    git("config", "maintenance.auto", "false");
    git("add", ".");
    git("commit", "-qm", "Start");
    const paths = globSync(".git/**", { cwd }).filter((path) => statSync(join(cwd, path)).isFile());
    const contents = paths.map((path) => [path, readFileSync(join(cwd, path))]);
    records.set(key, Object.fromEntries(contents));
  }
  return { cwd, git };
}

export { castApi as teamApi } from "../../../../test/support/cast.ts";
