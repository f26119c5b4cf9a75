// Makes one request to OpenAI's /audio/transcriptions, or to a server that has the same endpoint.
import * as z from "zod";
import { readBody } from "../../lib/download.ts";
import { rootCause } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";
import { excerpt, MIB } from "../../lib/text.ts";
import { checkHeader } from "../../providers/connection.ts";
import { type Audio, MEDIA_TYPES } from "./audio.ts";
import type { Service } from "./service.ts";

/** A day of speech is less than this. */
const MOST_ANSWER_BYTES = MIB;

const length = z.number().min(0).optional().catch(undefined);
const transcript = z.object({
  text: z.string(),
  usage: z.object({ seconds: length }).optional().catch(undefined),
  duration: length,
});
/** OpenAI's shape, whisper.cpp's, and that of servers built on FastAPI. */
const complaint = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ detail: z.string() }).transform(({ detail }) => detail),
]);

/** The server did no work, so there is nothing to pay. */
export class RefusedError extends Error {
  readonly isTemporary: boolean;

  constructor(message: string, isTemporary: boolean) {
    super(message);
    this.isTemporary = isTemporary;
  }
}

/** `seconds` is the recording's length, if the server says. */
export async function requestTranscript(service: Service, audio: Audio, signal: AbortSignal) {
  const { url, key } = service;
  const response = await send(service, audio, signal);
  const bytes = await readBody(response, MOST_ANSWER_BYTES).catch((error) => {
    throw new Error(`The answer from ${url.host} could not be read (${rootCause(error)}).`);
  });
  const json = parseJson(bytes.toString());
  const answer = response.ok ? transcript.safeParse(json).data : undefined;
  if (answer) return { text: answer.text, seconds: answer.usage?.seconds ?? answer.duration };

  const { status } = response;
  const said = complaint.safeParse(json).data ?? bytes.toString();
  // Some servers repeat the key that they refuse.
  const detail = excerpt(key ? said.replaceAll(key, "[key]") : said, 300).replace(/\.$/, "");
  const what = `${url.host} answered ${status}${response.ok ? ", but with no transcript" : ""}`;
  const message = `${what}${detail && `: ${detail}`}. ${adviceFor(status, service)}`;
  throw new RefusedError(message, status === 429 || status >= 500);
}

async function send({ url, key, model }: Service, { bytes, format }: Audio, signal: AbortSignal) {
  if (url.username || url.password) {
    throw new RefusedError("transcription.api_base may hold no password. Use api_key.", false);
  }
  try {
    checkHeader(key, "The key", "transcription.api_key");
  } catch (error) {
    throw new RefusedError(rootCause(error), false);
  }
  const body = new FormData();
  const file = new Blob([new Uint8Array(bytes)], { type: MEDIA_TYPES[format] });
  body.set("file", file, `audio.${format}`);
  body.set("model", model);
  body.set("response_format", "json");
  const headers = key ? { authorization: `Bearer ${key}` } : undefined;
  // A redirect is not followed, since it would take the recording to a server that nobody chose.
  return await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" }).catch(
    (error) => {
      signal.throwIfAborted();
      const failed = `The connection to ${url.host} failed (${rootCause(error)}).`;
      throw new RefusedError(`${failed} Try again, or check transcription.api_base.`, true);
    },
  );
}

function adviceFor(status: number, { model }: Service): string {
  if (status === 401 || status === 403) return "Check transcription.api_key.";
  if (status === 413) return "Send a shorter recording.";
  if (status === 429 || status >= 500) return "Wait a little, then send it again.";
  if (status === 400 || status === 415 || status === 422) {
    return `Check that the server takes this format, and has the model "${model}" (transcription.model).`;
  }
  return `Check that transcription.api_base names a server that has /audio/transcriptions and the model "${model}".`;
}
