// Needs: api, console

import { describe, expect } from "vitest";
import { TERMINAL } from "../../../../../src/core/sender.ts";
import { put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { PHONE, test } from "../../console/test/browser.ts";

describe.skipIf(!has("chromium"))("in the console", () => {
  test("the board follows a team's work by itself, and shows its words as text", async ({
    open,
  }) => {
    const run = await apiServer();
    const { page, link, see, poll, expectAccessible, enlargeText, expectWholeWords } = await open(
      run,
      { ...PHONE, fakeClock: true },
    );
    await link("Board").click();
    await see("No team yet");

    const task = (id, status, more) => ({ id, title: `Do ${id}`, status, blocked_by: [], ...more });
    const tasks = [
      task("a", "in_progress", {
        title: "<b>Boil</b>",
        owner: "ada",
        description: "For <i>ten</i> minutes",
      }),
      task("b", "pending", { blocked_by: ["a"], description: `${"Stir. ".repeat(40)}Serve.` }),
    ];
    const team = {
      ...{ version: 1, id: "t1", agent: "pickle", cwd: "/kitchen", lead: TERMINAL },
      members: [{ name: "ada", state: "active", from: TERMINAL, max_turns: 9, plan: "proposed" }],
      stories: [{ id: "soup", title: "Soup", blocked_by: [], tasks }],
    };
    put(run.workspace, {
      ".state/teams/t1.json": JSON.stringify(team),
      ".state/teams/t2.json": "{",
    });
    await poll();
    await see("t2.json is damaged");
    await see("Its plan is waiting for the lead");
    const lane = (name) => page.getByRole("group", { name }).locator(".task").allInnerTexts();
    expect(await lane("In progress")).toEqual([
      expect.stringMatching(/^<b>Boil<\/b>\s+a · ada\s+For <i>ten<\/i> minutes$/),
    ]);
    expect(await lane("Pending")).toEqual([expect.stringContaining("Waits for a")]);
    expect(await page.getByText("No team yet").isVisible()).toBe(false);
    const lanes = page.locator(".lanes");
    expect(await lanes.evaluate((node) => getComputedStyle(node).display)).toBe("grid");
    await page.getByText("Description", { exact: true }).click();
    await see("Serve.");
    expect(await page.locator(".member .badge").textContent()).toBe("waiting for the lead");
    await expectAccessible();
    await enlargeText(2);
    await expectWholeWords();
  });
});
