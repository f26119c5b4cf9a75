// The Sessions and Usage screens.
// Needs: api

import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { PHONE, test } from "./browser.ts";

describe.skipIf(!has("chromium"))("in the console", () => {
  test("a session is found by its words, read with its branches, and continued", async ({
    open,
  }) => {
    const files = { "files/notes.txt": "Pack socks.", "agents/cook/AGENT.md": "You cook." };
    const run = await apiServer({ files });
    run.api.script([call("read", { path: "none.txt" })], "The hotel is in Alfama.", "By train.", {
      status: 401,
    });
    const { session_id } = (await run.say("Plan Lisbon with @notes.txt")).body;
    for (const line of ["How do I go?", "/tree 2", "By air?"]) await run.say(line);
    const orphan = (await run.say("Soup?", { source: "b", agent_id: "cook" })).body.session_id;
    rmSync(join(run.workspace, "agents/cook"), { recursive: true });
    for (let n = 0; n < 24; n++) await run.say(`Lisbon ${n}`, { source: `s${n}` });

    const { page, button, link, field, see, say, ...checks } = await open(run, PHONE);
    await link("Sessions").click();
    await link("Older").click();
    await link("Newer").waitFor();
    expect(await page.locator("a.row").count()).toBe(1);
    await field("Search the sessions").fill("Lisbon hotel");
    await button("Search").click();
    await page.waitForURL(/q=/);
    await link("Plan Lisbon with @notes.txt").click();
    await page.locator(".problem").waitFor();
    const texts = (selector) => page.locator(selector).allTextContents();
    expect(await texts(".person")).toEqual(["Plan Lisbon with @notes.txt", "By air?"]);
    expect(await texts(".message.prose")).toEqual(["The hotel is in Alfama."]);
    expect(await texts(".call.failed strong")).toEqual(["read"]);
    await page.getByText("Another branch").click();
    await see("By train.");
    await checks.expectAccessible();

    await button("Continue").click();
    await see("Back in");
    run.api.script("In May.");
    await say("When?");
    await see("In May.");
    expect((await run.http(`GET /sessions/${session_id}`)).text).toContain("In May.");

    await page.goto(`/#/sessions/${orphan}`);
    await see("cannot be continued here. Its agent, cook, no longer exists.");
    expect(await button("Continue").count()).toBe(0);
    await checks.enlargeText(2);
    await checks.expectWholeWords();
  });

  test("usage is in the browser's zone, for a chosen range, and exact on a phone", async ({
    open,
  }) => {
    const line = (time, input) =>
      JSON.stringify({
        version: 1,
        time,
        session: "s",
        model: "a-model",
        input,
        output: 0,
        cacheRead: 0,
        cacheWrite: 0,
        usd: 1.2345,
      });
    // The first is still 31 December in Los Angeles.
    const lines = [
      line("2031-01-01T03:00:00.000Z", 1_234_567),
      line("2031-01-01T20:00:00.000Z", 10),
    ];
    const run = await apiServer({
      files: { ".state/usage/2031-01-01.jsonl": `${lines.join("\n")}\n` },
    });
    const { page, link, field, see, ...checks } = await open(run, PHONE);
    await page.clock.setFixedTime(run.clock.now());
    await link("Usage").click();
    await see("Days are in America/Los Angeles");
    const cells = (by) =>
      page
        .getByRole("group", { name: `Usage by ${by}` })
        .locator("td")
        .allTextContents();
    await see("Tokens a day");
    expect(await cells("model")).toEqual([
      "a-model",
      "2",
      expect.stringMatching(/^1\.2m$/i),
      "0",
      "0",
      "$2.47",
    ]);

    await field("Exact figures").check();
    await field("Range").selectOption("Last month");
    await see("1,234,567 tokens");
    expect(await cells("day")).toEqual(["31 Dec 2030", "1", "1,234,567", "0", "0", "$1.2345"]);
    await checks.expectAccessible();
    await checks.enlargeText(2);
    await checks.expectWholeWords();
    await checks.expectNoOverflow();
  });
});
