// Needs: api

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { describe, expect, onTestFinished } from "vitest";
import { put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { NAME } from "../../../lib/name.ts";
import { apiServer, TOKEN } from "../../api/test/http.ts";
import { PHONE, test, toolsFor } from "./browser.ts";
import { chatTools } from "./chat-page.ts";
import { relay } from "./relay.ts";
import { addViews, viewOf } from "./views.ts";

const NOTES = viewOf(
  "Notes",
  `const KEY = storageKey("note");
  unsent.add(() => (localStorage.getItem(KEY) ? "A note has not been sent." : undefined));
  async function submit({ note }: { note: string }) {
    await api.get("health");
    localStorage.setItem(KEY, note);
    unread.set(3);
  }
  const field = h(Field, { label: "Note", name: "note", rows: 2 });
  const form = h(Form, { submit, guarded: true, buttons: h("button", null, "Keep") }, field);
  const Main = () => h(Page, { title: "Notes" }, form);`,
  `Badge: () => h(Count, { value: unread.use(), label: "unread" })`,
);

/** Answers the page's next question, and resolves to its text. */
async function answer(page, how) {
  const dialog = await page.waitForEvent("dialog");
  await dialog[how]();
  return dialog.message();
}

/** A reverse proxy that has the server under /agents/one/, and nothing else. */
async function underPrefix(run) {
  const pathIn = (url) => /^\/agents\/one(\/.*)/.exec(url)?.[1];
  const proxy = createServer((asked, reply) => {
    const { url, method, headers } = asked;
    const path = pathIn(url);
    if (!path) return reply.writeHead(404).end();
    const passed = request(run.url + path, { method, headers }, (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode, answer.headers)),
    );
    asked.pipe(passed.on("error", () => reply.destroy()));
  });
  proxy.on("upgrade", ({ url, headers }, page) => {
    const path = pathIn(url);
    if (!path) return page.destroy();
    const server = connect(new URL(run.url).port, "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(page, server, page, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return { url: `http://127.0.0.1:${proxy.address().port}` };
}

describe.skipIf(!has("chromium"))("the console's frame, in chromium", () => {
  test("signs in, outlasts a new token, an old link and an upgrade, and signs out", async ({
    open,
  }) => {
    const views = addViews({ "views/notes.ts": NOTES });
    const first = await apiServer();
    const network = await relay(first);
    const { page, button, link, field, see, expectAccessible } = await open(network, {
      path: "/#/notes",
    });
    await field("Token").waitFor();
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await expectAccessible();
    await page.keyboard.type(`http://elsewhere/#token=${TOKEN}\n`);
    await field("Note").fill("A private thought");
    await Promise.all([answer(page, "dismiss"), link("Usage").click()]);
    await page.waitForURL(/#\/notes$/);

    await first.stop();
    await button("Keep").click();
    await see("The server cannot be reached.");
    put(views, { "styles/notes.css": "/* New in this version. */" });
    const env = { BRINE_API_TOKEN: `${TOKEN}-2` };
    network.pointAt(await apiServer({ workspace: first.workspace, env }));
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await see("The token has changed.");
    await field("Token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await see("does not take that token");
    await field("Token").fill(env.BRINE_API_TOKEN);
    await page.keyboard.press("Enter");
    await button("Keep").click();
    await link("Notes 3 unread").waitFor();
    expect(await page.title()).toBe(`(3) Notes · ${NAME}`);
    expect(await field("Note").inputValue()).toBe("A private thought");
    await Promise.all([page.waitForEvent("load"), button("Reload to update").click()]);
    await field("Note").waitFor();
    expect(await button("Reload to update").count()).toBe(0);

    const second = toolsFor(await page.context().newPage());
    await second.page.goto(`/#token=${TOKEN}`);
    await second.see("That link's token is out of date. You are still signed in.");
    expect(second.page.url()).not.toContain(TOKEN);
    await second.link("Notes").click();
    await second.field("Note").waitFor();

    const signOut = (how) => Promise.all([answer(page, how), button("Sign out").click()]);
    expect((await signOut("dismiss"))[0]).toContain("A note has not been sent.");
    expect(await page.evaluate(() => JSON.stringify(localStorage))).toContain("private");
    await Promise.all([page.waitForEvent("load"), signOut("accept")]);
    await see(`Sign in to ${NAME}`);
    await second.see(`Sign in to ${NAME}`);
    expect(await page.evaluate(() => [{ ...localStorage }, { ...sessionStorage }])).toEqual([
      {},
      {},
    ]);
  });

  test("names each view that fails, and keeps the others, under a proxy's prefix", async ({
    open,
  }) => {
    const badge = 'Badge() { throw new Error("No count."); }';
    addViews({
      "views/notes.ts": NOTES,
      "views/throws.ts": viewOf("Throws", 'function Main() { throw new Error("No jar."); }', badge),
      "views/typo.ts": "export default {",
      "views/old.js": 'import { element } from "../lib/dom.js";',
      "views/empty.ts": "",
      "views/hangs.ts": "await new Promise(() => {});",
    });
    const { page, link, field, see, expectAccessible } = await open(
      await underPrefix(await apiServer()),
      {
        ...PHONE,
        path: `/agents/one/#token=${TOKEN}`,
        expected: /^The (view "(typo|old|empty)"|Throws view)|status of 404/,
      },
    );
    const causes = {
      Throws: "No jar.",
      Typo: "features/pantry/views/typo.ts: ",
      Old: "One of its files is missing",
      Empty: "needs a title and a Page",
    };
    for (const [title, cause] of Object.entries(causes)) {
      await link(title).tap();
      await see(`The ${title} view`);
      await see(cause);
    }
    await link("Notes").tap();
    await field("Note").waitFor();
    await expectAccessible();
    expect(await page.evaluate(() => Object.keys(localStorage))).not.toContain("brine-token");

    await link("API").tap();
    await page.getByText("/sessions/{id}/tree").tap();
    await page.getByRole("group", { name: "Parameters" }).getByText("Required").first().waitFor();
    await expectAccessible();
    await link("Console").tap();
    await link("Notes").waitFor();
  });

  test("chats under a prefix, and signing out removes a draft and its file", async ({ open }) => {
    const run = await apiServer();
    const tools = await open(await underPrefix(run), {
      ...PHONE,
      path: `/agents/one/#token=${TOKEN}`,
    });
    const { page, button, field, see, say, shown, attach } = chatTools(tools);
    const databases = () => page.evaluate(() => indexedDB.databases());
    run.api.script("Hello from behind.");
    await say("Hello");
    await shown("Hello from behind.");
    await field("Message").fill("A private draft");
    await attach("Take a photo", { "diary.txt": "Private too" });
    await see("diary.txt");
    expect(await databases()).toHaveLength(1);

    const asked = answer(page, "accept");
    await Promise.all([page.waitForEvent("load"), button("Sign out").click()]);
    expect(await asked).toContain("has not been sent");
    await see(`Sign in to ${NAME}`);
    expect(await databases()).toEqual([]);
    expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
  });
});
