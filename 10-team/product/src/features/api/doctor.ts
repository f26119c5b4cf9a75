// For `doctor`: where the API listens.

import type { Check } from "../../cli/doctor/checks.ts";
import type { Env } from "../../lib/env.ts";
import { type Settings, withEnvironment } from "./settings.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i;

export function apiCheck(settings: Settings, env: Env): Check {
  return {
    name: "api",
    fix: "Check api in config.user.yaml, and the BRINE_API_ variables.",
    run(say) {
      const { enabled, host, port } = withEnvironment(settings, env);
      if (!enabled) return say.ok("Off");
      const where = `${host}, on ${port === 0 ? "any free port" : `port ${port}`}`;
      if (LOOPBACK.test(host)) return say.ok(`Under \`server\`, it listens at ${where}`);
      say.warning(
        `It listens at ${where}, where other machines can reach it, and its token goes over plain HTTP.`,
        "Set api.host to 127.0.0.1, unless a container or a proxy with TLS stands in front.",
      );
    },
  };
}
