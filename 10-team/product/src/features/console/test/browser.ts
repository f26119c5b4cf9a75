// The console in the system's Chromium. A test fails if the page logs an error that is not expected,
// or asks for anything from another origin.
import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { TOKEN } from "../../api/test/http.ts";

/** A browser logs these itself, for a refusal that the console then shows. */
const REFUSAL = /status of (401|422)|ERR_CONNECTION_(REFUSED|RESET)/;

/** As on a private network: a browser gives plain http fewer functions than it gives 127.0.0.1. */
const HOST = "brine.test";

/** Starts one browser for a suite, and returns what opens a page in it, signed in. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    const { chromium } = await import("playwright-core");
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const args = [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, "--no-proxy-server"];
    browser = await chromium.launch({ executablePath, args });
  }, 60_000);
  afterAll(() => browser?.close());

  return async (run, { path = `/#token=${TOKEN}`, ...options } = {}) => {
    const url = run.url.replace("127.0.0.1", HOST);
    const context = await browser.newContext({ baseURL: url, locale: "en-GB", ...options });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(10_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !REFUSAL.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== url) faults.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults, "faults in the page").toEqual([]);
    });
    await page.goto(path);

    const button = (name) => page.getByRole("button", { name, exact: true });
    const link = (name) => page.getByRole("link", { name });
    const field = (name) => page.getByLabel(name, { exact: true });
    const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
    async function say(text) {
      await page.locator(".chat .status:empty").waitFor({ state: "attached" });
      await field("Message").fill(text);
      await button("Send").click();
    }
    return { page, button, link, field, see, say };
  };
}
