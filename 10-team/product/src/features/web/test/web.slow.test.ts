import { expect, test } from "vitest";
import { eventually, KEYS, terminal } from "../../../../test/support/brine.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { useTool } from "../../../../test/support/tools.ts";
import { convert } from "../convert.ts";
import { site } from "./fake-web.ts";

function allowing({ host }, limits = {}) {
  const config = { webread: { allow_hosts: [host] }, limits };
  return folder({ "config.user.yaml": JSON.stringify(config) });
}

function drip(response) {
  const timer = setInterval(() => response.write("a"), 20);
  response.on("close", () => clearInterval(timer));
}

test.each([
  ["a million deep", `${"<div>".repeat(1_000_000)}pickle`],
  ["a thousand deep", `${"<div>".repeat(1000)}pickle`],
  ["a hundred thousand wide", "<p>pickle</p>".repeat(100_000)],
])("a page that is %s comes as plain text", async (_name, html) => {
  const page = await site(`<title>Jar</title><script>track()</script>${html}`);
  const { text } = await useTool(call("web_fetch", { url: page.url }), {
    workspace: allowing(page),
  });
  expect(text).toMatch(/# Jar\n\n\[.*plain text\.\]\n\npickle/);
});

test.each([[{}], [{ connection: "close", "transfer-encoding": "identity" }]])(
  "a page that drips is refused at the time limit, with headers %j",
  async (headers) => {
    const page = await site(drip, headers);
    const workspace = allowing(page, { web_seconds: 1 });
    const { text } = await useTool(call("web_fetch", { url: page.url }), { workspace });
    expect(text).toContain("took more than 1 second");
  },
);

test("Ctrl-C stops a download, and the chat goes on", async () => {
  const page = await site(drip);
  const api = await fakeApi([call("web_fetch", { url: page.url })]);
  const tty = await terminal({ ...api, workspace: allowing(page) });
  tty.press(`go${KEYS.enter}`);
  await eventually(() => page.visits).toHaveLength(1);
  tty.press(KEYS.ctrlC);
  await eventually(tty.screen).toMatch(/Stopped\.\n\nyou>$/);
  await tty.say("hi");
  expect(api.results()[0].text).toBe("Stopped by the user.");
});

test("a conversion can be stopped", async () => {
  const stop = new AbortController();
  const markdown = convert("<p>pickle</p>".repeat(40_000), "https://a.invalid/", stop.signal);
  stop.abort();
  await expect(markdown).rejects.toThrow("Stopped");
});
