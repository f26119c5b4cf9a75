// Opens a PDF with PDFium, Chrome's PDF engine, in WebAssembly. This build runs no scripts.
import { readFileSync } from "node:fs";
import { init } from "@embedpdf/pdfium";
import { DAMAGED, LOCKED, Refusal } from "../job.ts";

const WRONG_PASSWORD = 4;
const UNKNOWN_ENCRYPTION = 5;

const wasmBinary = readFileSync(new URL(import.meta.resolve("@embedpdf/pdfium/pdfium.wasm")));
export const pdfium = await init({ wasmBinary });
pdfium.PDFiumExt_Init();

type PerCharacter =
  "GetUnicode" | "IsGenerated" | "HasUnicodeMapError" | "GetLooseCharBox" | "GetCharAngle";

/** The same functions without the library's wrappers, which cost more than a character's work does. */
export const direct: Record<`_FPDFText_${PerCharacter}`, (...numbers: number[]) => number> = Object(
  pdfium.pdfium,
);

/** Call it at each use: the buffer is replaced when the memory grows. */
export const memory = (): Uint8Array => Object(pdfium.pdfium).HEAPU8;

/** Room for the four floats that a call writes as its result. */
export const scratch = pdfium.pdfium.wasmExports.malloc(16);
export const floatAt = (index: number): number =>
  pdfium.pdfium.getValue(scratch + index * 4, "float");

/** Returns its handle. It is never closed, since the process ends after one job. */
export function openPdf(bytes: Buffer): number {
  const address = pdfium.pdfium.wasmExports.malloc(bytes.length);
  memory().set(bytes, address);
  const document = pdfium.FPDF_LoadMemDocument(address, bytes.length, "");
  if (document) return document;
  const isLocked = [WRONG_PASSWORD, UNKNOWN_ENCRYPTION].includes(pdfium.FPDF_GetLastError());
  throw new Refusal(isLocked ? LOCKED : DAMAGED);
}

/** Pages count from 1. `handle` is 0 if the page is damaged. */
export function openPage(document: number, number: number) {
  const handle = pdfium.FPDF_LoadPage(document, number - 1);
  return { handle, [Symbol.dispose]: () => pdfium.FPDF_ClosePage(handle) };
}

/** The result of a call that writes UTF-16 into a buffer, and returns the size that it needs. */
export function stringFrom(call: (buffer: number, size: number) => number): string {
  const size = call(0, 0);
  if (size === 0) return "";
  const buffer = pdfium.pdfium.wasmExports.malloc(size);
  call(buffer, size);
  const text = pdfium.pdfium.UTF16ToString(buffer);
  pdfium.pdfium.wasmExports.free(buffer);
  return text;
}
