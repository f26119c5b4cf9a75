// Turns notes and queries into the words that they are matched by. SQLite then stems them.
import { MONTHS, PLAIN_FORMS, STOP_WORDS } from "./english.ts";

const MOST_CHARACTERS = 2000;
const MOST_WORDS = 32;

const SCRIPTS = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
const UNSPACED = `[[${SCRIPTS.map((name) => `\\p{sc=${name}}`).join("")}ー]--\\p{P}]`;
const WORD = new RegExp(`${UNSPACED}+|[[\\p{L}\\p{N}\\p{M}]--${UNSPACED}]+`, "gv");
const HAS_NO_SPACES = new RegExp(UNSPACED, "v");
const WORD_BY_ITSELF = /[\p{sc=Han}\p{sc=Hangul}]/gu;
const KOREAN_PARTICLE = /(?<=.)(?:에서|에게|으로|[은는이가을를에의도와과로])$/;

const UNSPACED_STOP_WORDS = `
  我 你 他 她 它 我们 我的 你的 的 了 是 在 有 和 吗 呢 吧 啊 这 那 个 不 也 都 就 什么 怎么 哪 哪里 谁
  私 何 です ます した する から まで これ それ どこ いつ 나 내 저 제 뭐 무엇 어디 언제
  ที่ และ ของ ไหม อะไร ฉัน ผม ครับ ค่ะ`;
const STOP: ReadonlySet<string> = new Set(`${STOP_WORDS} ${UNSPACED_STOP_WORDS}`.split(/\s+/));

const MONTH = `(${MONTHS.join("|")})`;
const ISO_DATE = /(?<!\d)(\d{4})-(0[1-9]|1[0-2])-([0-2]\d|3[01])(?!\d)/g;
const DAY_FIRST = new RegExp(`\\b(\\d\\d?) (?:of )?${MONTH}\\b`, "g");
const MONTH_FIRST = new RegExp(`\\b${MONTH} (\\d\\d?)\\b`, "g");

/** Nothing says where a word ends in text without spaces, so every pair of characters is kept. */
export function wordsOf(text: string): string[] {
  const plain = folded(text);
  const words = split(plain).flatMap((word) =>
    HAS_NO_SPACES.test(word) ? [...pairsOf(word), ...(word.match(WORD_BY_ITSELF) ?? [])] : word,
  );
  return [...words, ...daysIn(plain)];
}

/** The words of a query that are worth looking for. A long one counts by its start and its end. */
export function keywordsOf(query: string): string[] {
  const half = MOST_CHARACTERS / 2;
  const ends =
    query.length > MOST_CHARACTERS ? `${query.slice(0, half)} ${query.slice(-half)}` : query;
  const plain = folded(ends).replace(/\bmay (?=(?:i|we|you|be|have|not)\b)/g, "might ");
  const all = split(plain).flatMap((word) => (HAS_NO_SPACES.test(word) ? segmentsOf(word) : word));
  const meaningful = all.filter((word) => !STOP.has(word));
  const words = (meaningful.length > 0 ? meaningful : all).flatMap((word) =>
    HAS_NO_SPACES.test(word) && [...word].length > 1 ? partsOf(word) : word,
  );
  const keywords = [...new Set([...words, ...daysIn(plain)])];
  return keywords.toSpliced(MOST_WORDS / 2, Math.max(0, keywords.length - MOST_WORDS));
}

/** False for a query of only stop words, such as "is it?". */
export function hasSubject(query: string): boolean {
  return keywordsOf(query).some((word) => !STOP.has(word));
}

/** The first YYYY-MM-DD in a text. */
export function dateIn(text: string): string | undefined {
  return text.match(ISO_DATE)?.[0];
}

/** Without case or accents. Other marks stay, since in Thai or Hindi they are the vowels. */
function folded(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\u064b-\u0652]|[\ufe00-\ufe0f]|\u00ad/g, "")
    .normalize("NFC")
    .replace(/[ßøłđıæœς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/\b(?:ca|wo|sha)n['’]t\b|n['’]t\b/g, " not")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/g, "");
}

const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  æ: "ae",
  œ: "oe",
  ς: "σ",
};

function split(plain: string): string[] {
  return (plain.match(WORD) ?? []).map((word) => PLAIN_FORMS.get(word) ?? word);
}

function segmentsOf(run: string): string[] {
  const segments = new Intl.Segmenter("und", { granularity: "word" }).segment(run);
  return [...segments].map(({ segment }) => segment.replace(KOREAN_PARTICLE, ""));
}

/** A Chinese character means something by itself, and the segmenter may have joined two words. */
function partsOf(segment: string): string[] {
  const characters = segment.match(/\p{sc=Han}/gu) ?? [];
  return [...pairsOf(segment), ...characters.filter((character) => !STOP.has(character))];
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((character, index) => characters[index] + character);
}

/** A day is one word, such as `8may`, however it is written. A mere 8 does not find it. */
function daysIn(plain: string): string[] {
  if (!/\d/.test(plain)) return [];
  const days: string[] = [];
  for (const [, , number, day] of plain.matchAll(ISO_DATE)) {
    const month = MONTHS[Number(number) - 1] ?? "";
    days.push(month, `${Number(day)}${month}`);
  }
  for (const [, day, month] of plain.matchAll(DAY_FIRST)) days.push(`${Number(day)}${month}`);
  for (const [, month, day] of plain.matchAll(MONTH_FIRST)) days.push(`${Number(day)}${month}`);
  return days;
}
