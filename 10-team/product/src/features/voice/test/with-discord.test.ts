// Needs: discord
import { expect, test } from "vitest";
import { spoken } from "../../../../test/support/shared/inbound.ts";
import { fakeDiscord } from "../../discord/test/fake-discord.ts";
import { ogg, quotedSpeech, SPOKEN, voiceChats } from "./voice-helpers.ts";

const VOICE_MESSAGE = 1 << 13;

test("only a voice message that the sender recorded is their own", async () => {
  const { fake, api, clock } = await voiceChats({ makeFake: fakeDiscord });
  const replies = () => clock.eventually(() => fake.sent.map(({ text }) => text), 100);
  const file = { name: "voice-message.ogg", bytes: ogg() };
  fake.hear({ file, flags: VOICE_MESSAGE });
  await replies().toEqual(["ok"]);
  expect(spoken(api)).toEqual([SPOKEN, "user: Buy dill."]);

  const [{ attachments, flags }] = fake.heard;
  const others = [{ file }, { message_snapshots: [{ message: { attachments, flags } }] }];
  for (const [index, fields] of others.entries()) {
    fake.hear(fields);
    await replies().toHaveLength(index + 2);
    const lines = spoken(api);
    const latest = lines.slice(lines.lastIndexOf("assistant: ok"));
    expect(latest).toContainEqual(quotedSpeech("Buy dill."));
    expect(latest).not.toContainEqual(SPOKEN);
  }
  // Posting a file in a channel is the fake's only way to upload one.
  fake.hear({ file: { ...file, bytes: ogg() }, group: fake.group });
  const long = { ...fake.heard.at(-1).attachments[0], duration_secs: 1500.5 };
  fake.hear({ flags, attachments: [long] });
  await replies().toContainEqual(expect.stringContaining("limit of 25 minutes"));
});
