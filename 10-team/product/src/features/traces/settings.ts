// Reads OpenTelemetry's standard variables. Its SDK would read only `process.env`, which has nothing from
// .env, and would ignore a mistake in silence.

import { unescape as unescaped } from "node:querystring";
import type { Env } from "../../lib/env.ts";
import { COMMAND } from "../../lib/name.ts";

const CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT";
const USE_A_COLLECTOR = "Send to a collector on this machine, which can present a certificate.";
const UNSUPPORTED = {
  CERTIFICATE: "Set NODE_EXTRA_CA_CERTS in its place.",
  CLIENT_CERTIFICATE: USE_A_COLLECTOR,
  CLIENT_KEY: USE_A_COLLECTOR,
};
const SAMPLERS = [
  ...(["parentbased_always_on", "parentbased_always_off", "parentbased_traceidratio"] as const),
  ...(["always_on", "always_off", "traceidratio"] as const),
] as const;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e]*$/;

/** An option's two variables. The one for traces wins over the one for every signal. */
const namesOf = (option: string) =>
  [`OTEL_EXPORTER_OTLP_TRACES_${option}`, `OTEL_EXPORTER_OTLP_${option}`] as const;

export const VARIABLES = [
  ...["ENDPOINT", "HEADERS", "PROTOCOL", "COMPRESSION", "TIMEOUT"].flatMap(namesOf),
  ...Object.keys(UNSUPPORTED).flatMap(namesOf),
  ...["OTEL_SDK_DISABLED", "OTEL_TRACES_EXPORTER", "OTEL_SERVICE_NAME", "OTEL_RESOURCE_ATTRIBUTES"],
  ...["OTEL_TRACES_SAMPLER", "OTEL_TRACES_SAMPLER_ARG", "OTEL_BSP_SCHEDULE_DELAY"],
  ...["OTEL_BSP_MAX_QUEUE_SIZE", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE", CAPTURE],
];

export type Settings = NonNullable<ReturnType<typeof readSettings>>;

/** Undefined if traces are off. Throws for a value that cannot be used. */
export function readSettings(env: Env) {
  const nameOf = (option: string) => namesOf(option).find((name) => env[name]) ?? "";
  if (!nameOf("ENDPOINT")) return undefined;
  if (choice(env, "OTEL_SDK_DISABLED", ["false", "true"]) === "true") return undefined;
  if (choice(env, "OTEL_TRACES_EXPORTER", ["otlp", "none"]) === "none") return undefined;
  for (const [option, advice] of Object.entries(UNSUPPORTED)) {
    if (nameOf(option)) throw new Error(`${nameOf(option)} is not supported. ${advice}`);
  }

  const capture = choice(env, CAPTURE, [
    "false",
    "true",
    "no_content",
    "span_only",
    "span_and_event",
  ]);
  const withContent = capture !== "false" && capture !== "no_content";
  const sampler = choice(env, "OTEL_TRACES_SAMPLER", SAMPLERS);
  const attributes = Object.fromEntries(pairsIn(env, "OTEL_RESOURCE_ATTRIBUTES"));
  const service = env.OTEL_SERVICE_NAME?.trim() || attributes["service.name"] || COMMAND;
  return {
    url: addressIn(env, nameOf("ENDPOINT")),
    headers: Object.fromEntries(
      namesOf("HEADERS")
        .toReversed()
        .flatMap((name) => headersIn(env, name)),
    ),
    protocol: choice(env, nameOf("PROTOCOL"), ["http/protobuf", "http/json"]),
    compression: choice(env, nameOf("COMPRESSION"), ["none", "gzip"]),
    timeoutMs: wholeNumber(env, nameOf("TIMEOUT"), 10_000),
    service,
    attributes,
    sampler,
    ratio: sampler.endsWith("ratio") ? ratioIn(env) : 1,
    delayMs: wholeNumber(env, "OTEL_BSP_SCHEDULE_DELAY", 5000),
    // A span with content can be a hundred times as large.
    queueSize: wholeNumber(env, "OTEL_BSP_MAX_QUEUE_SIZE", withContent ? 512 : 2048),
    batchSize: wholeNumber(env, "OTEL_BSP_MAX_EXPORT_BATCH_SIZE", withContent ? 64 : 512),
    withContent,
  };
}

/** Without any password or query that the address has. */
export function collectorName({ url }: Settings): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

/** The first of `allowed` is the default. */
function choice<const Value extends string>(
  env: Env,
  name: string,
  allowed: readonly [Value, ...Value[]],
): Value {
  const written = env[name]?.trim() || allowed[0];
  const value = allowed.find((each) => each === written.toLowerCase());
  if (value) return value;
  const hint = /^grpc$/i.test(written) ? " A collector takes those on port 4318, not 4317." : "";
  throw new Error(`${name} is "${written}", and must be one of: ${allowed.join(", ")}.${hint}`);
}

function wholeNumber(env: Env, name: string, usual: number): number {
  const written = env[name]?.trim();
  if (!written) return usual;
  if (/^\d{1,9}$/.test(written) && Number(written) > 0) return Number(written);
  throw new Error(`${name} is "${written}", and must be a whole number from 1 to 999999999.`);
}

function ratioIn(env: Env): number {
  const written = env.OTEL_TRACES_SAMPLER_ARG?.trim() || "1";
  const ratio = Number(written);
  if (ratio >= 0 && ratio <= 1) return ratio;
  throw new Error(`OTEL_TRACES_SAMPLER_ARG is "${written}", and must be a number from 0 to 1.`);
}

function addressIn(env: Env, name: string): string {
  const url = URL.parse(env[name]?.trim() ?? "");
  if (!url || !/^https?:$/.test(url.protocol)) {
    // The value is not shown, since it may hold a password.
    throw new Error(
      `${name} must be an http:// or https:// address, such as http://localhost:4318.`,
    );
  }
  if (!name.includes("TRACES")) url.pathname = `${url.pathname.replace(/\/$/, "")}/v1/traces`;
  return url.href;
}

/** Reads `a=1,b=2`, with percent-encoding. An error does not quote it, as it may hold a key. */
function pairsIn(env: Env, name: string): [string, string][] {
  const items = (env[name] ?? "").split(",").filter((item) => item.trim());
  return items.map((item, at) => {
    const [key = "", value] = item.split(/=(.*)/s).map((part) => unescaped(part.trim()));
    if (key && value !== undefined) return [key, value];
    throw new Error(`Item ${at + 1} of ${name} is not name=value. Put commas between the items.`);
  });
}

function headersIn(env: Env, name: string): [string, string][] {
  return pairsIn(env, name).map(([key, value], at) => {
    if (HEADER_NAME.test(key) && HEADER_VALUE.test(value)) return [key.toLowerCase(), value];
    throw new Error(`Item ${at + 1} of ${name} has a character that an HTTP header cannot hold.`);
  });
}
