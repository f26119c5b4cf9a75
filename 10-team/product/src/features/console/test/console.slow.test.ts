// Needs: api

import { describe, expect } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call, text } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer, TOKEN } from "../../api/test/http.ts";
import { HOSTILE, PHONE, TAG, test } from "./browser.ts";

describe.skipIf(!has("chromium"))("the console, in chromium", () => {
  test("signs in by keyboard, streams a reply, stops it, and signs out", async ({ open }) => {
    const run = await apiServer();
    const { page, button, field, see, say, tabTo } = await open(run, { path: "/" });
    await field("Token").waitFor();
    await page.keyboard.type(`${TOKEN}\n`);
    // The reply never ends, so whatever is seen of it has been streamed.
    run.api.script({ content: [text("So **far**")], breakAt: "content_block_stop", by: "hang" });
    await say("Begin");
    await page.locator(".prose strong", { hasText: "far" }).waitFor();
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await button("Stop").click();
    await button("Stop").waitFor({ state: "hidden" });

    run.api.script([call("ls")], "Here it is.");
    await say("Make it");
    await see("Here it is.");

    await page.reload();
    await see("Here it is.");
    expect(await page.locator(".person").allTextContents()).toEqual(["Begin", "Make it"]);
    await button("New session").click();
    await see("This is a new session.");
    expect(await page.locator(".person").count()).toBe(0);

    await tabTo(button("Sign out"), "Shift+Tab");
    await page.keyboard.press("Enter");
    await see("Sign in to Brine");
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test("keeps an agent that is chosen while the chat is still loading", async ({ open }) => {
    const run = await apiServer({ files: { "agents/cook/AGENT.md": "You cook." } });
    const { page, field, see, say } = await open(run);
    const chosen = Promise.withResolvers();
    await page.route(/\/chat\?source=/, (route) => chosen.promise.then(() => route.continue()));
    await page.reload();
    await field("Agent").selectOption("cook");
    chosen.resolve();
    run.api.script("Soup.");
    await say("Dinner?");
    await see("Soup.");
    expect(run.api.system()).toContain("You cook.");
  });

  test("comes back after a restart with a new token, and shows a kept reply once", async ({
    open,
  }) => {
    const first = await apiServer({ files: { "agents/cook/AGENT.md": "You cook." } });
    const { page, field, see, say } = await open(first);
    first.api.script(heldReply(), "Soup.");
    await field("Agent").selectOption("cook");
    await say("Dinner?");
    await eventually(() => first.api.requests.length).toBe(1);
    expect(first.api.system()).toContain("You cook.");
    await field("Message").fill("Half a thought");
    await first.stop();
    await see("Reconnecting");

    const { workspace, api, clock } = first;
    const env = { BRINE_API_PORT: new URL(first.url).port, BRINE_API_TOKEN: `${TOKEN}-2` };
    await apiServer({ workspace, api, clock, env });
    await field("Token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await see("does not take that token");
    await field("Token").fill(env.BRINE_API_TOKEN);
    await page.keyboard.press("Enter");
    await see("Soup.");
    expect(await field("Message").inputValue()).toBe("Half a thought");
    await say("Thanks");
    await page.getByText("ok", { exact: true }).waitFor();
    const said = await page.locator(".message").allTextContents();
    expect(said).toEqual(["Dinner?", "Soup.", "Thanks", "ok"]);
  });

  test("lists only its own views, and keeps hostile text as text, within a phone's width", async ({
    open,
  }) => {
    const run = await apiServer({
      files: { "agents/x/AGENT.md": `---\nname: "${HOSTILE}"\n---\nHello` },
    });
    run.api.script([call("read", { path: HOSTILE })], `${HOSTILE}\n\n| a |\n|-|\n| ${HOSTILE} |`);
    const { session_id } = (await run.say(HOSTILE, { source: "console" })).body;

    const { page, see, expectPlain } = await open(run, PHONE);
    await see("Image: b");
    expect(page.url()).not.toContain(TOKEN);
    expect(await page.locator("nav a").allTextContents()).toEqual(["Chat", "Sessions", "Usage"]);
    expect(await page.locator("[http-equiv=x-dns-prefetch-control]").getAttribute("content")).toBe(
      "off",
    );
    await expectPlain("#/chat", "Chat");
    await expectPlain(`#/sessions/${session_id}`, TAG);
    await expectPlain("#/sessions", "Sessions");
    await expectPlain("#/usage", "Usage", "Tokens a day");
    await see("0% of today's allowance of $5.00");
    await expectPlain("docs", "Brine API", "/sessions/{id}/tree");
  });
});
