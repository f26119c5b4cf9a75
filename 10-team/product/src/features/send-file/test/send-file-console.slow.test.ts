// Needs: api, console

import { readFileSync } from "node:fs";
import { describe, expect } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { test } from "../../console/test/browser.ts";

describe.skipIf(!has("chromium"))("in the console", () => {
  test("a file that is sent can be downloaded", async ({ open }) => {
    const run = await apiServer({ files: { "files/made.txt": "hi\n" } });
    const { page, button, say } = await open(run);
    run.api.script([call("send_file", { path: "made.txt" })]);
    await say("Send it");
    const [file] = await Promise.all([page.waitForEvent("download"), button("made.txt").click()]);
    expect(readFileSync(await file.path(), "utf8")).toBe("hi\n");
  });
});
