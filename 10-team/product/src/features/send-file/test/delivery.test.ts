import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats, OWNER, USER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";

test("the owner is sent the file's bytes, and a plain user is sent nothing", async () => {
  const file = { name: "résumé.bin", bytes: Buffer.from([0, 1, 2, 255]) };
  const { api, ask, tell, fake } = await chats({ files: { "files/résumé.bin": file.bytes } });
  const send = () => [call("send_file", { path: file.name })];
  api.script(send(), "Refused.", send(), "Sent.");
  await ask("Send it", { user: USER });
  expect(api.results()).toMatchObject([{ failed: true }]);
  await tell("Send it");
  await eventually(() => fake.texts(OWNER)).toEqual(["Sent."]);
  expect(fake.sent.filter((each) => each.file)).toEqual([{ chat: OWNER, file }]);
});
