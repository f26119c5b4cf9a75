// An OTLP collector on loopback. A test fails if it is sent anything that is not valid.
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished } from "vitest";
import { serve } from "../../../../test/support/serve.ts";
import { decode } from "./protobuf.ts";

const DECODERS = { "application/x-protobuf": decode, "application/json": JSON.parse };

/** A `sleep` that never ends, so that no deadline passes on a busy machine. */
export const noDeadlines = (_milliseconds, signal) =>
  new Promise((_resolve, reject) => signal.addEventListener("abort", reject));

/** `statuses` are those of its next answers. With "hang" it gives none. */
export async function fakeCollector(...statuses) {
  const collector = { spans: [], requests: [], wire: "", statuses };
  const faults = [];
  onTestFinished(() => expect(faults).toEqual([]));

  collector.url = await serve(async (request, response) => {
    const { method, url, headers } = request;
    const sent = await buffer(request).catch(() => undefined);
    if (!sent) return;
    collector.requests.push({ url, headers });
    const status = statuses.shift() ?? 200;
    if (status === "hang") return;
    try {
      expect([method, url]).toEqual(["POST", expect.stringMatching(/\/v1\/traces$|^\/own$/)]);
      const body = headers["content-encoding"] === "gzip" ? gunzipSync(sent) : sent;
      const spans = spansIn(DECODERS[headers["content-type"]](body));
      collector.wire += body;
      if (status === 200) collector.spans.push(...spans);
    } catch (error) {
      faults.push(error);
    }
    response.writeHead(status).end(status === 200 ? "" : JSON.stringify(headers));
  });

  return Object.assign(collector, {
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, OTEL_BSP_SCHEDULE_DELAY: "1" },
    named: (start) => collector.spans.filter(({ name }) => name.startsWith(start)),
    /** Each span as its path from the root of its trace, such as `invoke_agent pickle > chat`. */
    paths: () => collector.spans.map((span) => pathOf(span, collector.spans)),
    traceIds: () => [...new Set(collector.spans.map(({ traceId }) => traceId))],
  });
}

function pathOf({ name, traceId, parentSpanId }, spans) {
  const short = name.replace(/^chat .*/, "chat");
  if (!parentSpanId) return short;
  const parent = spans.find((each) => each.traceId === traceId && each.spanId === parentSpanId);
  return `${parent ? pathOf(parent, spans) : "?"} > ${short}`;
}

function spansIn({ resourceSpans = [] }) {
  return resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans.flatMap(({ spans }) => spans.map((span) => checked(span, resource))),
  );
}

function checked(span, resource) {
  const [start, end] = [span.startTimeUnixNano, span.endTimeUnixNano].map((time) => time / 1e6);
  expect(`${span.traceId} ${span.spanId}`).toMatch(/^[\da-f]{32} [\da-f]{16}$/);
  expect(start).toBeGreaterThan(Date.parse("2020-01-01"));
  expect(end).toBeGreaterThanOrEqual(start);
  return { ...span, start, end, attributes: attributesOf(span), resource: attributesOf(resource) };
}

function attributesOf({ attributes }) {
  return Object.fromEntries(attributes.map(({ key, value }) => [key, plain(value)]));
}

function plain(value) {
  expect(Object.keys(value)).toHaveLength(1);
  return value.arrayValue ? value.arrayValue.values.map(plain) : Object.values(value)[0];
}
