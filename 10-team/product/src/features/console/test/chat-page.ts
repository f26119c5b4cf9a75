// What the tests of the chat look at, and do.
import { expect } from "vitest";
import { apiServer } from "../../api/test/http.ts";

/** A picture of one pixel. */
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

export const soon = (read) => expect.poll(read, { timeout: 15_000, interval: 50 });

export async function recordOf(run) {
  return (await run.http("GET /chat/record?source=console")).body;
}

/** The person's messages that the server holds. */
export async function messagesOf(run) {
  return (await recordOf(run)).items.filter(({ kind }) => kind === "message");
}

export async function restart(run, more) {
  await run.stop();
  const { workspace, api, clock } = run;
  return await apiServer({ workspace, api, clock, ...more });
}

/** Adds the chat's own tools to those of a page. */
export function chatTools(tools) {
  const { page, button } = tools;
  const log = page.getByRole("log");

  async function attach(label, files) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(label).click()]);
    const given = Object.entries(files).map(([name, contents]) => {
      return { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
    });
    await chooser.setFiles(given);
    return chooser.element();
  }

  return {
    ...tools,
    log,
    attach,
    /** In the conversation, and not in what a screen reader is told. */
    shown: (text) => log.getByText(text).first().waitFor(),
    said: () => log.locator(".message").allTextContents(),
    typed: () => tools.field("Message").inputValue(),
    idle: () => page.locator(".activity:not(:has(p, button))").waitFor({ state: "attached" }),
    /** Lets the five seconds pass after which silence means a dead connection. It needs `fakeClock`. */
    silence: () => page.clock.fastForward(5000),
    backOnline: () => page.evaluate(() => dispatchEvent(new Event("online"))),
  };
}
