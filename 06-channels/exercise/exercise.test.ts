import { expect, test } from "vitest";
import { chats, OWNER, STRANGER, USER } from "../test/support/chats.ts";
import { fakeTelegram } from "../test/support/fake-telegram.ts";

test("blocked_user_ids shuts a person out, even an admin, but never an owner", async () => {
  const fake = await fakeTelegram();
  const telegram = { ...fake.settings, allowed_user_ids: ["*"], blocked_user_ids: [OWNER, USER] };
  const { ask, tell, stop } = await chats({ fake, config: { channels: { telegram } } });
  await ask(`/admin grant ${USER}`);
  await tell("Hi", { user: USER });
  expect(await ask("Hi", { user: STRANGER })).toBe("ok");
  await stop();
  expect(fake.texts(USER)).toEqual([]);
});
