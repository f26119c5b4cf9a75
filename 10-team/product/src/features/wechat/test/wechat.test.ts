import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import {
  channelContract,
  checkLogin,
  serveOn,
  workspaceOn,
} from "../../../../test/support/channel-contract.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { FIXTURES } from "../../../../test/support/files.ts";
import { owned, server } from "../../../../test/support/server.ts";
import { testChannel } from "../../../../test/support/test-channel.ts";
import { parseArguments } from "../../../cli/arguments.ts";
import wechat from "../index.ts";
import { fakeWechat, TOKEN } from "./fake-wechat.ts";
import { confirmed, FILE, listening } from "./wechat-helpers.ts";

const unreadable = [{ items: [{ type: 3, voice_item: {} }] }, { items: [{ type: 99 }] }];
channelContract(wechat, fakeWechat, { groups: false, captions: false, unreadable });

test("a long turn spends none of WeChat's few replies on its progress", async () => {
  const fake = await fakeWechat();
  const { api, clock } = await serveOn(fake);
  const reply = heldReply("Done.");
  api.script(reply);
  fake.hear({ text: "Go" });
  await clock.eventually(() => fake.typing.length, 5000).toBeGreaterThan(8);
  reply.release();
  await clock.eventually(() => fake.sent.map(({ text }) => text)).toEqual(["Done."]);
  // The typing indicator is turned off.
  await eventually(() => fake.callsTo("sendtyping").at(-1).body.status).toBe(2);
});

describe("the login", () => {
  test("holds up no other channel, makes an owner, and is all that the next start needs", async () => {
    const [fake, other] = [await fakeWechat(), testChannel()];
    const config = { channels: { wechat: fake.settings } };
    const run = await serveOn(other, { config, args: ["--scan"] });
    await eventually(() => run.stderr).toMatch(/Scan this.*\n[█▀▄ ]{20}/);
    other.hear({ text: "Hi" });
    await eventually(() => other.texts()).toEqual(["ok"]);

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
    const files = { [FILE]: readFileSync(join(FIXTURES, "wechat-v1.json")) };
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

test("`doctor --live` takes no message from WeChat, and does not say that the bot has stopped", async () => {
  const fake = await fakeWechat();
  fake.intercept = () => ({ ret: -2 });
  const files = { "owner.md": owned(`wechat:${fake.users[0]}`) };
  const run = await checkLogin(fake, workspaceOn(fake, { files }));
  expect(fake.calls).toMatchObject([{ name: "getconfig", body: { ilink_user_id: fake.users[0] } }]);
  expect(run.said).toMatch(/^note: .*neither refused nor confirmed/);
});

test("a restart does not repeat --scan", () => {
  const host = { argv: ["node", "brine", "server", "--scan", "--yes"], env: {}, cwd: () => "/" };
  expect(parseArguments(host, [wechat])).toMatchObject({ scan: true, lastingFlags: ["--yes"] });
});
