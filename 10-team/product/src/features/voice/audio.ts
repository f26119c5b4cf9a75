// Recognises a recording by its first bytes, since servers go by a file's name and platforms' names
// mislead them: OpenAI refuses `.oga` and `.opus`, which are Ogg.
import type { Recording } from "../../server/speech.ts";

export const MEDIA_TYPES = {
  ogg: "audio/ogg",
  wav: "audio/wav",
  flac: "audio/flac",
  mp3: "audio/mpeg",
  m4a: "audio/mp4",
  mp4: "video/mp4",
  webm: "audio/webm",
};

/** A recording in a format that servers take. */
export interface Audio {
  format: keyof typeof MEDIA_TYPES;
  bytes: Buffer;
}

/** The rate that speech models work at. */
export const SAMPLE_RATE = 16_000;
const WAV_HEADER_BYTES = 44;
const OPUS_SAMPLE_RATE = 48_000;
/** 128 kbit/s. */
const USUAL_BYTES_PER_SECOND = 16_000;
/** An ID3 tag, or a frame of MPEG 1, 2 or 2.5. */
const MP3_STARTS = ["ID3\x02", "ID3\x03", "ID3\x04", "\xff\xfb", "\xff\xf3", "\xff\xe3"];

/** Undefined for anything else, including a video that is not a spoken note. */
export function formatOf({ bytes, name, voice }: Recording): Audio["format"] | "silk" | undefined {
  const has = (signature: string, at = 0) =>
    bytes.toString("latin1", at, at + signature.length) === signature;
  if (has("OggS\0") && !has("theora", 29)) return "ogg";
  if (has("RIFF") && has("WAVE", 8)) return "wav";
  if (has("fLaC\0")) return "flac";
  if (MP3_STARTS.some((start) => has(start))) return "mp3";
  if (has("\x02#!SILK_V3")) return "silk";
  if (has("ftyp", 4) && (has("M4A", 8) || /\.m4a$/i.test(name))) return "m4a";
  if (has("ftyp", 4) && voice) return "mp4";
  return has("\x1a\x45\xdf\xa3") && voice ? "webm" : undefined;
}

/** The length that the file itself states, for the formats in which that is one field. */
export function secondsIn({ format, bytes }: Audio): number | undefined {
  if (bytes.length < WAV_HEADER_BYTES) return undefined;
  if (format === "wav" && bytes.toString("latin1", 12, 16) === "fmt ") {
    const bytesPerSecond = bytes.readUInt32LE(28);
    return bytesPerSecond > 0 ? (bytes.length - WAV_HEADER_BYTES) / bytesPerSecond : undefined;
  }
  if (format !== "ogg" || bytes.toString("latin1", 28, 36) !== "OpusHead") return undefined;
  // Each page's header counts the samples up to that page's end.
  const lastPage = bytes.lastIndexOf("OggS\0", -14);
  return Math.max(Number(bytes.readBigInt64LE(lastPage + 6)), 0) / OPUS_SAMPLE_RATE;
}

export function guessSeconds({ bytes }: Audio): number {
  return bytes.length / USUAL_BYTES_PER_SECOND;
}

/** Puts a header on 16-bit mono samples. */
export function wav(samples: Uint8Array): Audio {
  const header = Buffer.alloc(WAV_HEADER_BYTES);
  header.write("RIFF");
  header.writeUInt32LE(WAV_HEADER_BYTES - 8 + samples.length, 4);
  header.write("WAVEfmt ", 8);
  header.writeUInt32LE(16, 16); // The size of this chunk
  header.writeUInt16LE(1, 20); // PCM
  header.writeUInt16LE(1, 22); // Channels
  header.writeUInt32LE(SAMPLE_RATE, 24);
  header.writeUInt32LE(SAMPLE_RATE * 2, 28); // Bytes a second
  header.writeUInt16LE(2, 32); // Bytes a sample
  header.writeUInt16LE(16, 34); // Bits a sample
  header.write("data", 36);
  header.writeUInt32LE(samples.length, 40);
  return { format: "wav", bytes: Buffer.concat([header, samples]) };
}
