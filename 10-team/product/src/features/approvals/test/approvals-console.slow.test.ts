// Needs: api, console

import { describe, expect } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { test } from "../../console/test/browser.ts";
import { chatTools } from "../../console/test/chat-page.ts";

const bash = (command) => [call("bash", { command })];

describe.skipIf(!has("chromium"))("in the console's chat", () => {
  test("a request is one card, whose lasting answers spare the next one", async ({ open }) => {
    const run = await apiServer();
    const { log, link, button, see, say, shown } = chatTools(await open(run));
    run.api.script(...["echo a", "echo b", "pwd", "ls", "ls -l"].map(bash), "Finished.");
    await say("Go");
    await shown("saves: bash(echo *)");
    await button("Always allow").click();
    await shown("command: pwd");
    await button("Reject").click();
    await shown("command: ls");
    await button("Allow bash in this chat").click();
    await shown("Finished.");

    const states = await log.locator(".call .state").allTextContents();
    expect(states).toEqual(["Done", "Done", "Not run", "Done", "Done"]);
    expect(await log.locator(".approval").count()).toBe(3);
    expect(await log.locator(".approval button, .notice").count()).toBe(0);
    expect(await log.textContent()).not.toContain("I have asked");
    await link("Details").nth(1).click();
    await log.waitFor({ state: "detached" });
    await see("command: pwd");
  });

  test("a long turn asks whether to go on", async ({ open }) => {
    const run = await apiServer({ config: { limits: { model_calls: 2 } } });
    const { button, say, shown } = chatTools(await open(run));
    run.api.script([call("ls")], [call("ls", { path: "." })], "Finished.");
    await say("Look");
    await shown("has made 2 model calls");
    await button("Go on").click();
    await shown("Finished.");
    expect(run.api.requests).toHaveLength(3);
  });
});
