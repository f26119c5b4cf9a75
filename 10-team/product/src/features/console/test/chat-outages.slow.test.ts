// Needs: api, approvals

import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { heldReply } from "../../../../test/support/chats.ts";
import { call, text } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { apiServer, TOKEN } from "../../api/test/http.ts";
import { PHONE, test, toolsFor } from "./browser.ts";
import { chatTools, messagesOf, PNG, restart, soon } from "./chat-page.ts";
import { relay } from "./relay.ts";

const textsOf = async (run) => (await messagesOf(run)).map(({ text }) => text);

describe.skipIf(!has("chromium"))("the chat on a bad network, in chromium", () => {
  test("keeps messages through an outage, a closed tab and a new token, and sends each once", async ({
    open,
  }) => {
    const run = await apiServer();
    const net = await relay(run);
    const chat = chatTools(await open(net, { ...PHONE, fakeClock: true }));
    const { page, button, field, see, say, shown, typed } = chat;
    await see("What shall we do?");
    await chat.idle();

    // The server gets this one, and the page never hears so.
    net.drop("toPage");
    await say("One");
    await soon(() => textsOf(run)).toEqual(["One"]);
    await shown("Sending…");
    net.drop();
    await chat.attach("Attach files", { "two.png": PNG });
    await say("Two");
    await say("Never mind");
    await say("Three");
    await chat.silence();
    await see("Reconnecting…");
    await shown("Will be sent when the connection is back");
    await field("Message").fill("Half a thought");
    await button("Take back").nth(2).tap();
    expect(await typed()).toBe("Never mind\n\nHalf a thought");
    await chat.expectAccessible();

    const context = page.context();
    await page.close();
    const token = `${TOKEN}-2`;
    const next = await restart(run, { env: { BRINE_API_TOKEN: token } });
    net.pointAt(next);
    net.restore();
    net.cut();
    const tabs = [await context.newPage(), await context.newPage()].map((each) =>
      chatTools(toolsFor(each)),
    );
    for (const tab of tabs) await tab.page.goto("/");
    await tabs[1].field("Token").fill(token);
    await tabs[1].page.keyboard.press("Enter");
    for (const tab of tabs) {
      await soon(() => tab.log.locator(".taken .person").allTextContents()).toEqual([
        "One",
        "Two",
        "Three",
      ]);
      await tab.button("two.png").waitFor();
      expect(await tab.log.locator(".unsent").count()).toBe(0);
      expect(await tab.typed()).toBe("Never mind\n\nHalf a thought");
    }
    await soon(
      () => next.api.said().filter((line) => /^user: (One|Two|Three)/.test(line)).length,
    ).toBe(3);
  });

  test("a Stop or an approval from an outage does not act later", async ({ open }) => {
    const run = await apiServer();
    const net = await relay(run);
    const chat = chatTools(await open(net, { fakeClock: true }));
    const { page, log, button, see, say, shown, typed } = chat;
    const reply = heldReply("Finished.");
    run.api.script([call("bash", { command: "touch made.txt" })], reply);
    await say("Make it");
    await button("Approve").waitFor();
    await say("Meanwhile");
    await soon(() => run.api.requests.length).toBe(2);

    // The network holds the request, and delivers it a minute later.
    net.hold();
    await Promise.all([page.waitForRequest(/chat\/messages/), button("Approve").click()]);
    await chat.silence();
    await see("“Approve” may not have reached the server");
    await button("Stop").click();
    await see("“Stop” was not sent.");
    await say("/stop");
    run.clock.advance(60_000);
    net.restore();
    await chat.backOnline();
    await soon(typed).toBe("/stop");
    await soon(() => page.locator(".activity .status").textContent()).toBe("");

    reply.release();
    await shown("Finished.");
    expect(await log.locator(".approval .badge").textContent()).toBe("Waiting for you");
    expect(await textsOf(run)).toEqual(["Make it", "Meanwhile"]);
    await button("Approve").click();
    await soon(() => existsSync(join(run.workspace, "files/made.txt"))).toBe(true);
  });

  test("returns what is refused, never doubles what was taken back, and marks a reply that broke off", async ({
    open,
  }) => {
    const run = await apiServer({ config: { limits: { waiting_messages: 1 } } });
    const net = await relay(run);
    const chat = chatTools(await open(net, { fakeClock: true }));
    const { button, field, see, say, shown, said, typed } = chat;
    run.api.script({ content: [text("So far")], breakAt: "content_block_stop", by: "hang" });
    await say("Begin");
    await shown("So far");

    net.hold("toPage");
    await say("Second");
    await soon(() => textsOf(run)).toContain("Second");
    await button("Take back").click();
    expect(await typed()).toBe("Second");
    net.restore();
    await see("had already reached the server");
    expect(await typed()).toBe("");

    net.hold();
    await say("Third");
    await say("Fourth");
    await field("Message").fill("Typed since");
    net.restore();
    await soon(typed).toBe("Third\n\nFourth\n\nTyped since");
    await see("Not sent. There is a queue of 1 message already.");

    net.pointAt(await restart(run));
    await chat.backOnline();
    await chat.idle();
    await shown("This reply broke off.");
    await soon(said).toEqual(["Begin", "So far", "ok", "Second", "ok"]);
  });

  test("a slow upload is not a dead connection", async ({ open }) => {
    const run = await apiServer();
    const net = await relay(run);
    const chat = chatTools(await open(net, { fakeClock: true }));
    const { page, say, shown } = chat;
    const uploads = [];
    page.on(
      "request",
      (request) => request.url().endsWith("/chat/messages") && uploads.push(request),
    );
    await chat.attach("Attach files", { "large.bin": Buffer.alloc(1_000_000) });
    await chat.idle();
    const session = await page.context().newCDPSession(page);
    const speed = (uploadThroughput) =>
      session.send("Network.emulateNetworkConditions", {
        offline: false,
        latency: 0,
        downloadThroughput: -1,
        uploadThroughput,
      });
    await speed(100_000);
    await say("Slowly");
    const part = () => page.getByRole("progressbar").evaluate((bar) => bar.value);
    for (let step = 0; step < 3; step++) {
      // The upload fills the link, so that the page hears nothing and connects again.
      await chat.silence();
      await chat.idle();
      await soon(part).toBeGreaterThan(await part());
    }
    await speed(-1);
    await shown(/^ok$/);
    expect(uploads).toHaveLength(1);
  });
});
