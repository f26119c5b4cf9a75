// Needs: api, console

import { existsSync, rmSync } from "node:fs";
import { describe, expect } from "vitest";
import { put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { manualClock } from "../../../../test/support/server.ts";
import { apiServer } from "../../api/test/http.ts";
import { read } from "../../api/test/route-contract.ts";
import { HOSTILE, PHONE, TAG, test } from "../../console/test/browser.ts";
import { relay } from "../../console/test/relay.ts";
import { beat, fileOf } from "./crons-helpers.ts";
import { cron, HOUR } from "./jobs.ts";

/** It is Thursday, and four in the morning in the browser's Los Angeles. */
const serve = (files) => apiServer({ files, clock: manualClock(Date.parse("2031-01-02T12:00Z")) });

describe.skipIf(!has("chromium"))("in the console", () => {
  test("on a phone, jobs are made in the person's zone, edited, and seen to the end", async ({
    open,
  }) => {
    const run = await serve();
    const net = await relay(run);
    const tools = await open(net, { ...PHONE, fakeClock: true, expected: /ERR_|409/ });
    const { page, button, link, field, see, poll } = tools;
    const card = (name) => page.getByRole("article", { name, exact: true });
    await link("Crons").click();
    await see("Your time zone is America/Los Angeles");
    await link("New job").click();
    await field("Message").fill("Call the dentist.");
    await field("Date and time").fill("2031-01-02T03:00");
    await see("That time has passed.");
    await field("Date and time").fill("2031-01-02T09:00");
    await see(/Next run: Thu,? 2 Jan 2031, 09:00 \(America\/Los Angeles\)/);
    await tools.expectAccessible();

    // The server makes the job, and its answer is lost.
    net.hold("toPage");
    await button("Save").click();
    await expect.poll(() => existsSync(fileOf(run, "call-the-dentist"))).toBe(true);
    await page.clock.fastForward(20_000);
    await see("The server did not answer.");
    net.restore();
    await button("Save").click();
    await card("Call the dentist").waitFor();
    expect((await run.http("GET /crons")).body).toMatchObject([
      { next_at: "2031-01-02T17:00:00.000Z" },
    ]);

    await link("Edit").click();
    await field("Runs").selectOption("weekly");
    await field("Fri").check();
    await field("Time zone").selectOption("Europe/Lisbon");
    await see(/Next run: Fri,? 3 Jan 2031, 01:00/);
    await tools.enlargeText(2);
    await tools.expectWholeWords();
    await tools.expectAccessible();
    await tools.enlargeText(1);
    await button("Save").click();
    await see("(Europe/Lisbon)");
    const edited = { schedule: "0 9 * * 1,5", timezone: "Europe/Lisbon", one_off: false };
    expect((await run.http("GET /crons")).body).toMatchObject([edited]);

    await link("New job").click();
    await field("Kind").selectOption("prompt");
    await field("Prompt").fill("Call the dentist.");
    await field("Date and time").fill("2031-01-02T05:00");
    await button("Save").click();
    await expect.poll(() => card("Call the dentist").count()).toBe(2);
    run.api.script(`**Booked.**\n\n${"- Another line\n".repeat(90)}- The last line`);
    run.clock.advance(HOUR);
    await run.clock.eventually(() => existsSync(fileOf(run, "call-the-dentist-2"))).toBe(false);
    await poll();
    const done = card("Call the dentist, finished");
    expect(await done.locator("strong").textContent()).toBe("Booked.");
    expect(await card("Call the dentist").count()).toBe(1);
    await button("Show all").click();
    await done.getByText("The last line").click();
    const [{ id }] = (await run.http("GET /sessions")).body;
    expect(await link("Open its session").getAttribute("href")).toBe(`#/sessions/${id}`);
    await tools.expectAccessible();
  });

  test("on a desktop, the list follows the files, no edit is lost, and text stays text", async ({
    open,
  }) => {
    const run = await serve({
      "crons/news/CRON.md": cron("# Mine\nschedule: 0,30 9 * * *"),
      "crons/bad/CRON.md": cron("every: often"),
      ...beat("- Is it up?"),
    });
    const tools = await open(run, { fakeClock: true });
    const { page, button, link, field, see, poll } = tools;
    const news = page.getByRole("article", { name: "news" });
    const press = (name) => news.getByRole("button", { name });
    await link("Crons").click();
    await see("Every 30 minutes, from 09:00 to 22:00");
    await see("Broken");
    await tools.expectAccessible();

    await press("Run now").dblclick();
    await see("Running");
    const runs = async () => (await run.http("GET /crons/news/runs")).body;
    await run.clock.eventually(runs).toHaveLength(1);
    await link("Edit").click();
    await field("Pattern").fill("61 * * * *");
    await button("Save").click();
    await page.locator(".field:has([name=schedule][aria-invalid]) .problem").waitFor();
    await field("Runs").selectOption("interval");
    await field("Every").fill("2");
    const refuse = () => page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await Promise.all([refuse(), link("Usage").click()]);
    await run.http("PUT /crons/news", { name: "news", prompt: "Changed meanwhile." });
    await button("Save").click();
    await see("Every 2 hours");
    await press("Turn off").click();
    await press("Turn on").waitFor();
    const kept = /# Mine.*every: "2h".*enabled: false.*Changed meanwhile/s;
    expect(read(run, "crons/news/CRON.md")).toMatch(kept);
    expect(await runs()).toHaveLength(1);

    rmSync(fileOf(run, "news"));
    put(run.workspace, { "crons/x/CRON.md": cron(`name: "${HOSTILE}"\nevery: 1h`, HOSTILE) });
    await poll();
    await see(TAG);
    expect(await news.count()).toBe(0);
    await page.setViewportSize(PHONE.viewport);
    await tools.expectPlain("#/crons", "Crons");
    await tools.expectPlain("#/crons/x", TAG);
    page.once("dialog", (dialog) => dialog.accept());
    await button("Delete").click();
    await see("Moved to the trash.");
    expect(existsSync(fileOf(run, "x"))).toBe(false);
  });
});
