// The built site, as files and in Chromium. It is one file, so that the site is built once.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { has } from "../../10-team/product/test/support/programs.ts";
import { listSteps } from "../../scripts/steps/course.ts";
import { framesOf } from "../src/browser/replay/frames.ts";
import { DIST, ROOT, read } from "../src/content/repository.ts";
import { deadLinks, makeRelative } from "../src/links.ts";
import { testRecordings } from "./recordings.ts";
import {
  expectAccessible,
  expectNoSidewaysScroll,
  PHONE,
  useBrowser,
  useBuiltSite,
} from "./support.ts";

useBuiltSite();

const built = (path) => read(`${DIST}/${path}`);
const replayOf = (step) => JSON.parse(built(`${step}/replay.json`));
const callsOf = (step) => replayOf(step).events.filter(({ type }) => type === "call");

test.each(listSteps(ROOT))(
  "$name has a diagram, and a replay that leaves nothing out",
  ({ name }) => {
    expect(built(`${name}/index.html`)).toContain('class="diagram"');
    const { events } = replayOf(name);
    const frames = framesOf(events);
    expect(frames.flatMap((frame) => frame.events)).toEqual(
      events.filter(({ type }) => type !== "narration"),
    );
    expect(frames.flatMap((frame) => frame.call ?? [])).toEqual(callsOf(name));
    expect(callsOf(name).length).toBeGreaterThan(1);
  },
);

describe("a recording", () => testRecordings(replayOf));

test("it is served on loopback only", async () => {
  const { url, close } = await (await import("../src/serve.ts")).serve(0);
  const page = await fetch(`${url}00-chat-loop/`)
    .then((response) => response.text())
    .finally(close);
  expect([new URL(url).hostname, page]).toEqual(["127.0.0.1", built("00-chat-loop/index.html")]);
});

test("a source page links to the commit that a workflow built", () => {
  const address = "https://github.test/owner/course/tree/abc123/10-team/product/src/app.ts";
  expect(built("source/10-team/product/src/app.ts.html")).toContain(`href="${address}"`);
});

test("links become relative, and a dead page, anchor or picture is named", () => {
  const links = ["/a.html#here", "/a.html#gone", "/b.html", "#top", "https://example.test/"];
  const html = `${links.map((link) => `<a href="${link}">`).join("")}<img src="/no.png" id="top">`;
  const pages = [
    { url: "/a.html", html: '<h1 id="here">' },
    { url: "/docs/x.html", html: makeRelative({ url: "/docs/x.html", html }) },
  ];
  expect(deadLinks(pages, join(ROOT, DIST))).toEqual([
    "docs/x.html links to ../a.html#gone, which is not on the site.",
    "docs/x.html links to ../b.html, which is not on the site.",
    "docs/x.html links to ../no.png, which is not on the site.",
  ]);
});

test("text that looks like markup stays text, a question folds, and the sidebar has groups", () => {
  const markdown = [
    "# Title",
    "Pass <name> and {{x}}. <script>alert(1)</script>",
    "<section>",
    "<details><summary>Is <code>a</code> a <thing>?</summary>",
    "**Yes.**",
    "</details>",
    "## The manual",
    "### Start\n[A](docs/a.md), [again](docs/a.md#b)",
    "### Reference\n| Page |\n|---|\n| [B](docs/b.md) |",
    "## Licence\n[C](docs/c.md)",
  ].join("\n\n");
  // In a process of its own, because Node alone cannot load TSX.
  const script = `
    import { renderProse, tokensOf } from "./src/content/markdown.tsx";
    import { groupsIn, manualSection } from "./src/content/contents.ts";
    const tokens = tokensOf(${JSON.stringify(markdown)});
    console.log(JSON.stringify({ ...renderProse(tokens, String), groups: groupsIn(manualSection(tokens)) }));`;
  const output = execFileSync(process.execPath, ["--import=tsx", "--eval", script], {
    cwd: join(ROOT, "site"),
  });
  const { lead, html, groups } = JSON.parse(String(output));
  expect(lead.html).toBe(
    "<p>Pass &lt;name&gt; and {{x}}. &lt;script&gt;alert(1)&lt;/script&gt;</p>\n",
  );
  expect(html).toContain("<p>&lt;section&gt;</p>");
  expect(html).toMatch(
    /<details><summary>Is <code>a<\/code> a &#60;thing&#62;\?<\/summary>\s*<p><strong>Yes/,
  );
  expect(groups.slice(1)).toEqual([
    { heading: "Start", paths: ["docs/a.md"] },
    { heading: "Reference", paths: ["docs/b.md"] },
  ]);
});

