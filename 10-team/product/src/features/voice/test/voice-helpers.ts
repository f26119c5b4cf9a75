// What the tests of voice notes share.
import { randomBytes } from "node:crypto";
import { expect } from "vitest";
import { clockedChats } from "../../../../test/support/shared/inbound.ts";
import { testChannel } from "../../../../test/support/test-channel.ts";
import { fakeTranscriber } from "./fake-transcriber.ts";

/** The pages of an Ogg Opus file of this length. Its sound is random bytes, so no two are alike. */
export function ogg(seconds = 3) {
  function page(samples, packet) {
    const header = Buffer.alloc(28);
    header.write("OggS");
    header.writeBigInt64LE(BigInt(samples), 6);
    header.set([1, packet.length], 26);
    return Buffer.concat([header, packet]);
  }
  const head = Buffer.from("OpusHead\x01\x01".padEnd(19, "\0"));
  return Buffer.concat([page(0, head), page(seconds * 48_000, randomBytes(60))]);
}

/** A voice note on the test channel, as the fields of a message. */
export function note({ bytes = ogg(), ...more } = {}) {
  const file = { name: "file_7.oga", bytes };
  return { file, files: [{ name: file.name, voice: "own", ...more }] };
}

/** A server whose `transcription` names the fake server `speech`, unless the test says otherwise. */
export async function voiceChats({ makeFake = channel, transcription, config, ...options } = {}) {
  const speech = await fakeTranscriber();
  const settings = transcription === null ? {} : { ...speech.settings, ...transcription };
  const run = await clockedChats(makeFake, {
    config: { transcription: settings, ...config },
    ...options,
  });
  return Object.assign(run, { speech });
}

/** The test channel, on which a message may give both a file's bytes and its other fields. */
function channel() {
  const fake = testChannel();
  const { hear } = fake;
  let heard = 0;
  fake.hear = ({ files, ...message }) => {
    const ref = `${fake.settings.account}/${++heard}`;
    return hear(files ? { ...message, files: files.map((file) => ({ ...file, ref })) } : message);
  };
  return fake;
}

/** Stands for the note that tells the model that a message was spoken. */
export const SPOKEN = expect.stringMatching(/^user: <spoken-message>\n.*transcribed/);

/** Stands for a transcript that is given as someone else's words. */
export function quotedSpeech(text) {
  const tag = '<quoted-message kind="transcript of a recording"[^>]*>';
  return expect.stringMatching(new RegExp(`^user: ${tag}\n${RegExp.escape(text)}\n`));
}
