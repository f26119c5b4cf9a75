// Helpers for the tests of undo.

import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { chat } from "../../../../test/support/brine.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { git, repository } from "../../../../test/support/repositories.ts";

export const bash = (command, more = {}) => call("bash", { command, ...more });
export const write = (path, content) => call("write", { path, content });
export const edit = (path, old_text, new_text) => call("edit", { path, old_text, new_text });

/** A chat in a working folder. Brine is started again for each turn and each command. */
export async function project(files = {}, options = {}) {
  const { cwd = folder(files), config = {}, env = {}, args = [] } = options;
  const { workspace = folder({ "config.user.yaml": JSON.stringify(config) }) } = options;
  const api = await fakeApi();
  const scene = { cwd, workspace, api, days: 0 };
  const now = () => new Date(Date.now() + scene.days * 86_400_000);

  async function type(lines, flags = ["-c"]) {
    const run = await chat([lines].flat(), {
      ...{ workspace, now },
      args: ["--cwd", cwd, "--yes", ...flags, ...args],
      env: { ...api.env, ...env },
    });
    return run.stdout + run.stderr;
  }

  /** Each argument is one reply of the model's: a call, a list of them, or a function. */
  async function turn(...replies) {
    api.script(...replies.map((reply) => (reply.type ? [reply] : reply)), "Done.");
    return await type("go");
  }

  const read = (path) => readFileSync(join(cwd, path), "utf8");
  return Object.assign(scene, { type, turn, read, tree: () => treeOf(cwd) });
}

/** Each path's mode and content. It follows no link. */
export function treeOf(root, under = "") {
  const tree = {};
  for (const name of readdirSync(join(root, under)).map((name) => join(under, name))) {
    const path = join(root, name);
    const stats = lstatSync(path);
    const content = stats.isFile() ? readFileSync(path, "latin1") : "";
    tree[name] =
      `${stats.mode.toString(8)} ${stats.isSymbolicLink() ? readlinkSync(path) : content}`;
    if (stats.isDirectory()) Object.assign(tree, treeOf(root, name));
  }
  return tree;
}

export const gitIn =
  (cwd) =>
  (...words) =>
    git(cwd, ...words);

/** A working folder that is a git repository, with these files committed. */
export function committed(files) {
  const cwd = repository(files);
  return { cwd, git: gitIn(cwd) };
}
