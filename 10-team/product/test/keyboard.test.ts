import { expect, test } from "vitest";
import { eventually, KEYS, terminal } from "./support/brine.ts";
import { call, fakeApi, text } from "./support/fake-api.ts";

const endless = { content: [text("Once upon\n")], breakAt: "message_delta", by: "hang" };

test("a line can be edited, and an earlier one recalled", async () => {
  const api = await fakeApi();
  const tty = await terminal(api);
  await tty.say(`你界${KEYS.left}好世`);
  await tty.say(`${KEYS.up}!`);
  expect(api.said()).toEqual(["user: 你好世界", "assistant: ok", "user: 你好世界!"]);
});

test("Ctrl-C stops a reply and keeps the chat", async () => {
  const api = await fakeApi(endless);
  const tty = await terminal(api);
  tty.press("A story\r");
  await eventually(tty.screen).toContain("Once upon");
  tty.press(KEYS.ctrlC);
  await eventually(tty.screen).toMatch(/Stopped\.\n\nyou>$/);

  await tty.say("Shorter");
  expect(api.said().at(-1)).toBe("user: Shorter");
});

test("Ctrl-C clears a half-typed line, and leaves only when pressed twice on an empty one", async () => {
  const tty = await terminal(await fakeApi());
  tty.press(`never mind${KEYS.left}${KEYS.ctrlC}${KEYS.ctrlC}`);
  await eventually(tty.screen).toContain("Ctrl-C again");
  expect(await tty.screen()).not.toContain("never");

  await tty.say("still here");
  tty.press(KEYS.ctrlC + KEYS.ctrlC);
  expect(await tty.exit).toBe(0);
});

test("Ctrl-D leaves, with success even after an error", async () => {
  const tty = await terminal(await fakeApi({ status: 500 }));
  await tty.say("hi");
  tty.press(KEYS.ctrlD);
  expect(await tty.exit).toBe(0);
});

test("a line entered during a reply is answered next, and half of one is kept", async () => {
  const typed = Promise.withResolvers();
  const api = await fakeApi(() => typed.promise);
  const tty = await terminal(api);
  tty.press("one\r");
  await eventually(() => api.requests).toHaveLength(1);
  tty.press("two\r");
  tty.press("thr");
  typed.resolve("First.");

  await eventually(tty.screen).toMatch(/pickle> First\.\n\nyou> two\npickle> ok\n\nyou> thr$/);
});

test.each([
  [{}, true],
  [{ NO_COLOR: "1" }, false],
])("with %j, colour is %s", async (env, coloured) => {
  const tty = await terminal({ env });
  await tty.say("hi");
  expect(/\[[\d;]+m/.test(tty.raw())).toBe(coloured);
});

test("with no message editor, a line typed before a question is not its answer", async () => {
  const reply = Promise.withResolvers();
  const api = await fakeApi(() => reply.promise);
  const tty = await terminal({ env: { ...api.env, TERM: "dumb" } });
  tty.press("go\r");
  await eventually(() => api.requests).toHaveLength(1);
  tty.press("yes\r");
  reply.resolve([call("bash", { command: "true" })]);
  await eventually(tty.lastLine).toBe("choose>");
  tty.press("no\r");
  await eventually(() => api.said().at(-2)).toBe("assistant: ok");
  expect(api.results()[0].text).toContain("said no");
  expect(api.said().at(-1)).toBe("user: yes");
});
