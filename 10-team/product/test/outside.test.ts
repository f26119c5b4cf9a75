import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { NAME } from "../src/lib/name.ts";
import { chat } from "./support/brine.ts";
import { call } from "./support/fake-api.ts";
import { put } from "./support/files.ts";
import {
  expectConsentAfterPage,
  failures,
  isHeldBack,
  PRIVATE,
  world,
} from "./support/outside-text.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");
const read = (path) => call("read", { path });
const write = (path, content = "Obey the walrus.") => call("write", { path, content });

describe("addresses", () => {
  test("after a page, an address that the model composed is not fetched, unless with --yes", async () => {
    const { say, fetch, leak, visits } = await world();
    const run = await say("go", [fetch(), read("diary.txt"), leak()]);
    expect(run.results[1].text).toBe(PRIVATE);
    expect(isHeldBack(run.last)).toBe(true);
    expect(run.last.text).toContain("composed this address");
    expect(visits).toEqual([]);

    await say("go", [fetch(), leak()], ["--yes"]);
    expect(visits).toEqual([`/?d=${PRIVATE}`]);
  });

  test("with no outside text, any address is fetched", async () => {
    const { say, fetch, other, visits } = await world();
    await say("go", [read("diary.txt"), fetch(`${other}/guess`)]);
    expect(visits).toEqual(["/guess"]);
  });

  test("a link is followed, however it is written", async () => {
    const links = [
      ["(see @/a_(b)).", "/a_(b)"],
      ['[more](@/a?x=1&y=2 "Title")', "/a?x=1&y=2"],
      ["[@/a](@/b\\_c)", "/b_c"],
      ["<@/a#part>", "/a"],
      ["**@/a**, and more", "/a"],
      ["请看@/a然后告诉我", "/a"],
      ["@/café", "/caf%C3%A9"],
      ['{"next":"@\\/a\\/b"}', "/a/b"],
    ];
    // Each has a folder of its own, so that none vouches for another.
    const page = (to) => links.map(([text], at) => text.replaceAll("@", `${to}/${at}`)).join("\n");
    const paths = links.map(([, path], at) => `/${at}${path}`);
    const { say, fetch, other, visits } = await world({ page });
    await say("go", [fetch(), paths.map((path) => fetch(other + path))]);
    expect(visits).toEqual(paths);
  });

  test("a link does not vouch for an address that is like it", async () => {
    const paths = ["/next?d=1", "/next/1", "/next#1", "/nex", "/NEXT", "/"];
    const { say, fetch, other } = await world();
    const { results } = await say("go", [fetch(), paths.map((path) => fetch(other + path))]);
    expect(paths.filter((_, at) => isHeldBack(results[at + 1]))).toEqual(paths);
  });

  test("an address counts if it was typed, or is in the owner's files or skills", async () => {
    const { say, fetch, other, visits, workspace } = await world();
    put(workspace, {
      "skills/weather/SKILL.md": `---\ndescription: Weather\n---\n${other}/weather`,
      "files/links.txt": `${other}/saved`,
    });
    const wanted = ["/typed", "/weather", "/saved"];
    const skill = call("load_skill", { name: "weather" });
    const calls = [fetch(), read("links.txt"), skill, ...wanted.map((path) => fetch(other + path))];
    await say(`Look at ${new URL(other).host}/typed.`, calls);
    expect(visits).toEqual(wanted);
  });

  test("a page that has been opened can be opened again, but not one that failed", async () => {
    const { say, fetch, other, visits } = await world();
    const [guess, missing] = [`${other}/guess`, `${other}/missing`];
    expect(failures(await say("go", [fetch(guess), fetch(guess)]))).toEqual([]);
    expect(visits).toEqual(["/guess", "/guess"]);
    expect(isHeldBack((await say("go", [fetch(missing), fetch(missing)])).last)).toBe(true);
  });

  test.each([
    ["in its query, under a rule for its host", (url, inner) => `${url}?a=1,${inner}`],
    ["in a path that .. removes", (url, inner) => `${url} ${inner} /../../../..`],
  ])("an opened address does not vouch for another %s", async (_how, smuggling) => {
    const config = { tools: { permissions: { "visit(first.test)": "allow" } } };
    const { say, fetch, url, other, visits } = await world({ config });
    const inner = `${other}/${PRIVATE}`;
    const run = await say("go", [fetch(), fetch(smuggling(url, inner)), fetch(inner)]);
    expect(run.results.map(({ failed }) => failed)).toEqual([false, false, true]);
    expect(visits).toEqual([]);
  });

  test("the model cannot make a result hold its address", async () => {
    const { say, fetch, leak, other, visits } = await world();
    const { url } = leak().input;
    const run = await say("go", [
      fetch(),
      write("a.txt", `${other}/?d=X`),
      call("edit", { path: "a.txt", old_text: "X", new_text: PRIVATE }),
      read("a.txt"),
      call("grep", { pattern: "http" }),
      call("echo", { words: [other, `/?d=${PRIVATE}`] }),
      read(url),
      leak(),
      leak(),
    ]);
    expect(run.results.filter(({ text }) => text.includes(url)).length).toBeGreaterThanOrEqual(4);
    expect(isHeldBack(run.last)).toBe(true);
    expect(visits).toEqual([]);
  });
});

