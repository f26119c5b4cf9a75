// Needs: api, console
// Runs with every feature that there is.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { test } from "../../console/test/browser.ts";

const bash = (command) => [call("bash", { command })];

describe.skipIf(!has("chromium"))("in the console", () => {
  test("a request is one card with four answers, which give way to its outcome", async ({
    open,
  }) => {
    const run = await apiServer();
    const { page, button, link, see, say, poll } = await open(run, { fakeClock: true });
    const images = '![a](https://a.test/b) <img src="https://a.test/c">';
    run.api.script(...["echo a", "echo b", "pwd", "ls", "ls -l"].map(bash), `Done. ${images}`);
    await say("Go");
    await see("saves: bash(echo *)");
    await link("Approvals 1 waiting").waitFor();
    await button("Always allow").click();
    await see("command: pwd");
    const [{ id }] = (await run.http("GET /api/v1/inbox")).body.requests;
    await run.http(`POST /api/v1/requests/${id}/responses`, { payload: { decision: "reject" } });
    await poll();
    await see("Rejected");
    await button("Allow bash in this chat").click();
    await see("Image: a");

    const log = page.getByRole("log");
    expect(await log.locator(".request").count()).toBe(3);
    expect(await log.locator(".request button, img").count()).toBe(0);
    expect(await log.textContent()).not.toContain("I have asked");
  });

  test("a call runs only once it is approved, and a long turn asks whether to go on", async ({
    open,
  }) => {
    const run = await apiServer({ config: { limits: { model_calls: 2 } } });
    const { button, see, say } = await open(run);
    const isMade = () => existsSync(join(run.workspace, "files/made.txt"));
    run.api.script(bash("touch made.txt"), [call("ls")], [call("ls", { path: "." })], "Finished.");
    await say("Make it");
    await button("Approve").waitFor();
    expect(isMade()).toBe(false);
    await button("Approve").click();
    await see("has made 2 model calls");
    expect(isMade()).toBe(true);
    await button("Go on").click();
    await see("Finished.");
    expect(run.api.requests).toHaveLength(4);
  });
});
