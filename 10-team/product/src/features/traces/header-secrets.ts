// Finds the keys among the collector's headers, so that they are masked like any other secret.

import { unescape as unescaped } from "node:querystring";
import type { Env } from "../../lib/env.ts";

const SECRET_HEADER = /auth|key|token|secret|pass|cookie|credential/i;
/** Such as `my-project` or `team_42`. To mask one would mangle files and paths that hold it. */
const PLAIN_NAME = /^[a-z]{1,15}\d{0,2}([-_.:/ ]([a-z]{1,15}\d{0,2}|\d{1,4})){0,4}$/i;

/** Each key as written and decoded, with and without a scheme such as Bearer. */
export function headerSecrets(env: Env): { token?: string }[] {
  const lists = [env.OTEL_EXPORTER_OTLP_HEADERS, env.OTEL_EXPORTER_OTLP_TRACES_HEADERS];
  const items = lists.flatMap((list) => list?.split(",") ?? []);
  return items.flatMap((item) => {
    const at = item.indexOf("=");
    const written = item.slice(at + 1).trim();
    const decoded = unescaped(written);
    if (!SECRET_HEADER.test(item.slice(0, at)) && PLAIN_NAME.test(decoded)) return [];
    return [written, decoded, decoded.split(" ").at(-1)].map((token) => ({ token }));
  });
}
