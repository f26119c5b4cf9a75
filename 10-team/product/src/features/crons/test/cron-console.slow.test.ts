// Needs: api, console

import { describe, expect } from "vitest";
import { put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { read } from "../../api/test/route-contract.ts";
import { HOSTILE, PHONE, TAG, test } from "../../console/test/browser.ts";
import { cron } from "./jobs.ts";

describe.skipIf(!has("chromium"))("in the console", () => {
  test("a job is edited with no edit lost, and hostile text stays text", async ({ open }) => {
    const run = await apiServer({
      files: { "crons/news/CRON.md": cron("# Mine\nschedule: 0 9 * * *") },
    });
    const { page, button, link, field, see, expectPlain } = await open(run, PHONE);
    await link("Crons").click();
    await link("Edit").click();
    await field("Schedule").fill("61 * * * *");
    await button("Save").click();
    await page.locator(".field:has([name=schedule][aria-invalid]) .problem").waitFor();
    await field("Runs").selectOption("every");
    await field("Every").fill("2h");
    const refuse = () => page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await Promise.all([refuse(), link("Usage").click()]);
    await button("Save").click();
    await see("Every 2h");
    await button("Turn off").click();
    await button("Turn on").waitFor();
    expect(read(run, "crons/news/CRON.md")).toMatch(/# Mine.*every: "2h".*enabled: false/s);
    await link("Edit").click();
    await field("Kind").selectOption("message");
    await field("Message").fill("Water the fern.");
    await button("Save").click();
    await page.locator(".card", { hasText: "Water the fern." }).waitFor();
    expect(read(run, "crons/news/CRON.md")).toMatch(/reminder: true.*Water the fern/s);

    put(run.workspace, { "crons/x/CRON.md": cron(`name: "${HOSTILE}"\nevery: 1h`, HOSTILE) });
    await expectPlain("#/crons/x", TAG);
    await expectPlain("#/crons", "Crons");
  });
});
