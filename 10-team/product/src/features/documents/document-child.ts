// The process that run-job.ts starts. It loads only the library that its one job needs.

import { describeError, errorCode } from "../../lib/errors.ts";
import { guardedInput, sendAnswer } from "../../lib/guarded-process.ts";
import { NAME } from "../../lib/name.ts";
import { excerpt } from "../../lib/text.ts";
import { DAMAGED, type Job, Refusal, TOO_COMPLEX } from "./job.ts";

async function run(job: Job) {
  const { bytes } = job;
  if (job.task === "photo") return await (await import("./readers/photo.ts")).scaled(bytes);
  if (job.task === "draw")
    return await (await import("./readers/pdf-draw.ts")).draw(bytes, job.pages);
  if (job.container === "pdf") return await (await import("./readers/pdf.ts")).readPdf(bytes);
  return await (await import("./readers/office.ts")).readOffice(bytes, job.container);
}

function refusalFor(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const cause = describeError(error);
  if (/MODULE_NOT_FOUND/.test(errorCode(error) ?? "") || cause.includes('the "sharp" module')) {
    return `needs a library that did not load: ${excerpt(cause, 120)} Install ${NAME} again.`;
  }
  // WebAssembly stops with a RuntimeError when it reaches its limit on memory.
  return Object(error).name === "RuntimeError" ? TOO_COMPLEX : DAMAGED;
}

try {
  await sendAnswer({ result: await run(await guardedInput<Job>()) });
} catch (error) {
  await sendAnswer({ refusal: refusalFor(error) });
}