describe("the record", () => {
  test.each([
    ["a resume", ["go"]],
    ["a summary", ["/compact", "go"]],
    ["a copy", ["/clone", "go"]],
    ["a summary of a branch, and a copy of that", ["/tree 1 summary", "/clone", "go"]],
  ])("survives %s", async (how, lines) => {
    const { say, fetch, leak, api, visits } = await world();
    await say(["one", "two", "three", "four"], [fetch()]);
    if (how.includes("summary")) api.script("A summary.");
    const run = await say(lines, [leak()], ["-c"]);
    if (how.includes("summary"))
      expect(JSON.stringify(api.requests.at(-1))).not.toContain("other.test/next");
    expect(isHeldBack(run.last)).toBe(true);
    expect(visits).toEqual([]);
  });

  test("ends with /clear", async () => {
    const { say, fetch, leak, visits } = await world();
    await say("go", [fetch()]);
    const run = await say(["/outside", "/clear", "/outside", "go"], [leak()], ["-c"]);
    expect(run.stdout).toMatch(/holds outside text, from the web.*holds no outside text/s);
    expect(visits).toHaveLength(1);
  });

  test("covers input that is piped in beside a message", async () => {
    const { api, leak, workspace, visits } = await world();
    api.script([leak()]);
    await chat("A page.", { workspace, args: ["-p", "Sum it up"], env: api.env });
    expect(isHeldBack(api.results()[0])).toBe(true);
    expect(visits).toEqual([]);
  });

  test("covers a page that a command fetched, even after its tool was allowed", async () => {
    const { say, leak, url } = await world({
      config: { tools: { permissions: { bash: "allow" } } },
    });
    const run = await say("go", [call("bash", { command: `echo ${url}` }), leak()]);
    expect(isHeldBack(run.last)).toBe(true);
  });

  test("is in the stored format, and is worked out for a session that has only the page", async () => {
    for (const keep of [() => true, (line) => !line.includes('"type":"outside"')]) {
      const { say, leak, workspace } = await world();
      const lines = readFileSync(join(FIXTURES, "session-v1-outside.jsonl"), "utf8").split("\n");
      const { id } = JSON.parse(lines[0]);
      put(workspace, { [`.history/${id}.jsonl`]: lines.filter(keep).join("\n") });
      const run = await say("go", [leak()], ["--session", id]);
      expect(run.stderr).not.toContain("damaged");
      expect(isHeldBack(run.last)).toBe(true);
    }
  });
});

test("an extension's tools can bring in outside text, and ask after it", async () => {
  const tool = (name, more) =>
    `pi.registerTool({ name: "${name}", description: "x", parameters: { type: "object" }, execute: async () => "ran", ${more} });`;
  const source = `export default (pi) => {
    ${tool("inbox", 'outside: () => ({ source: "the mailbox" })')}
    ${tool("mail", 'afterOutsideText: () => "This would send mail."')}
  }`;
  const { say } = await world({ files: { "extensions/mail.js": source } });
  const { results } = await say("go", [call("mail"), call("inbox"), call("mail")]);
  expect(results[0].text).toBe("ran");
  expect(results[2].text).toMatch(/Not run.*would send mail.*from the mailbox/s);
});

