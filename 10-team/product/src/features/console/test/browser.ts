// The console in the system's Chromium. A test fails if the page logs an error that is not expected,
// or asks for anything from another origin.
import { execFileSync } from "node:child_process";
import { test as anyTest, expect, onTestFinished } from "vitest";
import { has } from "../../../../test/support/programs.ts";
import { TOKEN } from "../../api/test/http.ts";

/** A browser logs these itself, for a refusal that the console then shows. */
const REFUSAL =
  /status of (401|409|413|422|429|503)|ERR_(ABORTED|CONNECTION_|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED|INTERNET_DISCONNECTED)|^WebSocket connection to/;

/** As on a private network: a browser gives plain http fewer functions than it gives 127.0.0.1. */
const HOST = "brine.test";

/** Emulating a GPU takes much of the processor time of a test. */
const NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"];

/**
 * Each window would load its address bar as web pages, and keep a spare process ready. This flag
 * replaces Playwright's own, so the rest repeats what that turns off and could reach a network.
 */
const NO_EXTRAS = `--disable-features=${[
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"],
  ...["InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI"],
  "SpareRendererForSitePerProcess",
  ...["HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "OptimizationHints", "MediaRouter"],
  ...["NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch", "LensOverlay"],
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"],
]}`;

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

/** The browser's zone. A test's server is in another. */
const BROWSER_ZONE = "America/Los_Angeles";

/** Text that a view must show as it is: markup, a script link, an image, and a very long word. */
export const TAG = "<img src=x onerror=alert(1)>";
export const HOSTILE = `${TAG} [a](javascript:alert(1)) ![b](http://127.0.0.1:1/b.png) ${"W".repeat(90)}`;

/** The headless shell is Chromium without the windows around its pages, which cost the most. */
function findChromium() {
  const shell = "chromium-headless-shell";
  const name = has(shell, { PATH: process.env.PATH }) ? shell : "chromium";
  return execFileSync("which", [name], { encoding: "utf8" }).trim();
}

/** A `test` that is given `open`. The files that a worker runs share one browser. */
export const test = anyTest.extend({
  open: [
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { chromium } = await import("playwright-core");
      const network = [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, "--no-proxy-server"];
      const args = [...network, ...NO_GPU, NO_EXTRAS];
      const browser = await chromium.launch({ executablePath: findChromium(), args });
      await use(opener(browser));
      await browser.close();
    },
    { scope: "worker" },
  ],
});

/**
 * Returns what opens a page, signed in, with cookies and storage of its own. `run` is a server or a
 * relay. `expected` matches errors that the page may log. Other options go to Playwright's context.
 */
function opener(browser) {
  return async (run, options = {}) => {
    const { path = `/#token=${TOKEN}`, host = HOST, fakeClock, expected, ...rest } = options;
    const url = run.url.replace("127.0.0.1", host);
    // The dot that pulses during a turn would have the page drawn 60 times a second.
    const usual = { locale: "en-GB", timezoneId: BROWSER_ZONE, reducedMotion: "reduce" };
    const context = await browser.newContext({ baseURL: url, ...usual, ...rest });
    const faults = [];
    context.setDefaultTimeout(10_000);
    context.on("weberror", (thrown) => faults.push(thrown.error().message));
    context.on("console", (message) => {
      if (message.type() === "error" && !REFUSAL.test(message.text())) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== url) faults.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      const unexpected = faults.filter((fault) => !expected?.test(fault));
      expect(unexpected, "faults in the page").toEqual([]);
    });
    const page = await context.newPage();
    if (fakeClock) await page.clock.install();
    await page.goto(path);
    return toolsFor(page);
  };
}

export function toolsFor(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const link = (name) => page.getByRole("link", { name });
  const field = (name) => page.getByLabel(name, { exact: true });
  const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
  async function say(text) {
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

  /** Nothing scrolls sideways but a table, a block of code or a field. */
  async function expectNoOverflow() {
    const tooWide = await page.evaluate(() => {
      const scrolls = (node) =>
        node === document.documentElement || /auto|scroll/.test(getComputedStyle(node).overflowX);
      return [...document.querySelectorAll(":not(.table, pre, textarea, input, select)")]
        .filter((node) => node.scrollWidth > node.clientWidth && scrolls(node))
        .map((node) => `${node.localName}.${node.className}`);
    });
    expect(tooWide, `too wide at ${page.url()}`).toEqual([]);
  }

  /** axe-core finds no fault in the page as it is now, and it does not overflow. */
  async function expectAccessible() {
    // A script that the debugger runs is exempt from the security policy, which stays on.
    if (!(await page.evaluate(() => "axe" in window))) {
      await page.evaluate((await import("axe-core")).default.source);
    }
    const found = await page.evaluate(async () => {
      // Preloading would fetch the stylesheets again.
      const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    });
    expect(found, `axe-core at ${page.url()}`).toEqual([]);
    await expectNoOverflow();
  }

  /** No word of a heading, label, link or button is split over two lines, or spills out of it. */
  async function expectWholeWords() {
    const broken = await page.evaluate(() => {
      const found = [];
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) {
        const text = texts.currentNode;
        const label = text.parentElement.closest("h1, h2, label, nav a, button, .button, .badge");
        if (!label || text.parentElement.closest(".unseen, .skip")) continue;
        // A longer word may have no room on any line.
        for (const { 0: word, index } of text.data.matchAll(/\b\p{L}{2,14}\b/gu)) {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + word.length);
          // A styled first letter has a rectangle of its own, on the same line.
          const parts = [...range.getClientRects()];
          const isSplit = parts.some(({ top }) => top > (parts[0].top + parts[0].bottom) / 2);
          const edge = Math.min(label.getBoundingClientRect().right, innerWidth);
          if (isSplit || parts.at(-1)?.right > edge + 1) found.push(word);
        }
      }
      return found;
    });
    expect(broken, `broken words at ${page.url()}`).toEqual([]);
  }

  /** As the browser's setting for the size of text does. 2 is 200%. */
  async function enlargeText(times) {
    const session = await page.context().newCDPSession(page);
    await session.send("Page.setFontSizes", { fontSizes: { standard: 16 * times } });
  }

  /** The view at `path` shows `text`, makes no markup of it, and does not overflow. */
  async function expectPlain(path, heading, text = TAG) {
    await page.goto(`/${path}`);
    await page.getByRole("heading", { name: heading, level: 1 }).waitFor();
    await see(text);
    expect(await page.locator("main img[src=x], [href^=javascript]").count(), path).toBe(0);
    await expectNoOverflow();
  }

  const checks = { expectAccessible, expectNoOverflow, expectPlain, expectWholeWords };
  return { page, button, link, field, see, say, poll, tabTo, enlargeText, ...checks };
}
