// `steps upgrade`, with real git, on a small course. Only pnpm is a stand-in.

import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { listSteps } from "../steps/course.ts";
import { hasUncommittedInput } from "../steps/eject/eject.ts";
import { formatOrigin, parseOrigin } from "../steps/eject/origin.ts";
import { courseCommit } from "../steps/git.ts";
import { upgrade } from "../steps/upgrade/upgrade.ts";
import { createUpstream, featureList, libraries, lines } from "./support/fork.ts";
import { json, openRepository, scratchFolder } from "./support/repository.ts";
import { steps } from "./support/tool.ts";

vi.setConfig({ testTimeout: 60_000 });

test("an untouched fork becomes a fresh eject, and a second run does nothing", () => {
  const { course, product, tools, eject } = createUpstream({
    "src/old.ts": lines("old"),
    "logo.png": "\0a",
    "src/features/index.ts": featureList("fax", "team", "web"),
    "src/features/fax/index.ts": "",
  });
  const table = "| If | Then |\n|---|---|\n| a | b |\n";
  course.write({ "CHANGELOG.md": `# Changelog\n\n## Next\n\n- Old.\n- Again.\n\n${table}` });
  course.commit();
  const fork = eject({ without: ["fax", "team"] });

  product.edit("src/app.ts", "app 1\n", "mended\n");
  product.remove("src/old.ts");
  product.remove("src/features/fax");
  product.write({
    "logo.png": "\0b",
    "src/features/team/board.ts": "",
    "src/features/index.ts": featureList("team", "web"),
    ...libraries({ zod: "2" }),
  });
  chmodSync(product.path("bin/brine.js"), 0o755);
  course.write({
    "CHANGELOG.md": `# Changelog\n\n## Next\n\n### Fixed\n\n- New,\n  and long.\n- Again.\n\n## 1.0\n\n- Old.\n- Again.\n\n${table}| c | d |\n`,
  });
  course.commit();
  const fresh = eject({ without: ["team"] });
  product.write({ "src/draft.ts": "" });

  const { isDone, said } = fork.upgrade();
  expect([isDone, fork.tree()]).toEqual([true, fresh.tree()]);
  expect(statSync(fork.path("bin/brine.js")).mode & 0o100).toBe(0o100);
  expect(said).toContain(
    "changelog:\n\n## Next\n\n### Fixed\n\n- New,\n  and long.\n- Again.\n\n## 1.0\n\n| If | Then |\n|---|---|\n| c | d |\n",
  );
  expect(said).toContain("uncommitted changes are left out");
  expect(said).toContain("No longer needed: ajv.");
  expect(tools.read("calls")).toBe("install --no-frozen-lockfile\n");
  expect(fork.git("rev-list", "--count", "--all")).toBe("1\n");

  expect(() => fork.upgrade()).toThrow("an upgrade that is not committed");
  fork.commit();
  expect(fork.upgrade().said).toContain("up to date");
  expect(fork.status()).toEqual([]);

  expect(() => fork.upgrade({ with: ["web"] })).toThrow("Left out: team.");
  fork.upgrade({ without: ["web"], with: ["team"] });
  expect(fork.read("src/features/index.ts")).toBe(featureList("team"));
  expect(["web", "team/board.ts"].map((path) => fork.has(`src/features/${path}`))).toEqual([
    false,
    true,
  ]);
  expect(parseOrigin(fork.read("forked-from.yaml")).without).toEqual(["web"]);
});

