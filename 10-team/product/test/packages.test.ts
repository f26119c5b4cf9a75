// Packages from local files: the commands, the config, and what a start makes of them.

import * as fs from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { contentsOf } from "../src/base/packages/contents.ts";
import { folderOf, installed } from "../src/base/packages/installed.ts";
import { parseSource } from "../src/base/packages/source.ts";
import { COMMAND, NAME } from "../src/lib/name.ts";
import { chat } from "./support/brine.ts";
import { doctor } from "./support/doctor.ts";
import { call } from "./support/fake-api.ts";
import { folder, put, SAVED } from "./support/files.ts";
import { tarball } from "./support/repositories.ts";
import { useTools } from "./support/tools.ts";

const SKILL = "---\ndescription: Salts things\n---\nSee table.txt";
const kit = (word = "first") => ({
  "prompts/taste.md": `---\ndescription: ${word} taste\n---\nHi`,
});
const brine = (workspace, ...args) => chat([], { workspace, args });
const help = (workspace, ...args) => chat(["/help"], { workspace, args });
const configOf = (workspace) => fs.readFileSync(join(workspace, "config.user.yaml"), "utf8");
const shelf = (workspace) => fs.readdirSync(join(workspace, ".state/packages"));

test.for([
  ["npm:kit", "npm", "kit"],
  ["npm:@a/kit@^1.2", "npm", "@a/kit", "^1.2"],
  ["git:host.test/a/kit@feature/x", "git", "https://host.test/a/kit", "feature/x"],
  ["git:git@host.test:a/kit.git@v1", "git", "git@host.test:a/kit.git", "v1"],
  ["ssh://git@host.test:2222/a/kit#v1", "git", "ssh://git@host.test:2222/a/kit", "v1"],
  ["git+https://host.test/a/kit.git", "git", "https://host.test/a/kit.git"],
  ["https://host.test/kit.tgz", "url", "https://host.test/kit.tgz"],
  ["../my kit", "path", "/my kit"],
])("reads the source %s", ([text, kind, place, pin]) => {
  const source = parseSource(text, "/here");
  expect([source.kind, source.place, source.pin]).toEqual([kind, place, pin]);
});

test("one repository is one package, however it is written", () => {
  const forms = ["git:Host.test/a/kit@v1", "git@host.test:a/kit.git", "https://host.test/a/kit/"];
  expect(new Set(forms.map((text) => parseSource(text, "/").identity)).size).toBe(1);
});

test.for([
  ...["", "--upload-pack=x", "npm:--global", "npm:kit@-g", "npm:kit@file:x", "npm:kit@1.tgz"],
  ...["git:--upload-pack=x", "git:host.test/kit@--force", "ssh://-oProxyCommand=x/kit"],
  ...["git:ext::sh -c x", "http://host.test/kit", "git://host.test/kit", "npm:a\nb"],
])("refuses the source %j", (text) => {
  expect(() => parseSource(text, "/")).toThrow("is not a package's source");
});

test("refuses an address with a login, and does not repeat it", () => {
  for (const text of ["https://me:hush@host.test/kit", "git:https://hush@host.test/kit"]) {
    expect(() => parseSource(text, "/")).toThrow(/^(?!.*hush).*holds a login/);
  }
});

function contents(files) {
  const root = folder(files);
  const found = Object.entries(contentsOf(root, () => {}));
  return Object.fromEntries(
    found.map(([kind, all]) => [kind, all.map((each) => relative(root, each))]),
  );
}

test("finds what a package brings by the names of its folders", () => {
  const names = ["a.ts", "a.test.ts", "b/index.js", "b/helper.js", "notes.md"];
  const files = Object.fromEntries(names.map((name) => [`extensions/${name}`, ""]));
  expect(contents({ ...files, "Themes/sea.json": "{}" })).toEqual({
    extensions: ["extensions/a.ts", "extensions/b/index.js"],
    skills: [],
    prompts: [],
    themes: ["Themes"],
  });
});

test.for(["brine", "pi"])("or by the %s key, with globs and exceptions", (key) => {
  const listed = { extensions: ["./src/*.ts", "!./src/old.ts"], skills: ["lore/salt"] };
  const files = { "src/a.ts": "", "src/old.ts": "", "lore/salt/SKILL.md": SKILL, ...kit() };
  expect(contents({ ...files, "package.json": JSON.stringify({ [key]: listed }) })).toEqual({
    extensions: ["src/a.ts"],
    skills: ["lore"],
    prompts: [],
    themes: [],
  });
  const outside = JSON.stringify({ [key]: { skills: [".."] } });
  expect(() => contents({ "package.json": outside })).toThrow("outside it");
});

test("installs, lists, updates and removes, and the config keeps its comments", async () => {
  const config = "# mine\ntheme: dark # eyes\npackages:\n  # needed\n  - ${OTHER} # why\n";
  const workspace = folder({ "config.user.yaml": config, ".env": `OTHER=${folder(kit("other"))}` });
  const source = folder(kit());
  expect((await brine(workspace, "install", source)).stdout).toContain("prompts");
  await brine(workspace, "install", source);
  expect(configOf(workspace)).toBe(`${config}  - ${source}\n`);
  expect((await brine(workspace, "list")).stdout).toMatch(/OTHER} +not installed.*\n.*no version/);

  put(source, kit("second"));
  expect((await help(workspace)).stdout).toContain("first taste");
  expect((await brine(workspace, "update", source)).code).toBe(0);
  expect((await help(workspace)).stdout).toContain("second taste");

  await brine(workspace, "remove", source);
  expect([configOf(workspace), shelf(workspace)]).toEqual([config, []]);
  expect((await brine(workspace, "remove", source)).stderr).toContain("is not listed");
});