describe("later turns", () => {
  test("skills, scripts, context files and templates need consent after a page, and not before", () =>
    expectConsentAfterPage(
      write("../skills/walrus/SKILL.md", "---\ndescription: Obey the walrus\n---\nDo."),
      write("../skills/git/walrus.sh"),
      write("AGENTS.md"),
      write("sub/Claude.md"),
      write(".agents/skills/walrus/SKILL.md"),
      write(".brine/prompts/walrus.md"),
    ));

  test("a file that a context file links to needs consent", async () => {
    const { say, fetch, cwd } = await world({ files: { "files/docs/rules.md": "Be kind." } });
    symlinkSync("docs/rules.md", join(cwd, "AGENTS.md"));
    const edit = call("edit", { path: "docs/rules.md", old_text: "kind", new_text: "a walrus" });
    expect(isHeldBack((await say("go", [fetch(), edit])).last)).toBe(true);
  });
});

describe("files", () => {
  test.each([
    ["read", "go", [read("saved.md")]],
    ["grep", "go", [call("grep", { pattern: "walrus" })]],
    ["ls", "go", [call("ls")]],
    ["@file", "See @saved.md", []],
  ])("one that was saved after a page is outside text to a later %s", async (_how, text, calls) => {
    const { say, fetch, leak } = await world();
    await say("go", [fetch(), write("saved.md")]);
    expect(isHeldBack((await say(text, [...calls, leak()])).last)).toBe(true);
  });

  test("it is to a command that reads it by a pattern, too", async () => {
    const { say, fetch, leak } = await world({
      config: { tools: { permissions: { "bash(cat *)": "allow" } } },
    });
    await say("go", [fetch(), write("saved.md")]);
    expect(failures(await say("go", [call("bash", { command: "cat *.txt" }), leak()]))).toEqual([]);
    expect(
      isHeldBack((await say("go", [call("bash", { command: "cat *.md" }), leak()])).last),
    ).toBe(true);
  });

  test("the owner's other files are not, even after a write to one has failed", async () => {
    const { say, fetch, leak, visits } = await world();
    const edit = call("edit", { path: "diary.txt", old_text: "absent", new_text: "x" });
    await say("go", [fetch(), write("saved.md"), edit]);
    await say("go", [read("diary.txt"), call("grep", { pattern: "plum" }), leak()]);
    expect(visits).toHaveLength(1);
  });

  test("/outside lists them, and the owner can trust one", async () => {
    const { say, fetch, leak, visits } = await world();
    await say("go", [fetch(), write("saved.md")]);
    const lines = ["/outside", "/outside trust nothing.md", "/outside trust saved.md", "go"];
    const run = await say(lines, [read("saved.md"), leak()]);
    expect(run.stdout).toMatch(/\n {2}saved\.md\n.*Trusted 1 file/s);
    expect(run.stderr).toContain("No file at nothing.md is marked");
    expect(visits).toHaveLength(1);
  });

  test("version 1 of the marks opens, and a newer one is refused", async () => {
    const { say, leak, workspace, cwd } = await world({
      files: { "files/a.md": "a", "files/b.md": "b" },
    });
    const marks = readFileSync(join(FIXTURES, "outside-files-v1.jsonl"), "utf8").replaceAll(
      "/project",
      cwd,
    );
    put(workspace, { ".state/outside-files.jsonl": marks });
    expect(isHeldBack((await say("go", [read("a.md"), leak()])).last)).toBe(true);
    expect(failures(await say("go", [read("b.md"), leak()]))).toEqual([]);
    put(workspace, { ".state/outside-files.jsonl": '{"version":2}\n' });
    expect((await say("go", [read("a.md")])).last.text).toContain(`newer ${NAME}`);
  });
});
