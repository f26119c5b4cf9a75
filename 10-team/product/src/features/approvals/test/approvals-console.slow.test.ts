// Needs: api, console
// Runs with every feature that there is.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { HOSTILE, PHONE, TAG, test } from "../../console/test/browser.ts";
import { ENVELOPE } from "../collection/standard-types.ts";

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

  test("a request is answered by keyboard alone", async ({ open }) => {
    const run = await apiServer();
    const request = { title: "Deploy?", body: "rm \u202etxt.exe" };
    const { id } = (await run.http("POST /api/v1/requests", request)).body;
    const { page, button, link, see, tabTo } = await open(run);
    const { keyboard } = page;
    await link("Approvals 1 waiting").waitFor();
    await tabTo(link("Approvals"), "Shift+Tab");
    await keyboard.press("Enter");
    await see("rm \\u{202e}txt.exe");
    await tabTo(button("Revise"));
    await keyboard.press("Enter");
    await see("Say what to change.");
    await keyboard.type("Not on Friday");
    await tabTo(button("Revise"));
    await keyboard.press("Enter");
    await see("Sent back");
    const { payload } = (await run.http(`GET /api/v1/requests/${id}`)).body.response;
    expect(payload).toEqual({ decision: "revise", comment: "Not on Friday" });
  });

  test("hostile text stays text, and a custom type is asked for its own fields in JSON", async ({
    open,
  }) => {
    const fields = Object.fromEntries(ENVELOPE.map((name) => [name, { type: "any" }]));
    const type = {
      name: "order",
      fields: { ...fields, copies: { type: "integer", required: true } },
    };
    const run = await apiServer();
    await run.http("POST /api/v1/requests", { title: "Hello", kind: "message" });
    put(run.workspace, { "approvals/_types/order.md": `---\n${JSON.stringify(type)}\n---\n` });
    const request = { title: "How many?", response_type: "order" };
    const { id } = (await run.http("POST /api/v1/requests", request)).body;
    const links = [{ label: TAG, url: "javascript:alert(1)" }];
    await run.http("POST /api/v1/requests", { title: HOSTILE, body: HOSTILE, source: TAG, links });
    const { page, button, field, see, expectPlain } = await open(run, PHONE);
    // The tabs of every feature, and this view's count, fit on a phone too.
    await expectPlain("#/approvals", "Approvals");
    const tabs = await page.locator("nav a").allTextContents();
    expect(tabs.slice(0, 3).join()).toMatch(/^Chat,Approvals.*,Sessions$/);

    await field("Answer in JSON (order)").fill("{");
    expect(await page.locator(".field code").allTextContents()).toEqual(["copies"]);
    await button("Answer").click();
    await see("That is not JSON.");
    await field("Answer in JSON (order)").fill('{"copies": 2}');
    await button("Answer").click();
    await button("Answer").waitFor({ state: "hidden" });
    const { payload } = (await run.http(`GET /api/v1/requests/${id}`)).body.response;
    expect(payload).toEqual({ copies: 2 });
  });
});
