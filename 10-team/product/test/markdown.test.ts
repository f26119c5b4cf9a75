import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MarkdownStream } from "../src/terminal/markdown/stream.ts";
import { palette } from "../src/terminal/palette.ts";
import { loadTheme } from "../src/terminal/theme.ts";
import { chat, eventually, terminal } from "./support/brine.ts";
import { call, fakeApi, text } from "./support/fake-api.ts";
import { folder, SAVED } from "./support/files.ts";

const REPLY = `Here is **bold**, \`code\`, __init__.py and <b>a tag</b>.

## A heading
- a bullet that is long enough to wrap around
  1. [a link](https://example.com)
> ${"好".repeat(20)}

| Name | Size |
|---|--:|
| 黄瓜 | **2** |

\`\`\`sh
# not a heading, **not bold**
\`\`\`
Done.\x1b[2J`;

const SHOWN = `pickle> Here is bold, code, __init__.py
and <b>a tag</b>.

A heading
• a bullet that is long enough to wrap
  around
  1. a link (https://example.com)
│ ${"好".repeat(18)}
│ 好好

Name  Size
────  ────
黄瓜  2

\`\`\`sh
# not a heading, **not bold**
\`\`\`
Done.`;

test("a reply is laid out for the screen, even a short and narrow one", async () => {
  const tty = await terminal({ ...(await fakeApi(REPLY)), columns: 40, rows: 6 });
  await tty.say("hi");
  expect(await tty.screen()).toContain(`you> hi\n${SHOWN}`);
});

test.each([
  "2*3*4 and a*b + c*d and 2**3**4",
  "src/**/*.ts and lib/**/*.js, rm *.log*",
  "COUNT(*), MAX(*) at */5 * * * *",
  `\`\`\`\n${"0123456789".repeat(450)}\n\`\`\``,
])("text that only looks like markup, or is very long, is shown whole (%#)", async (reply) => {
  const tty = await terminal(await fakeApi(reply));
  await tty.say("hi");
  expect(await tty.screen()).toContain(reply);
});

test("through a pipe, it stays Markdown", async () => {
  expect((await chat(["hi"], await fakeApi("## A **b**"))).stdout).toBe("pickle> ## A **b**\n");
});

test("however a reply is cut into pieces, it comes out the same", async () => {
  function rowsFor(pieces) {
    const rows = [];
    const paint = palette({ stdout: { isTTY: true }, env: {} });
    const screen = { paint, live: { width: 30, height: 5 }, showLive() {} };
    const stream = new MarkdownStream({ ...screen, writeRows: (more) => rows.push(...more) }, "a");
    for (const piece of pieces) stream.write(piece);
    stream.end();
    return rows;
  }
  const piece = fc.constantFrom(
    "\n",
    "\n",
    "word ",
    "好",
    "*",
    "`",
    "```",
    "|",
    "|-|",
    "- ",
    "# ",
    "[a](b)",
  );
  const property = fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
    const rows = rowsFor(pieces);
    expect(rows).toEqual(rowsFor([pieces.join("")]));
    expect(rows.join("").match(/word|好/g)).toEqual(pieces.join("").match(/word|好/g));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("a line is styled before it is whole", async () => {
  const tty = await terminal(
    await fakeApi({ content: [text("So **far** so")], breakAt: "message_delta", by: "hang" }),
  );
  await tty.say("hi", /^pickle> So far so$/);
  expect(tty.raw()).toContain("\x1b[1mfar\x1b[22m");
});

test("a spinner shows while waiting, and leaves no trace", async () => {
  const reply = Promise.withResolvers();
  const tty = await terminal(await fakeApi(() => reply.promise));
  tty.press("hi\r");
  await eventually(tty.lastLine).toMatch(/^[⠀-⣿]/);
  reply.resolve([text("Looking."), call("read", { path: "notes.txt" })]);
  await eventually(tty.screen).toMatch(
    /you> hi\npickle> Looking\.\n→ read notes\.txt\npickle> ok\n\nyou>$/,
  );
});

const THEME =
  '{\n  "name": "café",\n  "vars": { "sea": "#0080ff" },\n  "colors": { "accent": "Sea", "Muted": 244 }\n}\n';

test("a theme file sets the colours", async () => {
  const workspace = folder({ "config.user.yaml": "theme: Sea", "themes/sea.json": THEME });
  const tty = await terminal({ workspace, env: { COLORTERM: "truecolor" } });
  expect(tty.raw()).toContain("\x1b[38;2;0;128;255m\x1b[1myou> ");
  expect(tty.raw()).toContain("\x1b[38;5;244mPickle");
});

test.each(SAVED)("a theme file saved %s is read", (_, save) => {
  const host = { stdout: { isTTY: true }, env: {} };
  const paint = loadTheme("sea", folder({ "themes/sea.json": save(THEME) }), host, expect.fail);
  expect(paint.muted("a")).toBe("\x1b[38;5;244ma\x1b[39m");
});

test.each([
  ["light", {}, "\x1b[34m\x1b[1myou> "],
  ["light", { NO_COLOR: "1" }, "\nyou> "],
  ["ligth", {}, 'Did you mean "light"?'],
  ["typo.json", {}, 'no role "usr". Did you mean "user"?'],
  ["missing", {}, 'The theme "missing" is not used'],
  ["./bad.json", {}, 'Its colour for error is "reddish"'],
])("the theme %s with %j", async (theme, env, expected) => {
  const workspace = folder({
    "config.user.yaml": `theme: ${theme}`,
    "themes/typo.json": '{"colors":{"usr":"red"}}',
    "bad.json": '{"colors":{"error":"reddish"}}',
  });
  expect((await terminal({ workspace, env })).raw()).toContain(expected);
});
