import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { serveOn } from "../../../../test/support/channel-contract.ts";
import { put } from "../../../../test/support/files.ts";
import { owned } from "../../../../test/support/server.ts";
import { fakeTelegram } from "./fake-telegram.ts";
import { start } from "./telegram-helpers.ts";

test("each person's menu has what they may run, and follows roles and templates", async () => {
  const files = { "prompts/Diary.md": "Write.", "prompts/two-words.md": "Write." };
  const { fake, workspace, api, clock, stop } = await start({ files });
  const menuOf = (chat) => clock.eventually(() => fake.menus[chat], 10_000);
  await menuOf("default").toEqual(expect.arrayContaining(["help", "clear", "stop"]));
  expect(fake.menus.default.join()).not.toMatch(/diary|model|admin/);

  // Telegram takes a chat's menu only once its person has written.
  fake.hear({ user: "22", text: "Hi" });
  fake.hear({ text: "Hi" });
  await menuOf("11").toEqual(expect.arrayContaining(["diary", "model", "admin"]));
  await menuOf("22").toEqual(expect.arrayContaining(["diary", "help"]));
  expect(fake.menus[22]).not.toContain("model");

  const many = Array.from({ length: 120 }, (_, index) => [`prompts/p${index}.md`, "Write."]);
  put(workspace, Object.fromEntries(many));
  fake.hear({ text: "/admin grant telegram:22" });
  await menuOf("22").toContain("model");
  expect(fake.menus[22]).toHaveLength(100);
  expect(fake.menus[22]).not.toContain("admin");

  await stop();
  await serveOn(fake, { workspace, api, clock, files: { "owner.md": owned("telegram:33") } });
  await menuOf("11").toBeUndefined();
});

test("a menu that Telegram does not take is logged once and tried again, and the channel goes on", async () => {
  const fake = await fakeTelegram();
  let tries = 0;
  const busy = { error_code: 502, description: "Bad Gateway" };
  fake.intercept = (method) => method === "setMyCommands" && ++tries < 4 && busy;
  const run = await serveOn(fake);
  fake.hear({ text: "Hi" });
  await eventually(fake.texts).toEqual(["ok"]);
  await run.clock.eventually(() => fake.menus.default, 10_000).toContain("help");
  expect(run.stderr.match(/menu is not set|is down/g)).toEqual(["menu is not set"]);
});
