// Downloads a file into memory, giving up as soon as it proves too large.
import { rootCause } from "./errors.ts";
import { tooLarge } from "./text.ts";

/** Errors never include the URL, since it often holds a token. */
export async function download(url: string, maxBytes: number, signal: AbortSignal) {
  const response = await fetch(url, { signal }).catch((error) => {
    throw new Error(`The download failed (${rootCause(error).replaceAll(url, "its address")}).`);
  });
  const { ok, status, headers, body } = response;
  if (!ok || Number(headers.get("content-length")) > maxBytes) {
    await body?.cancel();
    throw new Error(ok ? tooLarge("It", maxBytes) : `The download was refused with ${status}.`);
  }
  return { bytes: await readBody(response, maxBytes), headers };
}

/** Throws as soon as more than `maxBytes` have arrived. */
export async function readBody({ body }: Response, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw new Error(tooLarge("It", maxBytes));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
