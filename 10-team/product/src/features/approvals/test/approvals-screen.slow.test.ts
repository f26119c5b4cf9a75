// Needs: api, console

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { HOSTILE, PHONE, TAG, test } from "../../console/test/browser.ts";

const bash = (command) => [call("bash", { command })];
const pending = async (run) => (await run.http("GET /api/v1/inbox")).body.requests;
const payloadOf = async (run, id, query = "") =>
  (await run.http(`GET /api/v1/requests/${id}${query}`)).body.response.payload;

describe.skipIf(!has("chromium"))("on the Approvals screen", () => {
  test("each card shows what really became of its request", async ({ open }) => {
    const run = await apiServer();
    async function ask(command) {
      run.api.script(bash(command));
      await run.say("Go", { source: command.slice(0, 4) });
      return (await pending(run))[0].id;
    }
    await ask("touch made; echo $((6 * 7)) sheep");
    const tools = await open(run, { fakeClock: true, expected: /409/ });
    const { page, button, link, field, see, poll, tabTo } = tools;
    await link("Approvals 1 waiting").click();
    await button("Allow bash in this chat").waitFor();
    await tools.expectAccessible();
    expect(existsSync(join(run.workspace, "files/made"))).toBe(false);

    // Another device approves it, and this page has not heard yet.
    await page.clock.pauseAt(Date.now() + 5000);
    await field("Comment").fill("Not now");
    const [{ id }] = await pending(run);
    await run.http(`POST /api/v1/requests/${id}/responses`, { payload: { decision: "approve" } });
    await run.clock.eventually(() => run.api.requests).toHaveLength(2);
    await button("Reject").click();
    await page.clock.resume();
    await see("Your answer changed nothing.");
    await see("It ran.");
    await see("Not sent: Not now");
    expect(await page.getByRole("main").textContent()).not.toContain("Reject");
    await page.getByText("Result").click();
    await see("42 sheep");

    await ask("ls /nowhere");
    await poll();
    await button("Always allow").click();
    await run.clock.eventually(() => run.api.requests).toHaveLength(4);
    await poll();
    await see("It failed.");
    await see("With “Always allow”.");

    const revised = await ask("rm \u202etxt.exe");
    await poll();
    await see("rm \\u{202e}txt.exe");
    await tabTo(button("Revise"));
    await page.keyboard.press("Enter");
    await see("Say what to change.");
    await page.keyboard.type("Not on Friday");
    await tabTo(button("Revise"));
    await page.keyboard.press("Enter");
    await see("Sent back");
    expect(await payloadOf(run, revised)).toEqual({ decision: "revise", comment: "Not on Friday" });
    await run.clock.eventually(() => run.api.requests).toHaveLength(6);

    await ask("date");
    run.clock.advance(25 * 3_600_000);
    await run.clock.eventually(() => pending(run)).toEqual([]);
    await link("Earlier").click();
    await see("Expired");
    const states = await page.locator("article .badge").allTextContents();
    expect(states.sort()).toEqual(["Approved", "Approved", "Expired", "Sent back"]);
    await tools.expectAccessible();
  });

  test("on a phone, a custom type in another collection is answered in a form", async ({
    open,
  }) => {
    const fields = {
      responder: { type: "string" },
      copies: { type: "integer", required: true, min: 1 },
      paper: { type: "enum", values: ["A4", "A5"], default: "A5" },
      is_urgent: { type: "boolean", required: true },
      ready_by: { type: "datetime" },
      extras: { type: "list", items: { type: "enum", values: ["staples", "cover"] } },
      send_to: { type: "list", items: { type: "object", fields: { name: { type: "string" } } } },
      note: { type: "string" },
    };
    const files = {
      ".state/collections.json": JSON.stringify({ collections: { shop: { path: "shop" } } }),
      "shop/_types/order.md": `---\n${JSON.stringify({ name: "order", fields })}\n---\n`,
    };
    const run = await apiServer({ files });
    const attachments = [{ filename: "plan.txt", data_base64: btoa("The plan") }];
    const order = { title: "How many?", response_type: "order", attachments };
    const { id } = (await run.http("POST /api/v1/requests?collection=shop", order)).body;
    const links = [{ label: TAG, url: "javascript:alert(1)" }];
    await run.http("POST /api/v1/requests", { title: HOSTILE, body: HOSTILE, source: TAG, links });
    const question = { title: "Where?", response_type: "brine_response_answer" };
    const asked = await run.http("POST /api/v1/requests", {
      ...question,
      metadata: { choices: ["North", "South"] },
    });

    const tools = await open(run, PHONE);
    const { page, button, link, field, see } = tools;
    await link("Approvals 3 waiting").waitFor();
    await tools.expectPlain("#/approvals", "Approvals");
    await button("South").click();
    await link("Approvals 2 waiting").waitFor();
    expect(await payloadOf(run, asked.body.id)).toEqual({ answer: "South" });

    await link("shop (1)").click();
    const saved = page.waitForEvent("download");
    await page.getByRole("button", { name: "plan.txt" }).click();
    expect(readFileSync(await (await saved).path(), "utf8")).toBe("The plan");
    await field("Copies").fill("2");
    await field("Is urgent").selectOption("No");
    await field("Ready by (optional)").fill("2031-07-01T09:30");
    await field("cover").check();
    await button("Add to Send to").click();
    await button("Add to Send to").click();
    for (const [at, name] of ["Ann", "Bob", "Cy"].entries()) {
      await field("Name (optional)").nth(at).fill(name);
    }
    await button("Remove Send to 2").click();
    await tools.expectAccessible();
    await tools.enlargeText(2);
    await tools.expectWholeWords();
    await tools.expectNoOverflow();
    await button("Answer").click();
    await see("Is urgent: No");
    expect(await payloadOf(run, id, "?collection=shop")).toEqual({
      copies: 2,
      paper: "A5",
      is_urgent: false,
      ready_by: "2031-07-01T09:30:00-07:00",
      extras: ["cover"],
      send_to: [{ name: "Ann" }, { name: "Cy" }],
    });
  });
});