test("keeps the fork's edits, features, deletions and libraries, in a bigger repository too", () => {
  const { course, product, tools, eject } = createUpstream({
    "docs/team.md": lines("page"),
    ...libraries({ ajv: "1", tar: "1", yaml: "1", zod: "1" }),
  });
  const fork = eject({ inside: "apps/my agent" });
  fork.repository.write({ "src/app.ts": lines("app") });
  fork.edit("src/app.ts", "app 1\n", "ours\n");
  fork.remove("src/features/team");
  fork.remove("docs/team.md");
  fork.git("mv", "src/features/web", "src/features/www");
  fork.write({
    "src/features/tray/index.ts": "",
    "src/features/index.ts": featureList("tray", "www"),
    ...libraries({ ms: "1", tar: "1", yaml: "3", zod: "1" }, { name: "dill", inner: { tar: "9" } }),
  });
  fork.repository.commit();
  fork.repository.write({ "notes.txt": "Untracked, and not the fork's." });

  product.remove("src/app.ts");
  product.write({
    "src/base/app.ts": lines("app").replace("app 9", "theirs"),
    "docs/team.md": `${lines("page")}More.\n`,
    "src/features/team/index.ts": "changed",
    "src/features/team/board.ts": "new",
    "src/features/web/index.ts": `${lines("web")}mended\n`,
    "src/features/traces/index.ts": "new too",
    "src/features/index.ts": featureList("team", "traces", "web"),
    ...libraries({ ajv: "2", pg: "1", tar: "1", yaml: "1", zod: "2" }),
  });
  course.commit();

  const { isDone, said } = fork.upgrade();
  expect(isDone).toBe(true);
  expect(fork.read("src/base/app.ts")).toMatch(/^ours$[\s\S]*^theirs$/m);
  expect(["src/app.ts", "src/features/team", "docs/team.md"].filter(fork.has)).toEqual([]);
  expect(said).toContain("stay out: team.");
  expect(fork.read("src/features/www/index.ts"), "moved, not deleted").toContain("mended");
  expect(fork.read("src/features/index.ts")).toBe(featureList("traces", "tray", "www"));
  const wanted = libraries(
    { ms: "1", pg: "1", tar: "1", yaml: "3", zod: "2" },
    { name: "dill", inner: { tar: "9" } },
  );
  expect(fork.read("package.json")).toBe(wanted["package.json"]);
  expect(parse(fork.read("pnpm-lock.yaml"))).toEqual(parse(wanted["pnpm-lock.yaml"]));
  expect(tools.read("calls")).toContain("install --fix-lockfile");
  expect(fork.status().filter((line) => !line.includes("apps/"))).toEqual(["?? notes.txt"]);
});

test("leaves conflicts as git does, and can be undone", () => {
  const { course, product, tools, eject } = createUpstream({
    "logo.png": "\0a",
    "src/kept.ts": lines("kept"),
    "src/gone.ts": lines("gone"),
  });
  const fork = eject();
  fork.edit("src/app.ts", "app 1\n", "ours\n");
  fork.edit("src/kept.ts", "kept 1\n", "ours\n");
  fork.remove("src/gone.ts");
  fork.write({ "logo.png": "\0ours", ...libraries({ ajv: "1", zod: "3" }, { name: "dill" }) });
  fork.commit();
  const before = fork.tree();
  product.edit("src/app.ts", "app 1\n", "theirs\n");
  product.edit("src/gone.ts", "gone 1\n", "theirs\n");
  product.remove("src/kept.ts");
  product.write({ "logo.png": "\0theirs", "src/new.ts": "", ...libraries({ ajv: "2", zod: "2" }) });
  course.commit();

  const { status, stdout } = steps(course, `upgrade "${fork.root}"`);
  expect(status).toBe(1);
  expect(stdout).toContain("src/kept.ts: you changed it, and the course deleted it");
  expect(stdout).toContain("Run `pnpm install --fix-lockfile`");
  expect(fork.status().filter((line) => line[1] !== " ")).toEqual([
    "UU logo.png",
    "AA package.json",
    "UU src/app.ts",
    "DU src/gone.ts",
    "UD src/kept.ts",
  ]);
  expect(fork.read("src/app.ts")).toMatch(/<{7} HEAD\nours\n[\s\S]*={7}\ntheirs\n>{7} .*Upgrade/);
  expect(fork.read("package.json")).toMatch(/"ajv": "2",\n<{7} HEAD\n +"zod": "3"\n/);
  expect(fork.read("logo.png")).toBe("\0ours");
  expect(parse(fork.read("pnpm-lock.yaml")).snapshots).toHaveProperty(["ajv@2"]);
  expect(tools.read("calls")).toBe("");

  fork.git(.../run `git (.*?)` there/.exec(stdout)[1].split(" "));
  expect([fork.status(), fork.tree()]).toEqual([[], before]);
});

