// For `doctor`: whether the sandbox starts.

import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import { startCommand } from "../../base/shell/command.ts";
import type { Check, Say } from "../../cli/doctor/checks.ts";
import type { Env } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";

export function sandboxCheck(feature: Feature, env: Env): Check {
  async function run(say: Say): Promise<void> {
    if (!feature.sandbox) return say.ok("Off");
    // `enclose` runs `true` in the sandbox, which needs the same programs as a real command.
    using folder = mkdtempDisposableSync(join(tmpdir(), "brine-doctor-"));
    try {
      const place = { cwd: folder.path, env: { PATH: env.PATH, HOME: env.HOME } };
      await feature.sandbox.enclose(startCommand, place);
      say.ok("On, and it starts");
    } catch (error) {
      // The error is worded for the model. Drop its first words, and its advice, which `fix` repeats.
      say.fault(describeError(error).replace(/^Not run: t(.*)\n.*?$/s, "T$1"));
    } finally {
      await feature.stop?.();
    }
  }

  return { name: "sandbox", fix: "Do as it says, or set sandbox: false in the config.", run };
}
