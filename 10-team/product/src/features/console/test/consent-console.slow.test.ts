// Consent in the console, in a real browser. It fails a test in which the page loads from elsewhere.
// Needs: api
import { describe, expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { useBrowser } from "./browser.ts";

const bash = (command) => [call("bash", { command })];

describe.skipIf(!has("chromium"))("consent in the console", () => {
  const open = useBrowser();

  test("a request is one card with four answers, which give way to its outcome", async () => {
    const run = await apiServer();
    const { page, button, see, say } = await open(run);
    const images = '![a](https://a.test/b) <img src="https://a.test/c">';
    run.api.script(...["echo a", "echo b", "pwd", "ls", "ls -l"].map(bash), `Done. ${images}`);
    await say("Go");
    await see("saves: bash(echo *)");
    await button("Always allow").click();
    await see("command: pwd");
    const [{ id }] = (await run.http("GET /api/v1/inbox")).body.requests;
    await run.http(`POST /api/v1/requests/${id}/responses`, { payload: { decision: "reject" } });
    await see("Rejected");
    await button("Allow bash in this chat").click();
    await see("Image: a");

    const log = page.getByRole("log");
    expect(await log.locator(".request").count()).toBe(3);
    expect(await log.locator(".request button, img").count()).toBe(0);
    expect(await log.textContent()).not.toContain("I have asked");
    expect(await page.locator("[http-equiv=x-dns-prefetch-control]").getAttribute("content")).toBe(
      "off",
    );
  });
});