test("a merge that is killed leaves the old record, and can be set aside and retried", () => {
  const { course, product, eject } = createUpstream();
  const fork = eject();
  const record = fork.read("forked-from.yaml");
  product.write({ "src/new.ts": "new", "src/other.ts": "other" });
  course.commit();

  // Git runs the filter as it writes the second file.
  fork.write({ ".git/info/attributes": "other.ts filter=stop\n" });
  fork.git("config", "filter.stop.smudge", "kill $PPID");
  expect(() => fork.upgrade()).toThrow("`git stash push --include-untracked .`");
  expect([fork.has("src/new.ts"), fork.read("forked-from.yaml")]).toEqual([true, record]);
  expect(() => fork.upgrade()).toThrow("uncommitted work");

  fork.remove(".git/info/attributes");
  fork.git("stash", "push", "--include-untracked", ".");
  fork.upgrade();
  expect(fork.status()).toEqual(["M  forked-from.yaml", "A  src/new.ts", "A  src/other.ts"]);
});

test("refuses uncommitted work, and never replaces an ignored file", () => {
  const { course, product, eject } = createUpstream();
  const fork = eject({ inside: "agent" });
  product.write({ ".env": "", "cache/a": "", notes: "", ".workspace/new": "" });
  course.git("add", "--force", "10-team");
  course.commit();

  for (const path of ["agent/forked-from.yaml", "agent/src/new.ts", ".gitignore"]) {
    fork.repository.write({ [path]: "unsaved" });
    expect(() => fork.upgrade()).toThrow(new RegExp(`uncommitted work.*\n  ${path}$`));
    fork.repository.git("stash", "--include-untracked");
  }
  fork.repository.write({ ".git/info/exclude": "cache\nnotes\n" });
  const mine = { ".env": "key", cache: "file", "notes/a": "note", ".workspace/mine": "chat" };
  fork.write(mine);
  expect(() => fork.upgrade()).toThrow(/does not track.*\n {2}\.env\n {2}cache\n {2}notes\/a$/);
  expect(Object.keys(mine).map(fork.read)).toEqual(Object.values(mine));
  expect(fork.status()).toEqual([]);
});

test("finds the commit to start from, or says why it cannot", () => {
  const { course, product, head, eject } = createUpstream();
  const first = head();
  const [old, unrecorded] = [eject(), eject({ recorded: false })];
  product.write({ "src/new.ts": "", "src/app.ts": "mended" });
  course.commit();
  const recent = eject();

  const plain = openRepository(scratchFolder());
  const tryFolder = (folder) => () => upgrade(course.root, folder, {}, () => {});
  expect(tryFolder(plain.path("missing"))).toThrow("not a folder");
  for (const { root } of [plain, product]) expect(tryFolder(root)).toThrow("not a fork");
  plain.write({ "bin/brine.js": "" });
  expect(tryFolder(plain.root)).toThrow("git init");
  expect(() => old.upgrade({}, plain.root)).toThrow("no git history");

  plain.git("clone", "--depth=1", `file://${course.root}`, "shallow");
  expect(() => old.upgrade({}, plain.path("shallow"))).toThrow("git fetch --unshallow");
  expect(() => old.upgrade({ from: "HEAD" })).toThrow("Leave out --from");
  expect(() => unrecorded.upgrade()).toThrow("--from <commit>");
  expect(() => unrecorded.upgrade({ from: "--all" })).toThrow("has no commit --all");

  // This clone has yet to fetch the earlier version of the file that changed.
  course.git("config", "uploadpack.allowFilter", "true");
  plain.git("clone", "--filter=blob:none", `file://${course.root}`, "partial");
  const { said } = unrecorded.upgrade({ from: first.slice(0, 7) }, plain.path("partial"));
  expect(said).toMatch(/Files that you have changed since \w+: 0\./);
  expect(unrecorded.tree()).toBe(recent.tree());

  course.git("reset", "--hard", first);
  expect(() => recent.upgrade()).toThrow("newer than this course");
  product.write({ "src/other.ts": "" });
  course.commit();
  expect(() => recent.upgrade()).toThrow("on another branch");
  recent.upgrade({ from: first });
  expect(["src/new.ts", "src/other.ts"].filter(recent.has)).toHaveLength(2);
});

