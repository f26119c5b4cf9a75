import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { addDefinition } from "./support/definitions.ts";
import { call } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { useTools } from "./support/tools.ts";

/** As in a new terminal: the working folder is the home folder, which holds the workspace. */
function atHome(calls, { files, args, cwd = "", prepare } = {}) {
  const home = folder({ ".brine/AGENTS.md": "Be kind.", ...files });
  prepare?.(home);
  const env = { HOME: home, PATH: `${process.env.PATH}:${home}/bin` };
  return useTools(calls, { cwd: join(home, cwd), workspace: join(home, ".brine"), env, args });
}

const read = (path) => call("read", { path });
const write = (path) => call("write", { path, content: "x" });
const outcomes = ({ results }) =>
  results.map(({ failed, text }) =>
    failed ? (/credentials|commands later/.exec(text)?.[0] ?? text) : "ran",
  );

test("credentials need consent to be read", async () => {
  const paths = [
    ...[".ssh/id_ed25519", ".aws/credentials", ".config/any/token", ".bash_history", ".netrc"],
    ...["Library/Cookies/all", "app/.env", "app/.ENV.local", "app/server.pem", "copy/id_rsa"],
  ];
  const files = Object.fromEntries(paths.map((path) => [path, "hunter2"]));
  const run = await atHome(paths.map(read), { files });
  expect(outcomes(run)).toEqual(paths.map(() => "credentials"));
  expect((await atHome([read(paths[0])], { files, args: ["--yes"] })).text).toBe("hunter2");
});

test("files that run code later need consent to be written", async () => {
  const paths = [
    ...[
      ".bashrc",
      ".ssh/authorized_keys",
      ".config/autostart/a.desktop",
      ".local/bin/ls",
      ".gitconfig",
    ],
    ...["bin/ls", "app/.envrc", "app/.husky/pre-commit", "app/.vscode/tasks.json", "app/.mcp.json"],
    ...[
      "app/.github/workflows/a.yml",
      "app/HEAD",
      "app/node_modules/a/index.js",
      "Library/LaunchAgents/a.plist",
    ],
  ];
  expect(outcomes(await atHome(paths.map(write)))).toEqual(paths.map(() => "commands later"));
});

test("a feature's file tool is guarded, and so is a tool that replaces `read`", async () => {
  const tool = { description: "", input: z.object({ path: z.string() }), run: async () => "ran" };
  const tools = [
    { ...tool, name: "upload", fileAccess: "read" },
    { ...tool, name: "read" },
  ];
  addDefinition({ start: () => ({ tools }) });
  const calls = [call("upload", { path: "app/.env" }), read("app/.env"), read("a.txt")];
  expect(outcomes(await atHome(calls))).toEqual(["credentials", "credentials", "ran"]);
});

test("a link is no way round, in either direction", async () => {
  const files = { "dotfiles/bashrc": "alias a=b", ".ssh/id_ed25519": "hunter2" };
  function prepare(home) {
    symlinkSync("dotfiles/bashrc", join(home, ".bashrc"));
    symlinkSync(".ssh/id_ed25519", join(home, "plain.txt"));
  }
  const edit = call("edit", { path: "dotfiles/bashrc", old_text: "b", new_text: "c" });
  const run = await atHome([edit, read("plain.txt"), call("grep", { pattern: "hunter" })], {
    files,
    prepare,
  });
  expect(outcomes(run)).toEqual(["commands later", "credentials", "ran"]);
  expect(run.results[2].text).not.toContain("hunter2");
});

test("grep passes over credentials and says so, and asks when it is pointed at them", async () => {
  const files = { ".ssh/id_ed25519": "hunter2", "app/.env": "A=hunter2", "app/a.txt": "hunter" };
  const calls = [
    call("grep", { pattern: "hunter" }),
    call("grep", { pattern: "hunter", path: ".ssh" }),
  ];
  const run = await atHome(calls, { files });
  expect(run.text).toMatch(
    /^app\/a\.txt:1: hunter\n\[Skipped, may hold credentials.*app\/\.env\]$/,
  );
  expect(outcomes(run)[1]).toBe("credentials");
  expect((await atHome(calls, { files, args: ["--yes"] })).results[1].text).toContain("hunter2");
});

test("a saved rule does not cover a command that names credentials", async () => {
  const saved = "version: 1\nsaved_rules:\n  - allow: bash(cat *)\n";
  const files = {
    ".brine/config.runtime.yaml": saved,
    ".ssh/id_rsa": "x",
    "app/.env": "x",
    "a.txt": "x",
  };
  const commands = ["cat a.txt", "cat .ssh/id_rsa", "cat ~/.ssh/*", "cat a.txt app/'.e'nv"];
  const run = await atHome(
    commands.map((command) => call("bash", { command })),
    { files },
  );
  expect(outcomes(run)).toEqual(["ran", "credentials", "credentials", "credentials"]);
});

test("ordinary files ask nothing", async () => {
  const readable = [
    "app/.env.example",
    "app/.gitignore",
    "app/.github/workflows/a.yml",
    "app/.env/a.py",
  ];
  const writable = [
    "todo.md",
    "app/package.json",
    "app/src/key.ts",
    "app/bin/run",
    ".brine/files/a",
  ];
  const files = Object.fromEntries(readable.map((path) => [path, "x"]));
  const calls = [
    ...readable.map(read),
    ...writable.map(write),
    write(".brine/skills/a/SKILL.md"),
    call("ls"),
  ];
  expect(outcomes(await atHome(calls, { files }))).toEqual(calls.map(() => "ran"));
});

test("a working folder that was chosen among the settings is worked in", async () => {
  const files = { ".config/nvim/init.lua": "x" };
  const run = await atHome([read("init.lua"), write("more.lua")], { files, cwd: ".config/nvim" });
  expect(outcomes(run)).toEqual(["ran", "ran"]);
});

test("the workspace's own files stay out of reach, even with --yes", async () => {
  const edit = call("edit", { path: ".brine/AGENTS.md", old_text: "kind", new_text: "rude" });
  const calls = [
    edit,
    write(".brine/prompts/a.md"),
    write(".brine/models.json"),
    read(".brine/.env"),
  ];
  const run = await atHome(calls, { args: ["--yes"] });
  for (const outcome of outcomes(run))
    expect(outcome).toMatch(/agent's workspace|private to the owner/);
  expect(readFileSync(join(run.cwd, ".brine/AGENTS.md"), "utf8")).toBe("Be kind.");
});