describe.skipIf(!has("chromium"))("in Chromium", { timeout: 120_000 }, () => {
  const open = useBrowser();

  test("a lesson has its diagram drawn, beside the whole diff, and fits a phone", async () => {
    const page = await open("04-slash-commands/");
    await page.locator(".diagram svg").getByText("A command?").waitFor();

    const shown = await page.locator(".diff .file").evaluateAll((files) =>
      files.map((file) => {
        const side = (name) =>
          [...file.querySelectorAll(name)].map((line) => `${line.textContent}\n`).join("");
        return [file.id.replace("diff-", ""), [side(".before"), side(".after")]];
      }),
    );
    const step = listSteps(ROOT).find(({ number }) => number === "04");
    const textIn = ({ name, files }, path) => (files.includes(path) ? read(`${name}/${path}`) : "");
    const changed = step.files
      .filter((path) => path.startsWith("src/"))
      .map((path) => [path, [textIn(step.previous, path), textIn(step, path)]])
      .filter(([, [before, after]]) => before !== after);
    expect(Object.fromEntries(shown)).toEqual(Object.fromEntries(changed));

    const edit = page.locator(".run.edit:has(.before):has(.after)").first();
    const boxes = () =>
      Promise.all([".before", ".after"].map((side) => edit.locator(side).first().boundingBox()));
    const [before, after] = await boxes();
    const prose = await page.locator("article").boundingBox();
    expect(after.y).toBe(before.y);
    expect(after.x).toBeGreaterThan(before.x);
    expect(before.x).toBeGreaterThan(prose.x + prose.width);

    await page.setViewportSize(PHONE);
    const [above, below] = await boxes();
    expect(below.x).toBe(above.x);
    expect(below.y).toBeGreaterThan(above.y);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });

  test("a replay is stepped through with buttons and keys, and a frame has an address", async () => {
    const page = await open("02-skills/replay.html", { colorScheme: "dark" });
    const panel = (name) => page.getByRole("region", { name });
    const at = (number) =>
      page
        .locator(".controls")
        .getByText(new RegExp(`^${number} of`))
        .waitFor();
    await page.getByText("Scripted model", { exact: true }).waitFor();
    const frames = framesOf(replayOf("02-skills").events);

    for (const [index, { call }] of frames.entries()) {
      await at(index + 1);
      if (call) {
        await page.getByRole("button", { name: "JSON" }).click();
        expect(JSON.parse(await panel("The request").locator("pre").textContent())).toEqual(
          call.request,
        );
        const ran = await page
          .locator(".ran")
          .evaluateAll((lines) => lines.map((line) => Number(line.dataset.line)));
        expect(ran).toEqual(call.lines["src/core/loop.ts"]);
      }
      await page.keyboard.press("ArrowRight");
    }
    await page.getByRole("button", { name: "Back" }).click();
    await at(frames.length - 1);

    const index = frames.findIndex(({ call }) => call?.tokens.read > 0 && call.results.length > 0);
    const { call } = frames[index];
    await page.goto(`02-skills/replay.html#${index + 1}`);
    await page.reload();
    await at(index + 1);
    await page.getByText(`${call.tokens.read.toLocaleString("en")} from the cache`).waitFor();
    const fresh = call.blocks.filter(({ isNew }) => isNew);
    expect(await panel("The request").getByText("new", { exact: true }).count()).toBe(fresh.length);
    expect(await panel("The scripted reply").textContent()).toContain(call.results[0].text);
    const [lastWords] = callsOf("02-skills").at(-1).reply.content;
    expect(await panel("What you see").textContent()).not.toContain(lastWords.text);
    await expectAccessible(page);

    await page.setViewportSize(PHONE);
    await expectNoSidewaysScroll(page);
  });

  async function search(page, words) {
    await page.getByLabel("Words to find").fill(words);
    await page.locator("dialog mark").first().waitFor();
  }

  test("on a phone, search leads into the manual, and the chosen theme is kept", async () => {
    const page = await open("", { viewport: PHONE });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await expectNoSidewaysScroll(page);
    await page.getByRole("button", { name: "Switch between light and dark" }).click();

    await page.getByRole("button", { name: "Search" }).click();
    await search(page, "undo");
    await expectAccessible(page);
    await page.keyboard.press("Enter");
    await page.waitForURL("http://site.test/a/b/docs/undo.html#*");
    expect(await background()).not.toBe(light);

    await page.getByText("Pages of the manual").click();
    await expectAccessible(page);
    await page.locator(".sidebar").getByText("Security").click();
    await page.waitForURL("http://site.test/a/b/docs/security.html");
  });

  test("the same files work at the root of a host, where a key opens the search", async () => {
    const page = await open("source/10-team/product/src/app.ts.html", {
      baseURL: "http://site.test/",
    });
    await page.keyboard.press("/");
    await search(page, "undo");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.waitForURL("http://site.test/docs/undo.html#*");
  });
});