test.each(["formatter", "libraries"])("an eject gets its own %s if today's differ", (what) => {
  const { course, product, tools, eject } = createUpstream();
  const tool = "scripts/steps/main.ts";
  const working = course.read(tool);
  course.write({ "pnpm-lock.yaml": "older" });
  if (what === "formatter") {
    course.edit("package.json", '"1"', '"0"');
    course.write({
      [tool]: `${working}if (!process.env.OWN_LIBRARIES) fs.writeFileSync(target + "/src/app.ts", "");`,
    });
  } else {
    course.write({ [tool]: `${working}if (!process.env.OWN_LIBRARIES) process.exit(1);` });
  }
  course.commit();
  const fork = eject();
  course.write({
    [tool]: working,
    "pnpm-lock.yaml": "",
    "package.json": json({ devDependencies: { "@biomejs/biome": "1" } }),
  });
  product.edit("src/app.ts", "app 1\n", "mended\n");
  course.commit();

  tools.write({ offline: "" });
  expect(() => fork.upgrade()).toThrow("The fork is unchanged");
  expect(fork.status()).toEqual([]);
  tools.remove("offline");
  expect(fork.upgrade().isDone).toBe(true);
  expect(fork.read("src/app.ts")).toContain("mended");
});

test("a new feature stays out if it needs one that was left out", () => {
  const { course, product, eject } = createUpstream({ "src/features/api/index.ts": "" });
  const fork = eject({ without: ["api"] });
  product.write({ "src/features/console/index.ts": "" });
  course.commit();
  fork.upgrade();
  expect(fork.status()).toEqual(["M  forked-from.yaml"]);
  expect(parseOrigin(fork.read("forked-from.yaml")).without).toEqual(["api", "console"]);
});

test("a new version of a library that the fork has moved to another section is a conflict", () => {
  const { course, product, eject } = createUpstream();
  const fork = eject();
  const manifest = JSON.parse(fork.read("package.json"));
  const moved = { dependencies: { ajv: "1" }, devDependencies: { zod: "1" } };
  fork.write({ "package.json": json({ ...manifest, ...moved }) });
  fork.commit();
  product.write(libraries({ ajv: "1", zod: "2" }));
  course.commit();
  expect(fork.upgrade().isDone).toBe(false);
  expect(fork.read("package.json")).toMatch(/={7}[\s\S]*"zod": "2"/);
});

test("a failed install is reported, and the merge stays", () => {
  const { course, product, tools, eject } = createUpstream();
  const fork = eject();
  product.write(libraries({ zod: "2" }));
  course.commit();
  tools.write({ offline: "" });
  expect(fork.upgrade()).toEqual({
    isDone: false,
    said: expect.stringMatching(/`pnpm install` failed[\s\S]*Run `pnpm install`/),
  });
  expect(fork.read("package.json")).toContain('"zod": "2"');
});

test("eject finds no commit in a download, and knows which uncommitted changes reach a fork", () => {
  const { course, product, head } = createUpstream();
  expect(courseCommit(course.root)).toBe(head());
  expect(courseCommit(product.root), "inside another repository").toBeUndefined();

  const isEdited = () => hasUncommittedInput(course.root, listSteps(course.root).at(-1));
  course.write({ "01-tools/src/main.ts": "", "10-team/src/main.ts": "" });
  expect(isEdited()).toBe(false);
  for (const path of ["10-team/product/src/new.ts", "10-team/src/core/loop.ts", "docs/a.md"]) {
    course.write({ [path]: "" });
    expect(isEdited(), path).toBe(true);
    course.remove(path);
  }
});

test("reads the stored record, and refuses a newer or a broken one", () => {
  const text = readFileSync(join(import.meta.dirname, "fixtures/forked-from-v1.yaml"), "utf8");
  const origin = parseOrigin(text);
  expect(origin).toEqual({
    commit: "3f0db42e5c1b7a9d04e6f28a3b5c7d9e1f2a4b6c",
    uncommitted: false,
    name: "sea-salt",
    without: ["discord", "wechat"],
  });
  // Unquoted, YAML would read these as a number and as nothing.
  const odd = { ...origin, commit: "1".repeat(40), name: "null" };
  expect(parseOrigin(formatOrigin(odd))).toEqual(odd);
  expect(() => parseOrigin("version: 2\n")).toThrow("newer course");
  for (const broken of ["", "a: [", text.replace("3f0d", "--x")]) {
    expect(() => parseOrigin(broken)).toThrow("cannot be read");
  }
});
