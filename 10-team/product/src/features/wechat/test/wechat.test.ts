// Needs: telegram

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { channelContract, serveOn } from "../../../../test/support/channel-contract.ts";
import { server } from "../../../../test/support/server.ts";
import { fakeTelegram } from "../../telegram/test/fake-telegram.ts";
import { fakeWechat, TOKEN } from "./fake-wechat.ts";
import { confirmed, FILE, listening } from "./wechat-helpers.ts";

channelContract(fakeWechat, { groups: false });

describe("the login", () => {
  test("holds up no other channel, makes an owner, and is all that the next start needs", async () => {
    const [fake, telegram] = [await fakeWechat(), await fakeTelegram()];
    const config = { channels: { wechat: fake.settings } };
    const run = await serveOn(telegram, { config, args: ["--scan"] });
    await eventually(() => run.stderr).toMatch(/Scan this.*\n[█▀▄ ]{20}/);
    telegram.hear({ text: "Hi" });
    await eventually(() => telegram.texts()).toEqual(["ok"]);

    fake.statuses.push(confirmed(fake));
    await run.clock.eventually(fake.connected).toBe(true);
    fake.hear({ text: "Hi" });
    await eventually(fake.texts).toEqual(["ok"]);
    expect(run.api.said(1)[0]).toContain(`role="owner" id="wechat:${fake.users[0]}"`);
    expect(statSync(join(run.workspace, FILE)).mode & 0o777).toBe(0o600);
    await run.stop();
    expect(fake.callsTo("msg/notifystart")).toHaveLength(1);
    const log = readFileSync(join(run.workspace, ".logs/brine.log"), "utf8");
    expect(log).not.toContain("scan-me");
    expect(log + run.stderr).not.toContain(TOKEN);

    const off = { channels: { wechat: { ...fake.settings, enabled: false } } };
    const idle = await server({ workspace: run.workspace, config: off });
    await eventually(() => idle.stderr).toContain("No channel is set up");
    await idle.stop();

    await server({ workspace: run.workspace, config: {} });
    await eventually(() => fake.callsTo("getupdates").at(-1)).toMatchObject({
      headers: { host: new URL(fake.otherRoot).host },
      body: { get_updates_buf: "after-1" },
    });
  });

  test("opens in version 1, and sends the configured version", async () => {
    const fake = await fakeWechat();
    const files = { [FILE]: readFileSync(new URL("fixtures/wechat-v1.json", import.meta.url)) };
    fake.settings.channel_version = "3.1.2/brine";
    await serveOn(fake, { files });
    expect(fake.calls[0]).toMatchObject({
      headers: { "ilink-app-clientversion": String(0x030102) },
      body: { base_info: { channel_version: "3.1.2/brine" } },
    });
  });
});

test("a transcript is text, and what is not a person's finished message is passed over", async () => {
  const fake = await fakeWechat();
  fake.hear({ text: "Echo", message_type: 2 });
  fake.hear({ text: "Unfinis", message_state: 1 });
  fake.push({ item_list: 7 });
  fake.hear({ items: [{ type: 3, voice_item: { text: "买莳萝" }, ref_msg: null }] });
  await using run = await listening(fake);
  await eventually(() => run.heard).toMatchObject([{ text: "买莳萝" }]);
});
