// Needs: api, approvals, crons, memory, send-file

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TERMINAL } from "../../../../../src/core/sender.ts";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call, text } from "../../../../test/support/fake-api.ts";
import { put } from "../../../../test/support/files.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer, TOKEN } from "../../api/test/http.ts";
import { ENVELOPE } from "../../approvals/collection/standard-types.ts";
import { cron } from "../../crons/test/jobs.ts";
import { useBrowser } from "./browser.ts";

const PHONE = { viewport: { width: 375, height: 700 } };
const read = (run, path) => readFileSync(join(run.workspace, path), "utf8");

test("the console's files need no token, and nothing else is served with them", async () => {
  const { http } = await apiServer();
  const statusOf = async (path) =>
    (await http(`GET ${path}`, undefined, { authorization: null })).status;
  for (const path of ["/", "/docs", "/console/lib/dom.js", "/console/marked.js"]) {
    expect(await statusOf(path), path).toBe(200);
  }
  for (const path of ["/console/", "/console/index.ts", "/console/..%2Findex.ts"]) {
    expect(await statusOf(path), path).toBe(401);
  }
});

describe.skipIf(!has("chromium"))("the console, in chromium", () => {
  const open = useBrowser();

  test("streams a reply, stops one, approves a call, and gives a file", async () => {
    const run = await apiServer();
    const { page, button, link, see, say } = await open(run);
    // The reply never ends, so whatever is seen of it has been streamed.
    run.api.script({ content: [text("So **far**")], breakAt: "content_block_stop", by: "hang" });
    await say("Begin");
    await page.locator(".prose strong", { hasText: "far" }).waitFor();
    expect(page.url()).not.toContain(TOKEN);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await button("Stop").click();
    await button("Stop").waitFor({ state: "hidden" });

    const sending = [call("send_file", { path: "made.txt" })];
    run.api.script([call("bash", { command: "echo hi > made.txt" })], sending, "Here it is.");
    await say("Make it");
    await link("Approvals 1 waiting").waitFor();
    expect(existsSync(join(run.workspace, "files/made.txt"))).toBe(false);
    await button("Approve").click();
    await see("Here it is.");
    const [file] = await Promise.all([page.waitForEvent("download"), button("made.txt").click()]);
    expect(readFileSync(await file.path(), "utf8")).toBe("hi\n");

    await page.reload();
    await see("Here it is.");
    expect(await page.locator(".person").allTextContents()).toEqual(["Begin", "Make it"]);
    await button("New session").click();
    await see("This is a new session.");
    expect(await page.locator(".person").count()).toBe(0);
  });

  test("the board follows a team's work by itself, and shows its words as text", async () => {
    const run = await apiServer();
    const { page, link, see } = await open(run, PHONE);
    await link("Board").click();
    await see("No team yet");

    const task = (id, status, more) => ({ id, title: `Do ${id}`, status, blocked_by: [], ...more });
    const tasks = [
      task("a", "in_progress", { title: "<b>Boil</b>", owner: "ada" }),
      task("b", "pending", { blocked_by: ["a"] }),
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
    await see("t2.json is damaged");
    await see("Its plan is waiting for the lead");
    const lane = (name) => page.getByRole("group", { name }).locator(".task").allInnerTexts();
    expect(await lane("In progress")).toEqual([expect.stringMatching(/^<b>Boil<\/b>\s+a · ada$/)]);
    expect(await lane("Pending")).toEqual([expect.stringContaining("Waits for a")]);
    expect(await page.getByText("No team yet").isVisible()).toBe(false);
  });

  test("keeps an agent that is chosen while the chat is still loading", async () => {
    const run = await apiServer({ files: { "agents/cook/AGENT.md": "You cook." } });
    const { page, field, see, say } = await open(run);
    const chosen = Promise.withResolvers();
    await page.route(/\/chat\?source=/, (route) => chosen.promise.then(() => route.continue()));
    await page.reload();
    await field("Agent").selectOption("cook");
    chosen.resolve();
    run.api.script("Soup.");
    await say("Dinner?");
    await see("Soup.");
    expect(run.api.system()).toContain("You cook.");
  });

  test("comes back after a restart with a new token, and shows a kept reply once", async () => {
    const first = await apiServer({ files: { "agents/cook/AGENT.md": "You cook." } });
    const { page, field, see, say } = await open(first);
    first.api.script(heldReply(), "Soup.");
    await field("Agent").selectOption("cook");
    await say("Dinner?");
    await eventually(() => first.api.requests.length).toBe(1);
    expect(first.api.system()).toContain("You cook.");
    await field("Message").fill("Half a thought");
    await first.stop();
    await see("Reconnecting");

    const { workspace, api, clock } = first;
    const env = { BRINE_API_PORT: new URL(first.url).port, BRINE_API_TOKEN: `${TOKEN}-2` };
    await apiServer({ workspace, api, clock, env });
    await field("Token").fill(TOKEN);
    await page.keyboard.press("Enter");
    await see("does not take that token");
    await field("Token").fill(env.BRINE_API_TOKEN);
    await page.keyboard.press("Enter");
    await see("Soup.");
    expect(await field("Message").inputValue()).toBe("Half a thought");
    await say("Thanks");
    await page.getByText("ok", { exact: true }).waitFor();
    const said = await page.locator(".message").allTextContents();
    expect(said).toEqual(["Dinner?", "Soup.", "Thanks", "ok"]);
  });

  test("signs in, answers a request and signs out by keyboard alone", async () => {
    const run = await apiServer();
    const request = { title: "Deploy?", body: "rm \u202etxt.exe" };
    const { id } = (await run.http("POST /api/v1/requests", request)).body;
    const { page, button, link, field, see } = await open(run, { path: "/" });
    const { keyboard } = page;
    async function tabTo(target, key = "Tab") {
      const isFocused = () => target.evaluate((node) => node === document.activeElement);
      for (let presses = 0; !(await isFocused()); presses++) {
        expect(presses).toBeLessThan(20);
        await keyboard.press(key);
      }
    }
    await field("Token").waitFor();
    await keyboard.type(`${TOKEN}\n`);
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

    await tabTo(button("Sign out"), "Shift+Tab");
    await keyboard.press("Enter");
    await see("Sign in to Brine");
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test("asks in JSON for a custom type's own fields, and none that the server fills in", async () => {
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
    const { page, button, link, field, see } = await open(run);
    await link("Approvals").click();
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

  test("edits a cron and a memory, and loses no edit", async () => {
    const files = {
      "crons/news/CRON.md": cron("# Mine\nschedule: 0 9 * * *"),
      "memories/topics/food.md": "- Likes dill.\n",
    };
    const run = await apiServer({ files });
    const { page, button, link, field, see } = await open(run);
    await link("Crons").click();
    await link("Edit").click();
    await field("Schedule").fill("61 * * * *");
    await button("Save").click();
    await page.locator(".field:has([name=schedule][aria-invalid]) .problem").waitFor();
    await field("Runs").selectOption("every");
    await field("Every").fill("2h");
    const refuse = () => page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await Promise.all([refuse(), link("Usage").click()]);
    await button("Save").click();
    await see("Every 2h");
    await button("Turn off").click();
    await button("Turn on").waitFor();
    expect(read(run, "crons/news/CRON.md")).toMatch(/# Mine.*every: "2h".*enabled: false/s);
    await link("Edit").click();
    await field("Kind").selectOption("message");
    await field("Message").fill("Water the fern.");
    await button("Save").click();
    await page.locator(".card", { hasText: "Water the fern." }).waitFor();
    expect(read(run, "crons/news/CRON.md")).toMatch(/reminder: true.*Water the fern/s);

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
  });

  test("keeps hostile text as text, within a phone's width, in every view", async () => {
    const tag = "<img src=x onerror=alert(1)>";
    const hostile = `${tag} [a](javascript:alert(1)) ![b](http://127.0.0.1:1/b.png) ${"W".repeat(90)}`;
    const files = {
      "agents/x/AGENT.md": `---\nname: "${hostile}"\n---\nHello`,
      "crons/x/CRON.md": cron(`name: "${hostile}"\nevery: 1h`, hostile),
      [`memories/${tag}.md`]: hostile,
    };
    const run = await apiServer({ files });
    const links = [{ label: tag, url: "javascript:alert(1)" }];
    await run.http("POST /api/v1/requests", { title: hostile, body: hostile, source: tag, links });
    run.api.script([call("read", { path: hostile })], `${hostile}\n\n| a |\n|-|\n| ${hostile} |`);
    const { session_id } = (await run.say(hostile, { source: "console" })).body;

    const { page, see } = await open(run, PHONE);
    const headings = {
      "#/chat": "Chat",
      "#/approvals": "Approvals",
      [`#/sessions/${session_id}`]: tag,
      "#/sessions": "Sessions",
      "#/crons/x": tag,
      "#/crons": "Crons",
      [`#/memories/${encodeURIComponent(tag)}.md`]: tag,
      "#/memories?q=onerror": "Memories",
      "#/usage": "Usage",
      docs: "Brine API",
    };
    for (const [path, name] of Object.entries(headings)) {
      await page.goto(`/${path}`);
      await page.getByRole("heading", { name, level: 1 }).waitFor();
      await see({ "#/usage": "Tokens a day", docs: "/crons/{id}/run" }[path] ?? tag);
      const found = await page.evaluate(() => ({
        markup: document.querySelectorAll("main img, [href^=javascript]").length,
        tooWide: [...document.querySelectorAll("html, main, nav, .scroller")].some(
          (node) => node.scrollWidth > node.clientWidth,
        ),
      }));
      expect(found, path).toEqual({ markup: 0, tooWide: false });
    }
  });
});
