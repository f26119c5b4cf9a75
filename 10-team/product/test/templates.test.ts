import { expect, test } from "vitest";
import { expand } from "../src/base/templates/expand.ts";
import { chat } from "./support/brine.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder, SAVED } from "./support/files.ts";

test.each([
  ["$2 then $1, $3.", '"a b" don\'t', "don't then a b, ."],
  ["<$@> <$ARGUMENTS>", 'say "hi"\n  twice', '<say "hi"\n  twice> <say "hi"\n  twice>'],
  ["$1 $2", "$2 $&", "$2 $&"],
  ["${1:-one} ${2:-two} ${@:-all}", "", "one two all"],
  ["${@:2} | ${@:2:1}", "a b c", "b c | b"],
  ["No place for them.", "a b", "No place for them.\n\na b"],
  ["Fix $1", "the login  bug", "Fix the\n\nlogin  bug"],
  ["$100, $1.50, \\$2 and $1.", "“a b”", "$100, $1.50, $2 and a b."],
  ["$HOME and $0 stay. $1", "a", "$HOME and $0 stay. a"],
])("the template %j with %j", (template, args, prompt) => {
  expect(expand(template, args, 100)).toBe(prompt);
});

test("a template that comes out too large, or empty, sends nothing", async () => {
  const api = await fakeApi();
  const files = { "prompts/many.md": "$@ ".repeat(300), "prompts/bare.md": "$@" };
  const run = await chat([`/many ${"a".repeat(9999)}`, "/bare"], {
    ...api,
    workspace: folder(files),
  });
  expect(run.stderr).toMatch(/over the limit of 1 MiB.*Add some words/s);
  expect(api.requests).toEqual([]);
});

test.each(SAVED)("a template saved %s is a command", async (_, save) => {
  const api = await fakeApi();
  const template =
    "---\ndescription: Order: now #1\nargument-hint: [drink] <size>\n---\nA $2 $1 at the café.\n";
  const workspace = folder({ "prompts/Order.MD": save(template) });
  const run = await chat(["/help", "/order tea large"], { ...api, workspace });

  expect(run.stdout).toMatch(/^\/order \[drink\] <size> +Order: now #1$/m);
  expect(api.said()).toEqual(["user: A large tea at the café."]);
});

test("a broken template, or one named like a built-in command, is named and left out", async () => {
  const workspace = folder({
    "prompts/broken.md": "---\ndescription: never closed",
    "prompts/a.md.txt": "Hidden extension",
    "prompts/env.md": "---\nargument-hint: ${PATH}\n---\nHi",
    "prompts/clear.md": "Not this.",
    "prompts/plain.md": "\nFirst line.\nSecond.",
  });
  const run = await chat(["/help", "/clear"], { workspace });
  expect(run.stderr).toMatch(
    /a\.md\.txt is left out.*broken\.md:1: .*never ends.*\/clear is built in/s,
  );
  expect(run.stdout).toMatch(/\/env \$\{PATH\}.*\/plain +First line\.\n.*new session/s);
});

test("a trusted project's template replaces the workspace's, in print mode too", async () => {
  const api = await fakeApi();
  const cwd = folder({ ".brine/prompts/explain.md": "Our way: $1" });
  await chat("piped", { ...api, args: ["--cwd", cwd, "--trust", "-p", "/explain tea"] });
  expect(api.said()).toEqual(["user: piped", "user: Our way: tea"]);

  await chat("", { ...api, args: ["--cwd", cwd, "-p", "/explain tea"] });
  expect(api.said()[0]).toContain("Explain tea in plain words");
});