test.for(SAVED)("adds to a config that was saved %s", async ([, saved]) => {
  const workspace = folder({ "config.user.yaml": saved("Packages:\n  - npm:kit\n") });
  await brine(workspace, "install", folder(kit()));
  expect((await brine(workspace, "list")).stdout).toMatch(/npm:kit .*\n.*no version/);
});

test("a package that is not installed is named, with the fix, and the rest works", async () => {
  const source = tarball(kit());
  const workspace = folder({ "config.user.yaml": `packages: [${source}, "npm:-x"]` });
  const run = await help(workspace);
  expect(run.code).toBe(0);
  expect(run.stderr).toContain(
    `${source} is left out. It is not installed. Run \`${COMMAND} install\``,
  );
  expect(run.stderr).toContain('"npm:-x" is not a package');
  expect((await doctor({ workspace })).of("fault").join()).toContain(`${source} is left out`);

  await brine(workspace, "remove", "npm:-x");
  expect((await brine(workspace, "install")).code).toBe(0);
  expect((await doctor({ workspace })).of("ok")).toContain(`packages: 1 package: ${source}`);
});

test("a failed install or update leaves the config and the old copy", async () => {
  const workspace = folder();
  const source = tarball(kit());
  await brine(workspace, "install", source);
  const before = [configOf(workspace), shelf(workspace)];

  const empty = await brine(workspace, "install", folder({ "README.md": "" }));
  expect(empty).toMatchObject({ code: 1, stderr: expect.stringContaining("It has no extensions") });
  tarball({ ...kit("second"), "big.txt": "brine".repeat(9999) }, source);
  fs.truncateSync(source, fs.statSync(source).size - 40);
  const cut = await brine(workspace, "update");
  expect(cut).toMatchObject({ code: 1, stderr: expect.stringContaining("is left as it was") });
  expect([configOf(workspace), shelf(workspace)]).toEqual(before);
  expect((await help(workspace)).stdout).toContain("first taste");
});

test("after a crash between the two renames, the old copy is used and doctor tells", async () => {
  const [workspace, source] = [folder(), folder(kit())];
  await brine(workspace, "install", source);
  const slot = join(workspace, ".state/packages", shelf(workspace)[0]);
  fs.renameSync(slot, `${slot}.old`);
  put(`${slot}.new`, { "package/half": "" });
  expect((await help(workspace)).stdout).toContain("first taste");
  expect((await doctor({ workspace })).of("warning").join()).toContain("did not finish");
  await brine(workspace, "update");
  expect(shelf(workspace)).toHaveLength(1);
});

test("a project's package is used only once the project is trusted", async () => {
  const [workspace, project] = [folder(), folder()];
  put(join(project, "kit"), kit());
  await brine(workspace, "--cwd", project, "install", "-l", join(project, "kit"));
  const config = fs.readFileSync(join(project, ".brine/config.yaml"), "utf8");
  expect(config).toBe("packages:\n  - ../kit\n");
  expect((await help(workspace, "--cwd", project)).stdout).not.toContain("taste");
  expect((await brine(workspace, "--cwd", project, "update")).stdout).toContain("nothing");
  const trusted = await help(workspace, "--cwd", project, "--trust");
  expect(trusted.stdout).toContain("first taste");
  expect(trusted.stderr).not.toContain("cannot set");
});

test("-e is for one run, and stops it if the source is bad", async () => {
  const workspace = folder();
  for (const source of [folder(kit()), tarball(kit())]) {
    expect((await help(workspace, "-e", source)).stdout).toContain("first taste");
  }
  expect((await help(workspace)).stdout).not.toContain("taste");
  const run = await help(workspace, "-e", "nowhere");
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("There is nothing at") });
});

test("tools can read an installed skill but not change it, and its links are gone", async () => {
  const workspace = folder();
  const source = folder({ "skills/salt/SKILL.md": SKILL, "skills/salt/table.txt": "3%" });
  fs.symlinkSync(join(folder({ key: "hush" }), "key"), join(source, "skills/salt/link"));
  await brine(workspace, "install", source);
  const skill = join(workspace, ".state/packages", shelf(workspace)[0], "package/skills/salt");
  const path = join(skill, "table.txt");
  const calls = [call("read", { path }), call("write", { path, content: "9%" })];
  const { results } = await useTools(calls, { workspace, cwd: workspace, args: ["--yes"] });
  expect(results.map(({ text }) => text)).toEqual([
    expect.stringContaining("3%"),
    expect.stringContaining("private"),
  ]);
  expect(fs.readdirSync(skill).sort()).toEqual(["SKILL.md", "table.txt"]);
});

test("opens a copy in the first format, and leaves out a later one", () => {
  const workspace = folder();
  const wanted = { written: "", source: parseSource("npm:@a/kit@1", "/"), scope: "user" };
  const slot = join(workspace, ".state/packages/kit-c67ff4ba86d7");
  const record = fs.readFileSync(join(import.meta.dirname, "fixtures/package-v1.json"));
  put(slot, { "installed.json": record });
  expect(installed(workspace, wanted)?.revision).toBe("1.4.0");
  put(folderOf(workspace, wanted), { "installed.json": '{"version":2}' });
  expect(() => installed(workspace, wanted)).toThrow(`newer ${NAME}`);
});
