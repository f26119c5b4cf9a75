// The arithmetic of vectors: their two compact forms, and how near they are to one another.

/** A byte for each value. Scale is dropped, since it makes no difference to a cosine. */
export function quantised(vector: number[]): Uint8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const values = new Int8Array(vector.map((value) => Math.round((127 * value) / largest)));
  return new Uint8Array(values.buffer);
}

/** `bytes` is a vector that has been quantised. */
export function cosine(query: number[], bytes: Uint8Array): number {
  const values = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  let product = 0;
  let own = 0;
  let other = 0;
  for (let at = 0; at < values.length; at++) {
    const a = query[at] ?? 0;
    const b = values[at] ?? 0;
    product += a * b;
    own += a * a;
    other += b * b;
  }
  return product / (Math.sqrt(own * other) || 1);
}

const wordsFor = (size: number) => Math.ceil(size / 32);

/** A bit for each value, set if it is positive. The more bits two vectors share, the nearer they tend to be. */
export function signsOf(vector: number[]): Uint8Array {
  const bits = new Uint8Array(wordsFor(vector.length) * 4);
  vector.forEach((value, at) => {
    if (value > 0) bits[at >> 3] = (bits[at >> 3] ?? 0) | (1 << (at & 7));
  });
  return bits;
}

/** The signs of many vectors, in one block of memory. */
export class SignTable {
  readonly #ids: number[] = [];
  /** In 32-bit words. */
  readonly #width: number;
  #bytes = new Uint8Array(0);

  constructor(size: number) {
    this.#width = wordsFor(size);
  }

  get length(): number {
    return this.#ids.length;
  }

  get lastId(): number {
    return this.#ids.at(-1) ?? 0;
  }

  add(id: number, bits: Uint8Array): void {
    const start = this.length * this.#width * 4;
    if (start === this.#bytes.length) {
      this.#bytes = new Uint8Array(this.#bytes.buffer.transfer(Math.max(start * 2, bits.length)));
    }
    this.#bytes.set(bits, start);
    this.#ids.push(id);
  }

  /** The ids of the `most` that are nearest by Hamming distance, in no order. */
  nearest(bits: Uint8Array, most: number): number[] {
    if (this.length <= most) return [...this.#ids];
    const query = new Int32Array(bits.buffer);
    const words = new Int32Array(this.#bytes.buffer);
    const width = this.#width;
    const distances = new Uint32Array(this.length);
    for (let row = 0; row < distances.length; row++) {
      let distance = 0;
      for (let at = 0; at < width; at++) {
        distance += bitsSetIn((query[at] ?? 0) ^ (words[row * width + at] ?? 0));
      }
      distances[row] = distance;
    }
    const limit = distances.toSorted()[most - 1] ?? 0;
    const nearer = this.#ids.filter((_, row) => (distances[row] ?? 0) < limit);
    const tied = this.#ids.filter((_, row) => distances[row] === limit);
    return [...nearer, ...tied.slice(nearer.length - most)];
  }
}

/** Population count: adds up the bits in pairs, then in fours, then in bytes. */
function bitsSetIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
