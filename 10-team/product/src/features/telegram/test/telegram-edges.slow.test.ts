// The rarer and longer cases of Telegram. The main paths are in telegram.test.ts.

import { expect, test } from "vitest";
import { bareChannel } from "../../../../test/support/bare-channel.ts";
import { proxyContract } from "../../../../test/support/behind-proxy.ts";
import { eventually } from "../../../../test/support/brine.ts";
import { serveOn } from "../../../../test/support/channel-contract.ts";
import { serve } from "../../../../test/support/serve.ts";
import { server } from "../../../../test/support/server.ts";
import { png } from "../../../../test/support/tools.ts";
import feature from "../index.ts";
import { fakeTelegram } from "./fake-telegram.ts";
import { start } from "./telegram-helpers.ts";

/** Has the fake answer 400 to the calls that `matches` picks. */
function refuse(fake, description, matches, parameters) {
  fake.intercept = (method, body) =>
    matches(body, method) && { error_code: 400, description, parameters };
}

test("if the formatting is refused, plain text is sent, and it pings nobody", async () => {
  const { fake, api } = await start();
  refuse(fake, "Bad Request: can't parse entities", (body) => body.parse_mode);
  api.script("**Hi** <you> @everyone");
  fake.hear({ text: "Go" });
  await eventually(() => fake.sent).toMatchObject([
    { mode: undefined, raw: "**Hi** <you> @\u2060everyone" },
  ]);
});

test("a wait of 120 s is kept to, through a restart, and holds up no other chat", async () => {
  const run = await start();
  const { fake, clock, workspace, api } = run;
  const tries = [];
  fake.intercept = (method, { chat_id }) => {
    if (method !== "sendMessage" || chat_id !== "11") return;
    if (tries.push(clock.now().getTime()) > 1) return;
    return { error_code: 429, description: "Too Many Requests", parameters: { retry_after: 120 } };
  };
  fake.hear({ text: "One" });
  await eventually(() => run.stderr).toContain("is kept until 120 s from now");
  await run.stop();
  await serveOn(fake, { clock, workspace, api });

  clock.advance(tries[0] + 119_000 - clock.now().getTime());
  fake.hear({ user: "22", text: "Two" });
  await eventually(() => fake.texts("22")).toEqual(["ok"]);
  expect(tries).toHaveLength(1);
  await clock.eventually(() => fake.texts("11")).toEqual(["ok"]);
  expect(tries[1] - tries[0]).toBeGreaterThanOrEqual(120_000);
});

test("while another program polls, the channel shows as down, and waits ever longer", async () => {
  const run = await start({ args: ["--chat"] });
  const { fake, clock } = run;
  fake.intercept = (method) =>
    method === "getUpdates" && { error_code: 409, description: "Conflict: terminated by other" };
  fake.dropConnection();
  await clock.eventually(() => run.stderr, 500).toMatch(/Another program.*in 2 s.*in 4 s/s);
  run.stdin.write("/channels\n");
  await eventually(() => run.stdout).toMatch(/telegram +down Another program/);

  fake.intercept = () => undefined;
  await clock.eventually(fake.connected).toBe(true);
  run.stdin.write("/channels\n");
  await eventually(() => run.stdout).toMatch(/telegram +up as @brine_bot/);
});

test("a reply lands in the topic that was written in, or in General", async () => {
  const { fake } = await start();
  const inGroup = { group: fake.group, mention: true, text: "Hi" };
  const places = () => fake.sent.map(({ chat, thread }) => `${chat} ${thread ?? "General"}`);
  fake.hear({ ...inGroup, message_thread_id: 7, is_topic_message: true });
  await eventually(places).toEqual(["-500 7"]);
  // In General, the id only labels a chain of replies.
  fake.hear({ ...inGroup, message_thread_id: 1 });
  await eventually(places).toEqual(["-500 7", "-500 General"]);

  refuse(fake, "Bad Request: message thread not found", (body) => body.message_thread_id);
  fake.hear({ ...inGroup, message_thread_id: 7, is_topic_message: true });
  await eventually(places).toEqual(["-500 7", "-500 General", "-500 General"]);
});

test("a reply follows a group that has become a supergroup", async () => {
  const { fake } = await start();
  const moved = { migrate_to_chat_id: -100500 };
  refuse(fake, "Bad Request: group chat was upgraded", (body) => body.chat_id === "-500", moved);
  fake.hear({ group: fake.group, mention: true, text: "Hi" });
  await eventually(() => fake.texts("-100500")).toEqual(["ok"]);
});

test("a reply to someone who has blocked the bot is kept, and the owner is told", async () => {
  const { fake } = await start();
  fake.hear({ text: "Hi" });
  await eventually(() => fake.texts("11")).toEqual(["ok"]);
  fake.failSends("22", "blocked");
  fake.hear({ user: "22", text: "Hi" });
  await eventually(() => fake.texts("11")[1]).toMatch(/could not be delivered.*blocked/);
  fake.failSends("22", undefined);
  fake.hear({ text: "/channels retry" });
  await eventually(() => fake.texts("22")).toEqual(["ok"]);
});

test("an image goes out as a photo, or as a document if that is refused", async () => {
  const { fake, channel, chat } = await bareChannel(feature, await fakeTelegram());
  const file = { name: "dot.png", bytes: png(2, 2) };
  await channel.sendFile({ chat }, file);
  refuse(fake, "Bad Request: PHOTO_INVALID_DIMENSIONS", (_, method) => method === "sendPhoto");
  await channel.sendFile({ chat }, file);
  expect(fake.sent).toEqual([
    { chat: "11", file, photo: true },
    { chat: "11", file },
  ]);
});

test.each([
  ["a web page", (response) => response.end("<html>Welcome</html>")],
  ["another API", (response) => response.writeHead(404).end('{"message":"No such route"}')],
  ["no answer", (response) => response.socket.destroy()],
])("an api_root that gives %s is named as the cause", async (_, answer) => {
  const api_root = await serve((_request, response) => answer(response));
  const telegram = { bot_token: "900:secret-0123456789", api_root };
  const run = await server({ config: { channels: { telegram } } });
  await eventually(() => run.stderr).toMatch(/telegram is down.*channels.telegram.api_root/);
  expect(run.stderr).not.toMatch(/undefined|secret-0123456789/);
});

proxyContract(fakeTelegram);
