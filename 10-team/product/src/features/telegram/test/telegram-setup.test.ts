// Telegram in `init`, and in a workspace that pickle-bot has left.
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { pickleBot } from "../../../../test/support/pickle-bot.ts";
import { server } from "../../../../test/support/server.ts";
import { configOf, envOf, expectInitRefuses, init } from "../../../../test/support/setup.ts";
import { fakeTelegram } from "./fake-telegram.ts";

test("`init --channels telegram` needs the token, and saves it only to .env", async () => {
  await expectInitRefuses("--channels telegram", "the variable TELEGRAM_BOT_TOKEN");
  const { workspace } = await init(["--channels", "telegram"], {
    env: { TELEGRAM_BOT_TOKEN: "12:abc" },
  });
  expect(envOf(workspace).TELEGRAM_BOT_TOKEN).toBe("12:abc");
  expect(configOf(workspace).channels).toEqual({
    telegram: { enabled: true, bot_token: "${TELEGRAM_BOT_TOKEN}" },
  });
});

test("a pickle-bot workspace opens in a server, with its users and its bindings", async () => {
  const telegram = await fakeTelegram();
  const { workspace, api, expectUnedited } = await pickleBot(telegram);
  const run = await server({ workspace });
  await eventually(() => run.stderr).toContain("telegram is up");
  telegram.hear({ user: "11", text: "Hello" });

  await run.clock.eventually(() => telegram.texts("11")).toEqual(["ok"]);
  expect(api.sent("system", 0)[0].content).toContain("Keep notes.");
  expect(await run.stop()).toBe(0);
  expectUnedited();
});
