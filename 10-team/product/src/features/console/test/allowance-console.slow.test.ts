// Needs: api

import { describe, expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { useBrowser } from "./browser.ts";

describe.skipIf(!has("chromium"))("the console, in chromium", () => {
  const open = useBrowser();

  test("asks whether to go on, and shows the daily allowance", async () => {
    const run = await apiServer({ config: { limits: { model_calls: 1 } } });
    const { button, link, see, say } = await open(run);
    run.api.script([call("ls")], "Finished.");
    await say("Begin");
    await see("has made 1 model call");
    await button("Go on").click();
    await see("Finished.");
    expect(run.api.requests).toHaveLength(2);
    await link("Usage").click();
    await see("0% of today's allowance of $5.00");
  });
});
