// Builds the site once, and opens its pages. A test fails if its page logs an error, as it does for
// any request that is not for a file under the site's base path.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { ROOT } from "../src/content/repository.ts";

const WIDE = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 800 };

export function useBuiltSite() {
  beforeAll(async () => {
    const env = {
      ...process.env,
      GITHUB_SERVER_URL: "https://github.test",
      GITHUB_REPOSITORY: "owner/course",
      GITHUB_SHA: "abc123",
    };
    await promisify(execFile)("pnpm", ["site", "build"], { cwd: ROOT, env });
  }, 300_000);
}

export function useBrowser() {
  let browser;
  beforeAll(async () => {
    // Imported late, because the build is what installs the site's libraries.
    browser = await (await import("../src/chromium.ts")).launch();
  }, 60_000);
  afterAll(() => browser?.close());

  return async (path, options = {}) => {
    const { newPage } = await import("../src/chromium.ts");
    const baseURL = "http://site.test/a/b/";
    const page = await newPage(browser, { baseURL, viewport: WIDE, ...options });
    const faults = [];
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") faults.push(`${message.text()} ${message.location().url}`);
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults, "faults in the page").toEqual([]);
    });
    await page.goto(path);
    return page;
  };
}

export async function expectNoSidewaysScroll(page) {
  const overflow = await page.locator("html").evaluate((all) => all.scrollWidth - all.clientWidth);
  expect(overflow).toBe(0);
}

export async function expectAccessible(page) {
  const { default: axe } = await import("axe-core");
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => {
    // axe-core takes seconds over a long diff, whose files are all alike. One of each kind stays.
    for (const file of document.querySelectorAll(".new ~ .new, .changed ~ .changed")) file.remove();
    const { violations } = await window.axe.run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
  expect(found).toEqual([]);
  await expectNoSidewaysScroll(page);
}
