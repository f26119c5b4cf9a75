// Needs: api, memory

import { describe, expect, test } from "vitest";
import { call, remark } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { useBrowser } from "./browser.ts";

describe.skipIf(!has("chromium"))("the console, in chromium", () => {
  const open = useBrowser();

  test("shows each remark once, though the reply repeats the answer", async () => {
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
