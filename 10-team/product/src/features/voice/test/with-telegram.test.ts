// Needs: telegram
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { FIXTURES } from "../../../../test/support/files.ts";
import { spoken } from "../../../../test/support/shared/inbound.ts";
import { fakeTelegram } from "../../telegram/test/fake-telegram.ts";
import { ogg, quotedSpeech, SPOKEN, voiceChats } from "./voice-helpers.ts";

const MP4 = Buffer.from("\0\0\0\x18ftypmp42\0\0\0\0");

async function start() {
  const run = await voiceChats({ makeFake: fakeTelegram });
  const recording = (bytes = ogg(), duration = 3) => ({ ...run.fake.store(bytes), duration });
  /** Sends a message, and returns what the model is then shown after its last reply. */
  async function shown(fields, text = "") {
    const before = run.api.requests.length;
    await run.tell(text, fields);
    await run.clock.eventually(() => run.fake.texts().length, 100).toBeGreaterThan(before);
    const lines = spoken(run.api);
    return lines.slice(lines.lastIndexOf("assistant: ok") + 1);
  }
  return Object.assign(run, { recording, shown });
}

test("only a voice or video note that the sender recorded is their own", async () => {
  const { shown, recording, speech, ask } = await start();
  const OWN = [SPOKEN, "user: Buy dill."];
  const voice = recording();
  expect(await shown({ voice })).toEqual(OWN);
  expect(await shown({ video_note: recording(MP4) })).toEqual(OWN);

  const forward_origin = { type: "hidden_user", sender_user_name: "Kim", date: 1 };
  const reply_to_message = { message_id: 1, from: { id: 5, first_name: "Kim" }, voice };
  for (const fields of [
    { voice: recording(), forward_origin },
    { voice: recording(), via_bot: { id: 9, is_bot: true, username: "clips" } },
    { audio: recording() },
  ]) {
    const lines = await shown(fields);
    expect(lines).toContainEqual(quotedSpeech("Buy dill."));
    expect(lines).not.toContainEqual(SPOKEN);
  }
  speech.script("Is that right?");
  expect(await shown({ voice: recording(), reply_to_message })).toEqual([
    SPOKEN,
    expect.stringContaining("<file"),
    quotedSpeech("Buy dill."),
    expect.stringContaining('kind="reply"'),
    "user: Is that right?",
  ]);
  expect(speech.requests).toHaveLength(6);
  const video_note = recording(Buffer.concat([MP4, MP4]), 9000);
  expect(await ask("", { video_note })).toContain("limit of 25 minutes");
});

test("an edit of the caption keeps the transcript, and does not pay for it again", async () => {
  const { shown, recording, speech, fake } = await start();
  await shown({ voice: recording(), caption: "Today" });
  fake.edit(fake.heard[0], { caption: "Tomorrow" });
  await eventually(fake.unacknowledged).toBe(0);
  expect((await shown({}, "When?")).slice(-2)).toEqual([
    "user: Tomorrow\nBuy dill.",
    "user: When?",
  ]);
  expect(speech.requests).toHaveLength(1);
});

test("opens stored queues in which a voice note waits", async () => {
  async function makeFake(clock) {
    const fake = await fakeTelegram(clock);
    fake.store(ogg());
    return fake;
  }
  const files = { ".state/server.db": readFileSync(join(FIXTURES, "server-v1-voice.db")) };
  const { fake, api } = await voiceChats({ makeFake, files });
  await eventually(() => fake.texts()).toEqual(["ok"]);
  expect(spoken(api)).toEqual([SPOKEN, "user: Buy dill."]);
});
