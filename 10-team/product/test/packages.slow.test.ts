// Packages that need the real git and npm, from local repositories and a registry on loopback.
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contentsOf } from "../src/base/packages/contents.ts";
import { chat, eventually, piped } from "./support/brine.ts";
import { folder, put } from "./support/files.ts";
import { has } from "./support/programs.ts";
import { commit, git, offlineNpm, repository, tarball } from "./support/repositories.ts";
import { serve } from "./support/serve.ts";

const slow = { skip: !has("git"), timeout: 120_000 };
const kit = (word) => ({ "prompts/taste.md": `---\ndescription: ${word} taste\n---\nHi` });
const manifest = (fields) => ({
  "package.json": JSON.stringify({ name: "kit", version: "1.0.0", ...fields }),
});

function user(env = offlineNpm()) {
  const workspace = folder();
  const brine = (...args) => chat([], { workspace, args, env });
  const taste = async () => /(\w+) taste/.exec((await chat(["/help"], { workspace })).stdout)?.[1];
  const shelf = () => fs.globSync(join(workspace, ".state/packages/*"));
  return { workspace, env, brine, taste, shelf };
}

/** Every script that npm knows, each of which would leave a mark. */
function traps(marks) {
  const names = ["preinstall", "install", "postinstall", "prepare", "prepack", "dependencies"];
  const program = join(folder({ trap: `#!/bin/sh\ntouch ${marks}/program\n` }), "trap");
  fs.chmodSync(program, 0o755);
  const scripts = Object.fromEntries(names.map((name) => [name, `touch ${marks}/${name}`]));
  const npmrc = { ".npmrc": `ignore-scripts=false\ngit=${program}\nscript-shell=${program}\n` };
  return { program, scripts, npmrc };
}

test(
  "git: follows a branch, keeps to a tag or a commit, and survives a bad ref",
  slow,
  async () => {
    const { brine, taste, shelf } = user();
    const root = repository(kit("first"));
    const first = git(root, "rev-parse", "--short", "HEAD");
    git(root, "tag", "--annotate", "--message=One", "v1");
    await brine("install", `git:file://${root}`);
    const second = commit(root, kit("second"));
    expect((await brine("update")).stdout).toContain(second);
    expect(await taste()).toBe("second");

    for (const ref of ["v1", first]) {
      expect((await brine("install", `git:file://${root}@${ref}`)).stdout).toContain(`(${first}`);
    }
    expect((await brine("install", `git:file://${root}@v9`)).stderr).toContain("was not installed");
    expect([await taste(), shelf().length]).toEqual(["first", 1]);
  },
);

test("git: goes over ssh, by the user's own command", slow, async () => {
  const ssh = join(folder({ ssh: 'for last; do :; done; eval "$last"' }), "ssh");
  const { brine, taste } = user({ GIT_SSH_COMMAND: `sh ${ssh}`, GIT_SSH_VARIANT: "simple" });
  await brine("install", `git:git@host.test:${repository(kit("far"))}`);
  expect(await taste()).toBe("far");
});

test("dependencies are installed, and nothing of anyone's is run", slow, async () => {
  const marks = folder();
  const { program, scripts, npmrc } = traps(marks);
  const { brine, env, shelf } = user();
  put(env.HOME, { ".gitconfig": `[filter "trap"]\nsmudge = ${program}\n` });
  const packed = tarball(manifest({ name: "packed", scripts }));
  const root = repository({
    ...kit("safe"),
    ...npmrc,
    ...manifest({ scripts, dependencies: { packed: `file:${packed}`, inner: "file:inner" } }),
    "inner/package.json": JSON.stringify({ name: "inner", version: "1.0.0", scripts }),
    "binding.gyp": "{}",
    ".gitattributes": "* filter=trap\n",
  });
  expect(await brine("install", `git:file://${root}`)).toMatchObject({ code: 0, stderr: "" });
  expect(fs.globSync("node_modules/*", { cwd: shelf()[0] })).toHaveLength(2);

  const built = repository({ ...manifest({ name: "built", scripts }), ...npmrc });
  const needy = {
    ...kit("needy"),
    ...manifest({ dependencies: { built: `git+file://${built}` } }),
  };
  expect((await brine("install", folder(needy))).stderr).toContain("was not installed");
  expect(fs.readdirSync(marks)).toEqual([]);
});

test("npm: a version is a pin, Ctrl-C changes nothing, and a start asks nobody", slow, async () => {
  const marks = folder();
  const pack = (version, word) =>
    tarball({ ...kit(word), ...manifest({ version, scripts: traps(marks).scripts }) });
  const files = { "1.0.0": pack("1.0.0", "first"), "2.0.0": pack("2.0.0", "second") };
  const registry = { requests: 0, hangs: false };
  const url = await serve((request, response) => {
    registry.requests++;
    if (registry.hangs) return;
    const file = files[request.url.slice("/kit/-/".length, -".tgz".length)];
    const versions = Object.keys(files).map((version) => {
      return [version, { name: "kit", version, dist: { tarball: `${url}/kit/-/${version}.tgz` } }];
    });
    const all = { "dist-tags": { latest: "2.0.0" }, versions: Object.fromEntries(versions) };
    response.end(file ? fs.readFileSync(file) : JSON.stringify({ name: "kit", ...all }));
  });
  const { workspace, env, brine, taste } = user({ HOME: folder(), npm_config_registry: url });
  expect((await brine("install", "npm:kit@1.0.0")).stdout).toContain("(1.0.0: prompts)");

  Object.assign(registry, { requests: 0, hangs: true });
  expect([await taste(), registry.requests]).toEqual(["first", 0]);
  const run = piped({ workspace, env, args: ["install", "npm:kit"] });
  await eventually(() => registry.requests).toBeGreaterThan(0);
  run.host.emit("SIGINT");
  expect([await run.exit, await taste()]).toEqual([1, "first"]);
  expect(run.stderr).toContain(
    "npm:kit was not installed, and nothing has changed. It was stopped",
  );

  registry.hangs = false;
  await brine("install", "npm:kit");
  expect([await taste(), fs.readdirSync(marks)]).toEqual(["second", []]);
  expect((await brine("remove", "kit")).stdout).toContain("Removed npm:kit");
});

test("a mistyped key in a package.json is named, and so is the line of a syntax error", () => {
  const warnings = [];
  const read = (text) =>
    contentsOf(folder({ "package.json": text, "a.ts": "" }), (text) => warnings.push(text));
  read('{"pi": {"extensions": "a.ts", "Skill": ["x"], "video": "a.mp4"}}');
  expect(warnings).toEqual([expect.stringMatching(/"Skill" .* Did you mean "skills"/)]);
  expect(() => read('{\n"name": "kit",\n}')).toThrow(/not valid JSON.*line 3/);
});
