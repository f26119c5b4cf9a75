// /update: on stand-ins for a checkout and an installed copy.

import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { FIXTURES, folder, put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import {
  commit,
  git,
  offlineNpm,
  repository,
  tarball,
} from "../../../../test/support/repositories.ts";
import { DEFINITIONS } from "../../../app.ts";
import { parseArguments } from "../../../cli/arguments.ts";
import { fromCheckout } from "../checkout.ts";
import { fromNpm } from "../npm.ts";
import { originOf } from "../origin.ts";

const slow = { skip: !has("git"), timeout: 180_000 };
const BROKEN = { "bin/brine.js": 'throw new Error("a bad release")' };
const says = (word) => ({ "bin/brine.js": `console.log("${word}")` });
const release = (version, more = {}) => ({
  "package.json": JSON.stringify({ name: "brine", version, ...more }),
  ...says(version),
});
const read = (root, name = "bin/brine.js") => fs.readFileSync(join(root, name), "utf8");
const how = () => ({
  env: { PATH: process.env.PATH, ...offlineNpm() },
  signal: new AbortController().signal,
});

function cloneOf(upstream) {
  const copy = folder();
  git(copy, "clone", upstream, ".");
  return copy;
}

test("a checkout moves forward only when applied, and one update at a time", slow, async () => {
  const upstream = repository(release("1.0.0"));
  const copy = cloneOf(upstream);
  expect(await fromCheckout(copy, how())).toBeUndefined();
  const name = commit(upstream, says("two"));
  const prepared = await fromCheckout(copy, how());
  expect([prepared.name, read(copy)]).toEqual([name, expect.stringContaining("1.0.0")]);
  await expect(fromCheckout(copy, how())).rejects.toThrow("Another update");
  await prepared.apply();
  expect(read(copy)).toContain("two");
});

test("a checkout is left alone for a bad release, or for any work of its own", slow, async () => {
  const upstream = repository(release("1.0.0"));
  const copy = cloneOf(upstream);
  const refused = (why) => expect(fromCheckout(copy, how())).rejects.toThrow(why);
  commit(upstream, BROKEN);
  await refused("does not start");
  commit(upstream, { ...says("two"), "notes.md": "theirs" });
  put(copy, { "notes.md": "mine" });
  await refused("notes.md");
  put(copy, says("mine"));
  await refused("local changes");
  commit(copy);
  await refused("commits that its upstream lacks");
  expect(read(copy)).toContain("mine");
});

test("a checkout gets new libraries, or goes back if they cannot be had", slow, async () => {
  const upstream = repository({ ...release("1.0.0"), ".gitignore": "node_modules" });
  const copy = cloneOf(upstream);
  const files = { "package.json": '{"name":"salt","version":"1.0.0"}', "index.js": "" };
  const library = tarball(files);
  const needs = { "bin/brine.js": 'require("salt"); console.log("two")' };
  commit(upstream, {
    ...release("2.0.0", { dependencies: { salt: `file:${library}` } }),
    ...needs,
  });
  const doomed = await fromCheckout(copy, how());
  fs.rmSync(library);
  await expect(doomed.apply()).rejects.toThrow("npm failed");
  expect(read(copy)).toContain("1.0.0");

  tarball(files, library);
  await (await fromCheckout(copy, how())).apply();
  expect(fs.existsSync(join(copy, "node_modules/salt"))).toBe(true);
  expect(git(copy, "status", "--short")).toBe("");
});

test("a global install is told its source once, and never a name", slow, async () => {
  const own = join(folder(), "node_modules/brine");
  put(own, release("1.0.0"));
  const update = (typed = "") => fromNpm(own, typed, "/", how());
  await expect(update()).rejects.toThrow("no note of its source");
  for (const typed of ["brine", "brine@latest", "npm:brine", "--global"]) {
    await expect(update(typed)).rejects.toThrow("not an address or a path");
  }
  await expect(update(tarball(release("1.0.0", { name: "other" })))).rejects.toThrow("is not the");

  const upstream = repository(release("2.0.0"));
  await (await update(`git+file://${upstream}`)).apply();
  expect(await update()).toBeUndefined();
  await expect(update(tarball({ ...release("3.0.0"), ...BROKEN }))).rejects.toThrow(
    "a bad release",
  );
  expect(read(own)).toContain("2.0.0");
  expect(fs.readdirSync(join(own, "..")).sort()).toEqual([".brine-update.lock", "brine"]);
});

test("a project's dependency comes from what its package.json says", slow, async () => {
  const project = folder({ "package.json": '{"dependencies":{"brine":"file:new.tgz"}}' });
  const own = join(project, "node_modules/brine");
  put(own, release("1.0.0"));
  tarball(release("2.0.0"), join(project, "new.tgz"));
  await (await fromNpm(own, "", "/", how())).apply();
  expect(read(own)).toContain("2.0.0");

  put(project, { "package.json": '{"dependencies":{"brine":"^1.0.0"}}' });
  expect(originOf(project, project, "brine").source).toBeUndefined();
  put(own, {
    ".installed-from.json": read(FIXTURES, "installed-from-v1.json"),
  });
  expect(originOf(own, project, "brine").source).toBe("git+https://host.test/brine.git");
});

test("under Docker, or inside another program, it says what to do instead", async () => {
  const docker = await chat(["/update"], { env: { BRINE_DOCKER: "1" } });
  expect(docker.stderr).toContain("docker compose build");
  expect((await chat(["/update"])).stderr).toContain("part of another program");
});

test("a restart repeats the flags, but neither the message nor the choice of session", () => {
  const typed = "-c -wthere --no-trust --tools a,b -e x -e y --name n --yes hello".split(" ");
  const options = parseArguments(
    { argv: ["node", "brine", ...typed], env: {}, cwd: () => "/" },
    DEFINITIONS,
  );
  expect(options.lastingFlags.join(" ")).toBe(
    "--workspace=there --yes --tools=a,b --no-trust --extension=x --extension=y",
  );
});
