// Needs: wechat
import { encode } from "silk-wasm";
import { expect, test } from "vitest";
import { spoken } from "../../../../test/support/shared/inbound.ts";
import { fakeWechat } from "../../wechat/test/fake-wechat.ts";
import { SPOKEN, voiceChats } from "./voice-helpers.ts";

const PHONE_RATE = 24_000;
const TONE_HZ = 400;

test("WeChat's own transcript is used, and without one the SILK is sent as WAV", async () => {
  const { fake, api, speech, clock } = await voiceChats({ makeFake: fakeWechat });
  const replies = () => clock.eventually(() => fake.texts(), 50);
  const second = Int16Array.from({ length: PHONE_RATE }, (_, at) => {
    return 8000 * Math.sin((2 * Math.PI * TONE_HZ * at) / PHONE_RATE);
  });
  const silk = Buffer.from((await encode(second, PHONE_RATE)).data);
  function say(bytes, text) {
    const voice_item = { media: fake.store(bytes).media, encode_type: 6, playtime: 1000, text };
    fake.hear({ items: [{ type: 3, voice_item }] });
  }

  say(silk, "/stop");
  await replies().toEqual(["ok"]);
  expect(spoken(api)).toEqual([SPOKEN, 'user: "/stop"']);
  expect(speech.requests).toEqual([]);

  say(silk, "");
  await replies().toEqual(["ok", "ok"]);
  expect(spoken(api).slice(-2)).toEqual([SPOKEN, "user: Buy dill."]);
  const [{ bytes }] = speech.requests;
  const samples = new Int16Array(new Uint8Array(bytes.subarray(44)).buffer);
  const half = samples.slice(bytes.readUInt32LE(24) / 2);
  const cycles = half.filter((sample, at) => sample >= 0 && half[at - 1] < 0).length;
  expect(Math.abs(cycles - TONE_HZ / 2)).toBeLessThan(12);

  say(silk.subarray(0, 11));
  await replies().toContainEqual(expect.stringContaining("damaged"));
  expect(speech.requests).toHaveLength(1);
});
