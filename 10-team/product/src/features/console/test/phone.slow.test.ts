// Runs with every feature that there is.
// Needs: api

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect } from "vitest";
import { PRODUCT } from "../../../../test/support/needs.ts";
import { has } from "../../../../test/support/programs.ts";
import { PACKAGE_FOLDER } from "../../../lib/installation.ts";
import { apiServer, TOKEN } from "../../api/test/http.ts";
import { PHONE, test } from "./browser.ts";
import { addViews } from "./views.ts";

/** In the course, the manual is above the step. A copy of the step alone has none. */
const MANUAL = join(
  PRODUCT === PACKAGE_FOLDER ? PRODUCT : dirname(PACKAGE_FOLDER),
  "docs/console.md",
);

describe.skipIf(!has("chromium"))("the console on a phone, in chromium", () => {
  test("every view fits, at the usual size of text and at twice that", async ({ open }) => {
    const run = await apiServer();
    const { page, enlargeText, expectNoOverflow, expectWholeWords } = await open(run, PHONE);
    const tabs = page.getByRole("navigation", { name: "Views" }).getByRole("link");
    await expect.poll(() => tabs.count()).toBe(await page.locator("link[data-view]").count());
    const boxes = async () => await Promise.all((await tabs.all()).map((tab) => tab.boundingBox()));
    const firstSeven = (await boxes()).slice(0, 7);
    expect(new Set(firstSeven.map(({ y }) => y)).size, "lines of tabs").toBe(1);

    for (const times of [1, 2]) {
      await enlargeText(times);
      for (const tab of await tabs.all()) {
        await tab.tap();
        await tab.and(page.locator("[aria-current]")).waitFor();
        await page.locator("main h1").waitFor({ state: "attached" });
        await page.locator(".loading").waitFor({ state: "detached" });
        await expectNoOverflow();
        await expectWholeWords();
      }
      for (const { width, height } of await boxes()) {
        expect(Math.min(width, height)).toBeGreaterThanOrEqual(40);
      }
      expect((await page.locator("main").boundingBox()).height).toBeGreaterThan(480);
    }
  });

  test("has a manifest to be installed by, with real icons and no token", async ({ open }) => {
    const run = await apiServer();
    const { page } = await open(run, PHONE);
    const session = await page.context().newCDPSession(page);
    const { url, errors, data } = await session.send("Page.getAppManifest");
    expect(errors).toEqual([]);
    expect(data).not.toContain(TOKEN);
    const { start_url, display, icons } = JSON.parse(data);
    expect([new URL(start_url, url).pathname, display]).toEqual(["/", "standalone"]);
    const sizes = await page.evaluate(
      (addresses) =>
        Promise.all(
          addresses.map(async (src) => {
            const image = Object.assign(new Image(), { src });
            await image.decode();
            return `${image.width}x${image.height}`;
          }),
        ),
      icons.map(({ src }) => new URL(src, url).href),
    );
    expect(sizes).toEqual(icons.map((icon) => icon.sizes));
    expect(sizes).toEqual(expect.arrayContaining(["192x192", "512x512"]));
  });

  test.skipIf(!existsSync(MANUAL))("runs the manual's example of a view", async ({ open }) => {
    const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(MANUAL, "utf8"));
    addViews({ "views/skills.ts": example });
    const skill = "---\nname: pickling\ndescription: How to fill a jar\n---\nSalt.";
    const run = await apiServer({ files: { "skills/pickling/SKILL.md": skill } });
    const { link, see, expectAccessible } = await open(run, PHONE);
    await link("Skills").tap();
    await see("pickling How to fill a jar");
    await expectAccessible();
  });
});
