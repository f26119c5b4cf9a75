// Reads what has been added to a PDF's page: the answers in a form, and comments. They are not
// part of the page's text, so a filled form would otherwise read as a blank one.
import type { Word } from "./pdf-words.ts";
import { floatAt, pdfium, scratch, stringFrom } from "./pdfium.ts";

// Kinds of annotation, and kinds of form field.
const [LINK, POP_UP, FORM_FIELD] = [2, 16, 20];
const [CHECK_BOX, RADIO_BUTTON] = [2, 3];
const USUAL_TEXT_HEIGHT = 12;

/** Returns a handle, which is 0 if the PDF has no form. */
export function openForm(document: number): number {
  if (!pdfium.FPDF_GetFormType(document)) return 0;
  return pdfium.PDFiumExt_InitFormFillEnvironment(document, pdfium.PDFiumExt_OpenFormFillInfo());
}

/** Puts each answer and comment after the word that is nearest to it. */
export function withAnnotations(words: Word[], page: number, form: number): Word[] {
  const after = Map.groupBy(annotationsOn(page, form), (added) => nearestTo(added, words));
  return [
    ...words.flatMap((word) => [word, ...(after.get(word) ?? [])]),
    ...(after.get(undefined) ?? []),
  ];
}

function annotationsOn(page: number, form: number): Word[] {
  const found: Word[] = [];
  for (let index = 0; index < pdfium.FPDFPage_GetAnnotCount(page); index++) {
    const annotation = pdfium.FPDFPage_GetAnnot(page, index);
    const text = textOf(annotation, form).replace(/\s+/g, " ");
    pdfium.FPDFAnnot_GetRect(annotation, scratch);
    const [left, top, right, bottom] = [floatAt(0), floatAt(1), floatAt(2), floatAt(3)];
    if (text)
      found.push({ text, left, right, middle: (top + bottom) / 2, height: USUAL_TEXT_HEIGHT });
    pdfium.FPDFPage_CloseAnnot(annotation);
  }
  return found;
}

function textOf(annotation: number, form: number): string {
  const kind = pdfium.FPDFAnnot_GetSubtype(annotation);
  if (kind === LINK || kind === POP_UP) return "";
  const own = (key: string) =>
    stringFrom((buffer, size) => pdfium.FPDFAnnot_GetStringValue(annotation, key, buffer, size));
  if (kind !== FORM_FIELD) return own("Contents") && `[Comment: ${own("Contents")}]`;

  if ([CHECK_BOX, RADIO_BUTTON].includes(pdfium.FPDFAnnot_GetFormFieldType(form, annotation))) {
    // The key "AS", its appearance state, says whether the box is drawn as ticked.
    return ["", "Off"].includes(own("AS")) ? "[ ]" : "[x]";
  }
  const value = stringFrom((buffer, size) =>
    pdfium.FPDFAnnot_GetFormFieldValue(form, annotation, buffer, size),
  );
  return value || own("V");
}

function nearestTo({ left, middle }: Word, words: Word[]): Word | undefined {
  // A label is far more often beside its field than a line away from it.
  const distance = (word: Word) =>
    Math.abs(word.right - left) + 10 * Math.abs(word.middle - middle);
  let nearest = words[0];
  for (const word of words) if (nearest && distance(word) < distance(nearest)) nearest = word;
  return nearest;
}
