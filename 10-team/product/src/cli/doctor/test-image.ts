// A PNG of stripes in random colours. A model that cannot see it guesses right once in 120 tries.
import { randomInt } from "node:crypto";
import { crc32, deflateSync } from "node:zlib";

const COLOURS = {
  red: [255, 0, 0],
  green: [0, 170, 0],
  blue: [0, 0, 255],
  yellow: [255, 255, 0],
  black: [0, 0, 0],
  purple: [140, 0, 180],
};
const STRIPES = 3;
const STRIPE_WIDTH = 96;
const HEIGHT = 224;
const PNG_SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");

export const COLOUR_NAMES = Object.keys(COLOURS);

/** `colours` names the stripes from left to right. */
export function stripedImage(): { png: Buffer; colours: string[] } {
  const unused = Object.entries(COLOURS);
  const stripes = Array.from({ length: STRIPES }).flatMap(() =>
    unused.splice(randomInt(unused.length), 1),
  );
  const pixels = stripes.map(([, rgb]) => Buffer.alloc(STRIPE_WIDTH * 3, Buffer.from(rgb)));
  // Each row starts with its filter type, where 0 is none.
  const row = Buffer.concat([Buffer.of(0), ...pixels]);
  // After the size: 8 bits a sample, RGB, and the default compression, filtering and interlacing.
  const header = [uint32(STRIPES * STRIPE_WIDTH), uint32(HEIGHT), Buffer.of(8, 2, 0, 0, 0)];
  const png = Buffer.concat([
    PNG_SIGNATURE,
    chunk("IHDR", Buffer.concat(header)),
    chunk("IDAT", deflateSync(Buffer.alloc(row.length * HEIGHT, row))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  return { png, colours: stripes.map(([name]) => name) };
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
