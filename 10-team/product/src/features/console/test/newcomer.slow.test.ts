// Needs: api, approvals, crons

import { describe, expect } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { apiServer } from "../../api/test/http.ts";
import { PHONE, test } from "./browser.ts";
import { chatTools } from "./chat-page.ts";

/** The flags of the command on show that are broken over two lines. */
const splitFlags = (page) =>
  page.locator("article pre").evaluate((pre) => {
    const split = [];
    const texts = document.createTreeWalker(pre, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const { 0: flag, index } of texts.currentNode.data.matchAll(/-\S+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + flag.length);
        if (range.getClientRects().length > 1) split.push(flag);
      }
    }
    return split;
  });

describe.skipIf(!has("chromium"))("a newcomer on a phone, with no zone set", () => {
  test("reads /help, uses a template, and is reminded at nine by their own clock", async ({
    open,
  }) => {
    const files = { "prompts/remind.md": "Remind me at nine to $@" };
    const run = await apiServer({ files, clock: manualClock(Date.parse("2031-01-02T12:00Z")) });
    const chat = chatTools(await open(run, PHONE));
    const { page, log, button, link, see, say, shown } = chat;
    await say("/help");
    await log.getByRole("term").getByText("/timezone").waitFor();
    expect(await log.locator("dl").textContent()).not.toContain("…");
    await run.say("/invite Mum");
    await say("/people");
    await log.getByRole("term").getByText("Mum").waitFor();
    await shown("Open invitations:");
    await chat.expectAccessible();

    const command = `echo ${"ab -print abcd --no-clobber ".repeat(9)}`;
    const reminder = { name: "Stretch", message: "Stretch now.", at: "2031-01-02T09:00" };
    run.api.script([call("bash", { command })], [call("cron_add", reminder)], "Set.");
    await say("/remind stretch");
    await shown("Pickle is working for you, in the console.");
    expect(await splitFlags(page)).toEqual([]);
    await link("Approvals").tap();
    await log.waitFor({ state: "detached" });
    await see("--no-clobber");
    expect(await splitFlags(page)).toEqual([]);
    await button("Approve").tap();
    await link("Chat").tap();
    await shown("Set.");
    expect(await log.locator(".approval").textContent()).not.toMatch(/ws:|by console/);
    const [{ next_at }] = (await run.http("GET /crons")).body;
    expect(next_at).toBe("2031-01-02T17:00:00.000Z");
    run.clock.advance(5 * 3_600_000);
    await log.getByRole("heading", { name: "Reminder" }).waitFor();

    await button("New session").tap();
    await shown("New session with Pickle");
    expect(await log.locator(".person").allTextContents()).toEqual([
      "/help",
      "/people",
      "/remind stretch",
    ]);
    await link("Sessions").tap();
    await link("/remind stretch").tap();
    await see("Sent as");
    expect(await page.locator(".person").allTextContents()).toEqual(["/remind stretch"]);
  });
});
