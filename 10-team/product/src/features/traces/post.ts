// Sends one request to the collector. It uses node:http, whose request ends at once when it is aborted,
// even while it connects.

import http from "node:http";
import https from "node:https";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { JsonTraceSerializer, ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import type { ReadableSpan } from "@opentelemetry/sdk-trace";
import type { Settings } from "./settings.ts";

const FORMATS = {
  "http/protobuf": { type: "application/x-protobuf", serializer: ProtobufTraceSerializer },
  "http/json": { type: "application/json", serializer: JsonTraceSerializer },
};
/** The statuses after which the protocol says to try again. */
const TEMPORARY = [429, 502, 503, 504];
const HINTS = new Map([
  [401, "Check OTEL_EXPORTER_OTLP_HEADERS."],
  [403, "Check OTEL_EXPORTER_OTLP_HEADERS."],
  [404, "Check the address."],
  [413, "Lower OTEL_BSP_MAX_EXPORT_BATCH_SIZE."],
  [415, "Check OTEL_EXPORTER_OTLP_PROTOCOL."],
]);

/** The collector answered, and did not take the spans. */
export class RefusedError extends Error {
  readonly isTemporary: boolean;
  readonly retryAfterMs: number;

  constructor({ statusCode = 0, headers }: http.IncomingMessage) {
    super(`It answered with status ${statusCode}. ${HINTS.get(statusCode) ?? ""}`.trim());
    this.isTemporary = TEMPORARY.includes(statusCode);
    this.retryAfterMs = 1000 * Number(headers["retry-after"]) || 0;
  }
}

/** Calls `onSent` when the system has taken the whole request. Redirects are not followed. */
export async function post(
  settings: Settings,
  spans: ReadableSpan[],
  signal: AbortSignal,
  onSent = () => {},
): Promise<void> {
  const { url, protocol, compression } = settings;
  const { type, serializer } = FORMATS[protocol];
  const plain = serializer.serializeRequest(spans) ?? new Uint8Array();
  const body = compression === "gzip" ? await promisify(gzip)(plain) : plain;
  const headers = {
    ...settings.headers,
    "content-type": type,
    ...(compression === "gzip" && { "content-encoding": "gzip" }),
  };
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    const client = url.startsWith("https:") ? https : http;
    const request = client.request(url, { method: "POST", headers, signal }, resolve);
    request.on("error", reject).end(body, onSent);
  });
  // The body is dropped unread, since a collector's error may quote the headers.
  response.destroy();
  const { statusCode = 0 } = response;
  if (statusCode < 200 || statusCode > 299) throw new RefusedError(response);
}
