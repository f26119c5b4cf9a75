// Opens the built site in the system's Chromium, for the README's picture and the tests.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { DIST, ROOT } from "./content/repository.ts";

/** The headless shell uses less CPU than the whole browser. */
const FIND = "command -v chromium-headless-shell || command -v chromium";

export function launch(): Promise<Browser> {
  const executablePath = execFileSync("sh", ["-c", FIND], { encoding: "utf8" }).trim();
  // With no GPU, Chromium would otherwise spend its time emulating one.
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** The page finds the site's files under `baseURL`. Anything else is a 404, and no network is used. */
export async function newPage(
  browser: Browser,
  options: BrowserContextOptions & { baseURL: string },
): Promise<Page> {
  const page = await browser.newPage(options);
  await page.route("**", (route) => {
    const url = route.request().url();
    const path = join(ROOT, DIST, url.replace(/\/$/, "/index.html").slice(options.baseURL.length));
    const isThere = url.startsWith(options.baseURL) && existsSync(path);
    return route.fulfill(isThere ? { path } : { status: 404 });
  });
  return page;
}
