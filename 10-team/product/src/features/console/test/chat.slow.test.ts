// Needs: api, approvals, crons, undo

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { heldReply } from "../../../../test/support/chats.ts";
import { call, text } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { inPieces } from "../../../../test/support/progress-contract.ts";
import { apiServer } from "../../api/test/http.ts";
import { HOSTILE, PHONE, TAG, test } from "./browser.ts";
import { chatTools, messagesOf, PNG, recordOf, soon } from "./chat-page.ts";

const bash = (command) => [call("bash", { command })];

describe.skipIf(!has("chromium"))("the chat, in chromium", () => {
  test("on a desktop: streams, stops, fails, undoes and changes agent, the same after a reload", async ({
    open,
  }) => {
    const run = await apiServer({ files: { "agents/cook/AGENT.md": "You cook." } });
    const chat = chatTools(await open(run));
    const { page, log, button, field, see, say, shown, said, typed, idle } = chat;
    await see("What shall we do?");
    await chat.expectAccessible();

    // The reply never ends, so whatever is seen of it has been streamed.
    run.api.script({ content: [text("So **far**")], breakAt: "content_block_stop", by: "hang" });
    await page.keyboard.type("Begin");
    await page.keyboard.press("Shift+Enter");
    await page.keyboard.type("now\n");
    await log.locator(".draft strong", { hasText: "far" }).waitFor();
    await say("And then");
    await shown("Waiting its turn");
    await field("Message").fill("Half a thought");
    run.clock.advance(65_000);
    await page.reload();
    await soon(said).toEqual(["Begin\nnow", "So far", "And then"]);
    expect(await page.locator(".step").textContent()).toMatch(/^Writing1 min \d+ s$/);

    await button("Stop").click();
    await shown("Stopped here.");
    await button("Back to the box").click();
    expect(await typed()).toBe("And then\n\nHalf a thought");

    // The same error is shown each time, and never as the agent's words.
    for (const count of [1, 2]) {
      run.api.script({ status: 400, type: "invalid_request_error", message: "No credit" });
      await say("Again");
      await soon(() => log.locator(".notice.failed", { hasText: "No credit" }).count()).toBe(count);
    }

    const made = join(run.workspace, "files/made.txt");
    const calls = [
      call("read", { path: "none.txt" }),
      call("write", { path: "made.txt", content: "hi\n" }),
    ];
    run.api.script(calls, "Made.");
    await say("Make it");
    await button("Diff").click();
    await shown("+hi");
    expect(await log.locator(".call .state").allTextContents()).toEqual(["Failed", "Done"]);
    const later = heldReply("Nothing more.");
    run.api.script(later);
    await say("More?");
    await button("Undo").waitFor({ state: "hidden" });
    later.release();
    await button("Undo").click();
    await button("Undo").waitFor({ state: "hidden" });
    await soon(() => existsSync(made)).toBe(false);

    await field("Agent").selectOption("cook");
    run.api.script("Soup.");
    await say("Dinner?");
    await shown("Soup.");
    const { session } = (await recordOf(run)).status;
    await button("New session").click();
    await soon(async () => (await recordOf(run)).status.session).not.toBe(session);
    await idle();
    const before = await log.textContent();
    await page.reload();
    await soon(() => log.textContent()).toBe(before);
    expect(await field("Agent").inputValue()).toBe("cook");
    await say("Pudding?");
    await shown(/^ok$/);
    expect(run.api.said().slice(1)).toEqual(["user: Pudding?"]);
    expect(run.api.system()).toContain("You cook.");
    await log.getByText("none.txt").click();
    await log.getByRole("term").getByText("Error").waitFor();
    await chat.expectAccessible();
  });

  test("on a phone: approves, revises and answers, and shows what really happened", async ({
    open,
  }) => {
    const run = await apiServer();
    const chat = chatTools(await open(run, PHONE));
    const { page, log, button, field, shown } = chat;
    const states = () => log.locator(".approval .badge").allTextContents();
    const long = `echo one\u202e ${"x".repeat(3100)} end`;
    const ask = [call("ask_owner", { question: "Which day?", choices: ["Monday", "Friday"] })];
    const reply = `${HOSTILE}\n\n| a |\n|-|\n| ${HOSTILE} |`;
    run.api.script(bash(long), bash("echo $((6 * 7))"), bash("pwd"), ask, reply);

    await field("Message").fill(HOSTILE);
    await page.keyboard.press("Enter");
    expect(await chat.typed()).toBe(`${HOSTILE}\n`);
    await button("Send").tap();
    await log
      .locator(".approval")
      .getByText(/one\\u\{202e\} x{3100} end/)
      .waitFor();
    await page.reload();
    await button("Always allow").waitFor();
    await button("Allow bash in this chat").waitFor();
    await button("Comment or revise").tap();
    await chat.expectAccessible();
    await button("Ask for a change").tap();
    await chat.see("Say what to change.");
    await field("Comment, or what to change").fill("Shorter");
    await button("Ask for a change").tap();

    // A comment that reads like a choice must not become one.
    await shown("6 * 7");
    await button("Comment or revise").tap();
    await field("Comment, or what to change").fill("always");
    await button("Approve").tap();
    await log.locator(".approval", { hasText: "pwd" }).waitFor();
    const { requests } = (await run.http("GET /api/v1/inbox?status=all")).body;
    expect(requests.flatMap(({ response }) => response?.payload.scope ?? [])).toEqual([]);
    await log.locator(".call.ok summary").tap();
    await log.locator(".call pre", { hasText: /^42/ }).waitFor();

    // Someone answers elsewhere.
    const { id } = requests.find(({ state }) => state === "pending");
    await run.http(`POST /api/v1/requests/${id}/responses`, { payload: { decision: "reject" } });
    await button("Friday").waitFor();
    await field("Your answer").fill("Sunday");
    await button("Answer").tap();
    await shown("Image: b");
    expect(run.api.said().join()).toMatch(/Shorter.*Sunday/s);
    expect(await states()).toEqual(["Rejected", "Approved", "Rejected", "Answered"]);
    expect(await log.locator(".approval button").count()).toBe(0);
    await chat.expectPlain("#/chat", "Chat", TAG);
    await chat.enlargeText(2);
    await chat.expectWholeWords();
    await chat.expectAccessible();
  });

  test("attaches by camera, button, paste and drop, within the limits", async ({ open }) => {
    const run = await apiServer({
      config: { limits: { attachment_bytes: 2048, message_bytes: 1024 } },
    });
    const chat = chatTools(await open(run, PHONE));
    const { page, log, button, field, see, say, attach, typed } = chat;
    const give = (kind, name) =>
      field("Message").evaluate(
        (box, [kind, name]) => {
          const data = new DataTransfer();
          data.items.add(new File([`<svg>${name}</svg>`], name));
          const init = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
          box.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, init));
        },
        [kind, name],
      );

    const camera = await attach("Take a photo", { "photo.png": PNG });
    expect(await camera.getAttribute("capture")).toBe("environment");
    await attach("Attach files", { "large.bin": "x".repeat(3072), "wrong.txt": "no" });
    await see("large.bin was not attached. The file is 3 KiB, and the limit is 2 KiB.");
    await give("paste", "pasted.txt");
    await give("drop", "dropped.svg");
    await button("Remove wrong.txt").tap();
    await say("é".repeat(600));
    await see("The text is 1.2 KiB, and the limit is 1 KiB.");
    await page.reload();
    await page.locator(".attached img").waitFor();
    expect(await typed()).toHaveLength(600);
    await chat.expectAccessible();

    await say("");
    await chat.shown(/^ok$/);
    const [{ files }, other] = await messagesOf(run);
    expect([files.map(({ name }) => name), other]).toEqual([
      ["photo.png", "pasted.txt", "dropped.svg"],
      undefined,
    ]);
    expect(JSON.stringify(run.api.requests[0])).toContain('"type":"image"');
    await page.reload();
    await soon(() =>
      log.locator("img").evaluateAll((all) => all.map((each) => [each.alt, each.naturalWidth])),
    ).toEqual([["photo.png", 1]]);
    const [saved] = await Promise.all([page.waitForEvent("download"), button("dropped.svg").tap()]);
    expect(readFileSync(await saved.path(), "utf8")).toBe("<svg>dropped.svg</svg>");
    await chat.expectAccessible();
  });

  test("marks a job's result as unread on every device, until one has shown it", async ({
    open,
  }) => {
    const run = await apiServer();
    const [desk, phone] = [await open(run), await open(run, PHONE)];
    for (const { page, see } of [desk, phone]) {
      await see("What shall we do?");
      await page.goto("/#/usage");
    }
    await run.http("POST /crons/news", { name: "News", prompt: "Look", schedule: "0 9 * * *" });
    run.api.script("All **quiet**.");
    await run.http("POST /crons/news/run");
    await run.clock
      .eventually(async () => (await run.http("GET /crons/news/runs")).body)
      .toMatchObject([{ status: "ok" }]);
    for (const { page, link } of [desk, phone]) {
      await link("Chat 1 unread").waitFor();
      expect(await page.title()).toMatch(/^\(1\) /);
    }
    await phone.link("Chat").tap();
    await phone.page.getByRole("heading", { name: "News", exact: true }).waitFor();
    await phone.page.locator(".job strong", { hasText: "quiet" }).waitFor();
    await soon(() => desk.page.title()).not.toContain("(");
    const { session } = (await recordOf(run)).items.find(({ kind }) => kind === "job");
    expect(await phone.link("Open its session").getAttribute("href")).toBe(`#/sessions/${session}`);
  });

  test("loads older messages in place, follows only at the end, and announces a reply once", async ({
    open,
  }) => {
    const run = await apiServer();
    for (let number = 0; number < 60; number++) {
      await run.http("POST /chat/messages", {
        source: "console",
        id: `m${number}`,
        content: `/nothing${number}`,
      });
    }
    const chat = chatTools(await open(run));
    const { page, log, button, say, shown, idle } = chat;
    const gap = () =>
      log.evaluate((node) => Math.round(node.scrollHeight - node.scrollTop - node.clientHeight));
    await shown("/nothing59");
    await idle();
    await page.reload();
    await shown("/nothing59");
    await soon(gap).toBe(0);
    await page.locator(".announcer").evaluate((node) => {
      window.heard = [];
      const note = ({ addedNodes }) =>
        window.heard.push(...[...addedNodes].map((each) => each.textContent));
      new MutationObserver((all) => all.forEach(note)).observe(node, {
        childList: true,
        subtree: true,
      });
    });

    const reply = inPieces(["One.\n\n".repeat(30), "Two.\n\n".repeat(30), "End."]);
    run.api.script(reply);
    await say("Count");
    await shown("One.");
    await soon(gap).toBe(0);
    await log.evaluate((node) => node.scrollTo(0, 0));
    const first = log.locator(
      `[data-id="${await log.locator(".item").first().getAttribute("data-id")}"]`,
    );
    const { y } = await first.boundingBox();
    await button("Show older messages").click();
    await shown(/^\/nothing0$/);
    for (const _ of [1, 2, 3]) reply.next();
    await shown("End.");
    await button("1 new").waitFor();
    expect((await first.boundingBox()).y).toBeCloseTo(y, -1);
    expect(await log.locator(".person").count()).toBe(61);
    await button("1 new").click();
    await soon(gap).toBe(0);
    await soon(async () => (await recordOf(run)).status.unread).toBe(0);
    expect(await page.evaluate(() => window.heard)).toEqual([
      expect.stringMatching(/One.*End\.$/s),
    ]);
  });
});
