// What the guarded process is asked to do, and what it answers.
import { MIB, tooLarge } from "../../lib/text.ts";
import type { Container } from "./kinds.ts";

/** A page, a sheet, a slide or a chapter. */
export interface Section {
  /** Its name in the list of contents. */
  title?: string;
  /** Markdown, with its own heading. */
  text: string;
  /** The page to draw, if the text alone would miss what is on it. */
  picture?: number;
}

export type Job =
  | { task: "text"; bytes: Buffer; container: Container }
  | { task: "draw"; bytes: Buffer; pages: number[] }
  | { task: "photo"; bytes: Buffer };

export interface Results {
  text: Section[];
  /** A JPEG for each page. */
  draw: Buffer[];
  photo: Buffer;
}

export type Answer<Result> = { result: Result } | { refusal: string };

/** Why a file cannot be read. The message follows the file's name. */
export class Refusal extends Error {}

export const DAMAGED = "is damaged, and cannot be read. Get a new copy, or save it again.";
export const LOCKED = "is locked with a password. Open it, and save a copy that has none.";
export const TOO_COMPLEX =
  "is too large or too complex to read. Split it, or save it in another format.";

/** A message may have ten photos, and all of them have to fit in one request. */
export const PHOTO_BYTES = 1.5 * MIB;

const MOST_TEXT = 16 * MIB;

/** Returns a function that counts a document's text as it is made, and throws if there is too much. */
export function textBudget(): (text: string) => string {
  let used = 0;
  return (text) => {
    used += text.length;
    if (used <= MOST_TEXT) return text;
    throw new Refusal(`is too long. ${tooLarge("Its text", MOST_TEXT)} Split it.`);
  };
}
