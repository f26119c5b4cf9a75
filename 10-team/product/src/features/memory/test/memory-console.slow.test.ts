// Needs: api, console

import { describe, expect } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { call, remark } from "../../../../test/support/fake-api.ts";
import { put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { read } from "../../api/test/route-contract.ts";
import { HOSTILE, PHONE, TAG, test } from "../../console/test/browser.ts";

describe.skipIf(!has("chromium"))("in the console", () => {
  test("a memory is edited with no edit lost, and hostile text stays text", async ({ open }) => {
    const files = { "memories/topics/food.md": "- Likes dill.\n", [`memories/${TAG}.md`]: HOSTILE };
    const run = await apiServer({ files });
    const { page, button, link, field, see, expectPlain } = await open(run, PHONE);
    const refuse = () => page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await link("Memories").click();
    await field("Search the memory").fill("dill");
    await button("Search").click();
    await link("Likes dill.").click();
    await field("Content").fill("- Likes mint.\n");
    put(run.workspace, { "memories/topics/food.md": "- Likes sage.\n" });
    await Promise.all([refuse(), button("Save").click()]);
    expect(read(run, "memories/topics/food.md")).toBe("- Likes sage.\n");
    page.once("dialog", (dialog) => dialog.accept());
    await button("Save").click();
    await eventually(() => read(run, "memories/topics/food.md")).toBe("- Likes mint.\n");
    await see("Saved.");

    await expectPlain(`#/memories/${encodeURIComponent(TAG)}.md`, TAG);
    await expectPlain("#/memories?q=onerror", "Memories");
  });

  test("shows each remark once, though the reply repeats the answer", async ({ open }) => {
    const run = await apiServer();
    const { page, button, see, say } = await open(run);
    const answering = [remark("Use less salt."), call("remember", { text: "Makes pickles" })];
    run.api.script([remark("Let me check."), call("ls")], answering, "Enjoy!", "Bye.");
    const shown = async () =>
      (await page.locator(".prose").allInnerTexts()).map((each) => each.trim());
    const expected = ["Let me check.", "Use less salt.", "Enjoy!", "Bye."];

    await say("Why so salty?");
    await see("Enjoy!");
    await button("Stop").waitFor({ state: "hidden" });
    await say("Thanks");
    await see("Bye.");
    expect(await shown()).toEqual(expected);
    await page.reload();
    await see("Bye.");
    expect(await shown()).toEqual(expected);
  });
});
