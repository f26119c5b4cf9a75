import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bareChannel } from "../../../../test/support/bare-channel.ts";
import { eventually } from "../../../../test/support/brine.ts";
import { channelContract, checkLogin, serveOn } from "../../../../test/support/channel-contract.ts";
import { progressContract } from "../../../../test/support/progress-contract.ts";
import { server } from "../../../../test/support/server.ts";
import { png } from "../../../../test/support/tools.ts";
import wecom from "../index.ts";
import { fakeWecom } from "./fake-wecom.ts";

const unreadable = [{ voice: { content: "" } }, { msgtype: "image", image: 7 }];
channelContract(wecom, fakeWecom, { captions: false, unreadable });
progressContract(wecom, fakeWecom, { closings: /^\(Received\.\)$/ });

test("the environment is enough to configure it, the config wins, and half is an error", async () => {
  const env = { WECOM_BOT_ID: "id", WECOM_BOT_SECRET: "secret" };
  const settings = (config, env) => wecom.channel.resolve(config.wecom, { env });
  expect(settings({}, {})).toBeUndefined();
  expect(settings({}, env)).toMatchObject({ enabled: true, bot_id: "id", bot_secret: "secret" });
  expect(settings({ wecom: { bot_id: "own" } }, env)).toMatchObject({ bot_id: "own" });

  const { api_root } = (await fakeWecom()).settings;
  const config = { channels: { wecom: { api_root } } };
  const run = await server({ config, env: { WECOM_BOT_ID: "id" } });
  await eventually(() => run.stderr).toMatch(/secret is missing.*WECOM_BOT_SECRET/);
});

describe("the placeholder", () => {
  test("is replaced by the first part, and the SDK prints nothing", async () => {
    const printing = ["debug", "info", "warn", "error"].map((name) => vi.spyOn(console, name));
    onTestFinished(() => vi.restoreAllMocks());
    const fake = await fakeWecom();
    const run = await serveOn(fake);
    run.api.script(`${"值".repeat(5000)}\n\n${"值".repeat(5000)}`);
    fake.hear({ text: "Go" });
    await eventually(() => fake.sent.map(({ replyTo }) => replyTo)).toEqual(["Go", undefined]);
    expect(fake.open.size).toBe(0);
    expect(printing.flatMap((spy) => spy.mock.calls)).toEqual([]);
  });
});

test("mixed messages and quoted files come in", async () => {
  const fake = await fakeWecom();
  const dot = { name: "点 图.png", bytes: png(2, 2) };
  const { api } = await serveOn(fake);
  fake.hear({
    msgtype: "mixed",
    mixed: { msg_item: [{ text: { content: "Compare" } }, { image: fake.store(dot) }] },
    quote: { msgtype: "file", image: fake.store(dot) },
  });
  await eventually(() => fake.sent).toMatchObject([{ text: "ok" }]);
  const blocks = api.requests[0].messages.at(-1).content;
  expect(blocks.filter(({ type }) => type === "image")).toHaveLength(2);
  expect(api.said(0).join()).toMatch(/name="点_图.png".*Compare/s);
});

test("an image goes out as an image", async () => {
  const { fake, channel, chat, listen, texts } = await bareChannel(wecom, await fakeWecom());
  await listen();
  fake.hear({ text: "Show me" });
  await eventually(texts).toHaveLength(1);
  await channel.sendFile({ chat }, { name: "dot.png", bytes: png(2, 2) });
  expect(fake.sent).toMatchObject([{ image: true }]);
});

test("`doctor --live` never closes a server's connection to WeCom, here or on another workspace", async () => {
  const fake = await fakeWecom();
  const { workspace } = await serveOn(fake);
  const beside = await checkLogin(fake, workspace, ["--yes"]);
  expect(beside.said).toMatch(/^note: Not tried, as a server is running/);
  const elsewhere = await checkLogin(fake);
  expect(elsewhere.said).toMatch(/^note: Not tried.*--yes/);
  expect([fake.connections, fake.connected()]).toEqual([1, true]);
});
