// Parses an office file with anydoc, a library in WebAssembly, and words its errors.
import { readFileSync } from "node:fs";
import { formatFromBytes, initSync, toDocument } from "@firecrawl/anydoc-wasm";
import { errorCode } from "../../../lib/errors.ts";
import { DAMAGED, LOCKED, Refusal, TOO_COMPLEX } from "../job.ts";

const REFUSALS: Record<string, string> = {
  encrypted: LOCKED,
  resourceLimit: TOO_COMPLEX,
  malformed: DAMAGED,
  missingPart: DAMAGED,
  unsupported: "is damaged, or is in a format that cannot be read. Save it as PDF.",
};

const wasm = new URL("anydoc_wasm_bg.wasm", import.meta.resolve("@firecrawl/anydoc-wasm"));
initSync({ module: readFileSync(wasm) });

export function parse(bytes: Buffer) {
  try {
    const format = formatFromBytes(bytes);
    return { format, document: toDocument(bytes, format) };
  } catch (error) {
    // Office wraps a locked file of today's formats in a compound file, which has a part of this name.
    // Given a string and "utf16le", Node 24 never returns if the buffer starts at an odd address.
    if (bytes.includes(Buffer.from("EncryptedPackage", "utf16le"))) throw new Refusal(LOCKED);
    const refusal = REFUSALS[errorCode(error) ?? ""];
    throw refusal ? new Refusal(refusal) : error;
  }
}
