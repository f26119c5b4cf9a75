// Reads the text of each page of a PDF, and finds the pages that have to be looked at.
import { DAMAGED, Refusal, type Section, textBudget } from "../job.ts";
import { raised } from "./numbers.ts";
import { openForm, withAnnotations } from "./pdf-forms.ts";
import { layOut } from "./pdf-layout.ts";
import type { Word } from "./pdf-words.ts";
import { direct, floatAt, openPage, openPdf, pdfium, scratch } from "./pdfium.ts";

const [TEXT, IMAGE, GROUP] = [1, 3, 5];
/** What PDFium gives for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
/** A page with fewer characters than this has no more than a page number, or a scanner's stamp. */
const NEXT_TO_NO_TEXT = 40;
const LITTLE_TEXT = 600;
/** Shares of a page's area. */
const LARGE_PICTURE = 0.2;
const MORE_THAN_A_LOGO = 0.05;
/** In heights of the text. */
const WORD_GAP = 0.35;
const SAMPLE_EVERY = 5;

export function readPdf(bytes: Buffer): Section[] {
  const document = openPdf(bytes);
  const length = pdfium.FPDF_GetPageCount(document);
  if (length === 0) throw new Refusal(DAMAGED);
  const form = openForm(document);
  const spend = textBudget();
  return Array.from({ length }, (_, index) => {
    const number = index + 1;
    using page = openPage(document, number);
    const { text, isPicture } = page.handle
      ? readPage(page.handle, form)
      : { text: "[This page is damaged.]" };
    return {
      title: `Page ${number}`,
      text: spend(`## Page ${number} of ${length}\n\n${text}`),
      picture: isPicture ? number : undefined,
    };
  });
}

function readPage(page: number, form: number): { text: string; isPicture?: boolean } {
  const { words, characters, unknown } = wordsOn(page);
  // A font with no table of its characters gives nonsense.
  if (unknown > characters / 4) {
    return {
      text: "[This page's text cannot be copied, so it comes as a picture.]",
      isPicture: true,
    };
  }
  const text = layOut(withAnnotations(words, page, form));
  const noted = (note: string) => `[${note}]\n${text}`.trimEnd();
  const { share, hasGraphics } = graphicsOn(page);
  const isPicture =
    (hasGraphics && characters < NEXT_TO_NO_TEXT) ||
    (share > LARGE_PICTURE && characters < LITTLE_TEXT);
  if (isPicture)
    return { text: noted("This page is a scan or a picture, and comes as one."), isPicture };
  if (share > MORE_THAN_A_LOGO)
    return { text: noted("This page has a picture, which is not shown.") };
  return { text: text || "[Nothing was found on this page.]" };
}

/** In the order that they were written, which is nearly always the order for reading. */
function wordsOn(page: number) {
  const textPage = uprightText(page);
  const length = pdfium.FPDFText_CountChars(textPage);
  const words: Word[] = [];
  let word: Word | undefined;
  let previous: Box | undefined;
  let followsSpace = false;
  let [characters, unknown] = [0, 0];
  for (let index = 0; index < length; index++) {
    const code = direct._FPDFText_GetUnicode(textPage, index);
    const character = code === LINE_END_HYPHEN ? "-" : String.fromCodePoint(code);
    if (/\s/.test(character)) {
      // PDFium adds a space or a line's end of its own wherever the text jumps, as at a superscript.
      const isWritten = direct._FPDFText_IsGenerated(textPage, index) !== 1;
      followsSpace ||= isWritten;
      if (isWritten || character === " ") word = undefined;
      continue;
    }
    characters++;
    if (direct._FPDFText_HasUnicodeMapError(textPage, index) === 1) unknown++;
    const box = boxOf(textPage, index);
    if (word && isBeside(word, box)) {
      word.text += isRaised(box, previous) ? raised(character) : character;
      word.left = Math.min(word.left, box.left);
      word.right = Math.max(word.right, box.right);
    } else {
      word = { text: character, ...box, followsSpace };
      words.push(word);
    }
    previous = box;
    followsSpace = false;
  }
  pdfium.FPDFText_ClosePage(textPage);
  return { words, characters, unknown };
}

/** PDFium orders a page's text as the page is shown, so a sideways page is turned first. */
function uprightText(page: number): number {
  const textPage = pdfium.FPDFText_LoadPage(page);
  const length = pdfium.FPDFText_CountChars(textPage);
  const votes = [0, 0, 0, 0];
  for (let index = 0; index < length; index += SAMPLE_EVERY) {
    if (direct._FPDFText_IsGenerated(textPage, index) === 1) continue;
    const turns = quarterTurnsOf(textPage, index);
    votes[turns] = (votes[turns] ?? 0) + 1;
  }
  const upright = (4 - votes.indexOf(Math.max(...votes))) % 4;
  if (upright === pdfium.FPDFPage_GetRotation(page)) return textPage;
  pdfium.FPDFText_ClosePage(textPage);
  pdfium.FPDFPage_SetRotation(page, upright);
  return pdfium.FPDFText_LoadPage(page);
}

function quarterTurnsOf(textPage: number, index: number): number {
  return Math.round(direct._FPDFText_GetCharAngle(textPage, index) / (Math.PI / 2)) % 4;
}

type Box = Omit<Word, "text">;

function isBeside(word: Box, next: Box): boolean {
  const gap = Math.max(next.left - word.right, word.left - next.right);
  return gap < word.height * WORD_GAP && Math.abs(next.middle - word.middle) < word.height * 0.7;
}

function isRaised(box: Box, before = box): boolean {
  return box.height < before.height * 0.85 && box.middle - before.middle > before.height * 0.1;
}

/** A character's box, turned so that its line runs from left to right, as on a sideways page. */
function boxOf(textPage: number, index: number): Box {
  direct._FPDFText_GetLooseCharBox(textPage, index, scratch);
  let [left, top, right, bottom] = [floatAt(0), floatAt(1), floatAt(2), floatAt(3)];
  for (let turns = quarterTurnsOf(textPage, index); turns > 0; turns--)
    [left, top, right, bottom] = [-top, right, -bottom, left];
  return { left, right, middle: (top + bottom) / 2, height: Math.max(top - bottom, 1) };
}

/** `share` is how much of the page its images cover. */
function graphicsOn(page: number): { share: number; hasGraphics: boolean } {
  let area = 0;
  let hasGraphics = false;
  for (let index = 0; index < pdfium.FPDFPage_CountObjects(page); index++) {
    const object = pdfium.FPDFPage_GetObject(page, index);
    hasGraphics ||= pdfium.FPDFPageObj_GetType(object) !== TEXT;
    if (!holdsImage(object)) continue;
    pdfium.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    area += (floatAt(2) - floatAt(0)) * (floatAt(3) - floatAt(1));
  }
  const pageArea = pdfium.FPDF_GetPageWidthF(page) * pdfium.FPDF_GetPageHeightF(page);
  return { share: area / pageArea, hasGraphics };
}

function holdsImage(object: number): boolean {
  const type = pdfium.FPDFPageObj_GetType(object);
  if (type !== GROUP) return type === IMAGE;
  const length = pdfium.FPDFFormObj_CountObjects(object);
  return Array.from({ length }, (_, index) => pdfium.FPDFFormObj_GetObject(object, index)).some(
    holdsImage,
  );
}
