// A model that plays a whole team, and a real repository for it to work in.
import { execFileSync } from "node:child_process";
import { folder } from "../../../../test/support/files.ts";

export function gitIn(cwd) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const identity = ["-c", "user.name=User", "-c", "user.email=user@example.com"];
  return (...args) =>
    execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8" }).trimEnd();
}

export function repository(files = { "shared.txt": "one\n", "mine.txt": "mine\n" }) {
  const cwd = folder(files);
  const git = gitIn(cwd);
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "Start");
  return { cwd, git };
}

export { castApi as teamApi } from "../../../../test/support/cast.ts";
