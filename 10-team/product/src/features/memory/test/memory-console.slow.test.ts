// Needs: api, console

import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { call, remark } from "../../../../test/support/fake-api.ts";
import { FIXTURES, put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer } from "../../api/test/http.ts";
import { read } from "../../api/test/route-contract.ts";
import { HOSTILE, PHONE, TAG, test } from "../../console/test/browser.ts";

describe.skipIf(!has("chromium"))("in the console", () => {
  test("facts are found, corrected, deleted and restored, and no edit is lost", async ({
    open,
  }) => {
    const path = "memories/agents/cook/topics/food.md";
    const files = {
      "agents/cook/AGENT.md": "---\nname: Cook\n---\nYou cook.",
      "memories/topics/food.md": "- Likes soup.\n",
      [path]: "- Likes dill.\n- Hates cloves.\n",
      [`memories/${TAG}.md`]: HOSTILE,
    };
    const run = await apiServer({ files });
    cpSync(join(FIXTURES, "memory-v1/memories"), join(run.workspace, "memories"), {
      recursive: true,
    });
    const { page, button, link, field, see, ...checks } = await open(run, PHONE);
    const file = () => read(run, path);
    await link("Memories").click();
    await link("Food 2 facts Likes dill. Hates cloves.").waitFor();
    await link("Learned").click();
    await see("Came up on");
    expect(await page.locator("main").innerText()).not.toMatch(/[{}]/);
    await checks.expectAccessible();

    await page.goBack();
    await field("Search the memory").fill("dill");
    await button("Search").click();
    await button("Delete: Likes dill.").click();
    await button("Restore: Likes dill.").waitFor();
    expect(file()).toBe("- Hates cloves.\n");
    await checks.expectAccessible();
    await button("Restore: Likes dill.").click();
    await button("Delete: Likes dill.").waitFor();

    await link("Cook’s memory of you · Food").click();
    await button("Correct: Hates cloves.").click();
    await field("Fact").fill("Hates mace.");
    put(run.workspace, { [path]: "- Likes dill.\n- Loves cloves.\n" });
    await button("Save").click();
    await see("changed or deleted since");
    await see("Loves cloves.");
    expect(await field("Fact").inputValue()).toBe("Hates mace.");
    await button("Cancel").click();
    await button("Correct: Likes dill.").click();
    await field("Fact").fill("Likes fennel.");
    await button("Save").click();
    await button("Delete: Likes fennel.").click();
    await button("Restore: Likes fennel.").waitFor();

    await link("Edit the file").click();
    await field("Content").fill("- Likes mint.\n");
    put(run.workspace, { [path]: "- Likes sage.\n" });
    await button("Save").click();
    await see("- Likes sage.");
    expect(file()).toBe("- Likes sage.\n");
    await button("Replace it with my version").click();
    await button("Save").waitFor();

    await link("Memories").click();
    await link("Deleted").click();
    await button("Restore: Likes fennel.").click();
    await see("Nothing to restore");
    expect(file()).toBe("- Likes fennel.\n- Likes mint.\n");

    await page.goto("/#/memories?new");
    await field("Where").selectOption("Cook’s memory of you");
    await field("Path").fill("topics/tea");
    await field("Content").fill("- Green.");
    await button("Save").click();
    await button("Correct: Green.").waitFor();
    expect(read(run, "memories/agents/cook/topics/tea.md")).toBe("- Green.");

    await checks.expectPlain(`#/memories/${encodeURIComponent(TAG)}.md`, TAG);
    await checks.expectPlain("#/memories?q=onerror", "Memories");
    await checks.enlargeText(2);
    await checks.expectWholeWords();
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
