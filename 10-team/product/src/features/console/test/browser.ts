// The console in the system's Chromium. A test fails if the page logs an error that is not expected,
// or asks for anything from another origin.
import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { TOKEN } from "../../api/test/http.ts";

/** A browser logs these itself, for a refusal that the console then shows. */
const REFUSAL = /status of (401|422)|ERR_CONNECTION_(REFUSED|RESET)/;

/** As on a private network: a browser gives plain http fewer functions than it gives 127.0.0.1. */
const HOST = "brine.test";

/** Emulating a GPU takes much of the processor time of a test. */
const NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"];

export const PHONE = { viewport: { width: 375, height: 700 } };

/** Text that a view must show as it is: markup, a script link, an image, and a very long word. */
export const TAG = "<img src=x onerror=alert(1)>";
export const HOSTILE = `${TAG} [a](javascript:alert(1)) ![b](http://127.0.0.1:1/b.png) ${"W".repeat(90)}`;

/** Starts one browser for a suite, and returns what opens a page in it, signed in. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    const { chromium } = await import("playwright-core");
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const args = [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, "--no-proxy-server", ...NO_GPU];
    browser = await chromium.launch({ executablePath, args });
  }, 60_000);
  afterAll(() => browser?.close());

  return async (run, { path = `/#token=${TOKEN}`, fakeClock = false, ...options } = {}) => {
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
    if (fakeClock) await page.clock.install();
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

    /** Runs the page's next poll now. It needs `fakeClock`. */
    const poll = () => page.clock.fastForward(3000);

    /** Presses `key` until `target` has the focus. */
    async function tabTo(target, key = "Tab") {
      const isFocused = () => target.evaluate((node) => node === document.activeElement);
      for (let presses = 0; !(await isFocused()); presses++) {
        expect(presses).toBeLessThan(20);
        await page.keyboard.press(key);
      }
    }

    /** The view at `path` shows `text`, makes no markup of it, and does not scroll sideways. */
    async function expectPlain(path, heading, text = TAG) {
      await page.goto(`/${path}`);
      await page.getByRole("heading", { name: heading, level: 1 }).waitFor();
      await see(text);
      const found = await page.evaluate(() => ({
        markup: document.querySelectorAll("main img, [href^=javascript]").length,
        tooWide: [...document.querySelectorAll("html, main, nav, .scroller")].some(
          (node) => node.scrollWidth > node.clientWidth,
        ),
      }));
      expect(found, path).toEqual({ markup: 0, tooWide: false });
    }
    return { page, button, link, field, see, say, poll, tabTo, expectPlain };
  };
}
